import fc from 'fast-check';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import * as edits from '../../../server/src/policy/edits';
import { fixesFor } from '../../../server/src/policy/fixes';
import { type ParsedFile, type ParsedPolicy, parsePolicy } from '../../../server/src/policy/parse';
import type { Path } from '../../../server/src/policy/toml/tree';
import { type Data, names, policies, type Table } from './shapes';

const SETTINGS = { seed: 20_261_225, numRuns: 300 };
const parse = (text: string) => parsePolicy(text, { dialect: 'policy' });
const copy = (data: unknown): Table => JSON.parse(JSON.stringify(data));

function get(table: Table, path: Path): Data | undefined {
  return path.reduce<Data | undefined>((data, step) => (data as Table | undefined)?.[step], table);
}

function withValue(table: Table, path: Path, value: Data): Table {
  const result = copy(table);
  let inner = result;
  for (const step of path.slice(0, -1)) {
    inner[step] ??= {};
    inner = inner[step] as Table;
  }
  inner[path.at(-1) ?? ''] = value;
  return result;
}

function commentsOf({ text, tree }: ParsedFile): string[] {
  return tree.comments.map(({ start, end }) => text.slice(start, end));
}

function expectApart(changes: readonly edits.TextChange[]): void {
  const sorted = changes.toSorted((a, b) => a.start - b.start || a.end - b.end);
  expect(sorted.filter(({ start }, index) => start < (sorted[index - 1]?.end ?? 0))).toEqual([]);
}

/** The result is valid TOML 1.0, means what was intended, and keeps its comments and line ends. */
function expectEdit(file: ParsedPolicy, changes: edits.TextChange[], intended: Table): void {
  expectApart(changes);
  const after = parse(edits.applyChanges(file.text, changes));
  expect(after.problems, after.text).toEqual([]);
  expect(copy(parseToml(after.text)), after.text).toEqual(intended);
  expect(commentsOf(after).filter((comment) => comment.startsWith('# note'))).toEqual(commentsOf(file));
  expect(after.text).not.toMatch(file.text.includes('\r\n') ? /[^\r]\n/ : /\r/);
  expect(after.text.lastIndexOf('\uFEFF')).toBe(file.text.lastIndexOf('\uFEFF'));
}

describe('in a policy of any shape', () => {
  const scopes = fc.constantFrom('functions', 'functions.alloc', 'sql', 'sql.timing');

  it('ignores are added once, and no section is switched on', () => {
    const added = fc.array(names, { minLength: 1, maxLength: 3 });
    const reasons = fc.option(names, { nil: undefined });
    const property = fc.property(policies, scopes, added, reasons, ({ text, meaning }, scope, patterns, reason) => {
      const path = [...scope.split('.'), 'ignore'];
      const listed = (get(meaning, path) ?? []) as string[];
      const list = [...listed, ...new Set(patterns.filter((pattern) => !listed.includes(pattern)))];
      const isOff = scope.includes('.') && !get(meaning, scope.split('.'));
      const file = parse(text);
      expectEdit(
        file,
        edits.addIgnores(file, scope, patterns, reason),
        isOff ? copy(meaning) : withValue(meaning, path, list),
      );
    });
    fc.assert(property, SETTINGS);
  });

  it('ignores are removed', () => {
    const property = fc.property(policies, scopes, fc.nat(15), ({ text, meaning }, scope, mask) => {
      const path = [...scope.split('.'), 'ignore'];
      const listed = get(meaning, path) as string[] | undefined;
      fc.pre(listed !== undefined);
      const gone = listed.filter((_, index) => mask & (1 << index));
      const kept = listed.filter((pattern) => !gone.includes(pattern));
      const file = parse(text);
      expectEdit(file, edits.removeIgnores(file, scope, gone), withValue(meaning, path, kept));
    });
    fc.assert(property, SETTINGS);
  });

  it('keys are set', () => {
    const settings = fc.constantFrom<[Path, string | number]>(
      [['pr_comment'], 'on_change'],
      [['pr_check'], 'report'],
      [['functions', 'min_percent_total'], 0.5],
      [['functions', 'alloc', 'min_percent_change'], 7],
      [['functions', 'icount', 'min_calls'], 7],
      [['io', 'flow', 'min_calls'], 7],
    );
    const property = fc.property(policies, settings, ({ text, meaning }, [path, value]) => {
      const file = parse(text);
      expectEdit(file, edits.setKey(file, path, value), withValue(meaning, path, value));
    });
    fc.assert(property, SETTINGS);
  });

  it('budgets are added and changed', () => {
    const property = fc.property(policies, names, ({ text, meaning }, match) => {
      const file = parse(text);
      const path = ['functions', 'budgets'];
      const rule = { match, alloc: { avg: '1 KB' } };
      const rules = [...((get(meaning, path) ?? []) as Data[]), rule];
      expectEdit(file, edits.addBudget(file, 'functions', rule), withValue(meaning, path, rules));
      for (const each of file.policy?.budgets ?? []) {
        const at = [...path, each.index];
        expectEdit(file, edits.setCountBound(file, each, 'max', 9), withValue(meaning, [...at, 'calls', 'max'], 9));
        for (const section of each.resource.spec.sections.slice(0, 1)) {
          const changes = edits.setLimit(file, each, { section, metric: 'p99.9', bound: 'worse' }, '2 s');
          expectEdit(file, changes, withValue(meaning, [...at, 'timing', 'p99.9'], '2 s'));
        }
      }
    });
    fc.assert(property, SETTINGS);
  });

  it('a misplaced key is moved', () => {
    const slips = fc.constantFrom<[Path, Path, string | number]>(
      [['functions', 'alloc', 'pr_comment'], ['pr_comment'], 'always'],
      [['functions', 'alloc', 'min_percent_total'], ['functions', 'min_percent_total'], 3],
      [['sql', 'min_calls'], ['sql', 'timing', 'min_calls'], 3],
    );
    const property = fc.property(policies, slips, ({ text, meaning }, [wrong, right, value]) => {
      fc.pre(get(meaning, wrong.slice(0, -1)) !== undefined);
      const file = parse(edits.applyChanges(text, edits.setKey(parse(text), wrong, value)));
      const [fix] = file.problems.flatMap((problem) => fixesFor(file, problem));
      expectEdit(file, [...(fix?.edits ?? [])], withValue(meaning, right, value));
    });
    fc.assert(property, SETTINGS);
  });
});

describe('a damaged policy', () => {
  function expectSound(text: string): void {
    const file = parse(text);
    const isValid = file.problems.every(({ severity }) => severity === 'warning');
    // A text that is not TOML must never give a policy.
    if (isValid) parseToml(text);
    if (isValid !== (file.policy !== undefined)) expect.fail(`The policy and the problems disagree on ${text}`);
    for (const { span } of file.problems) {
      if (span && !(span.start < span.end && span.end <= text.length)) expect.fail(`A problem has no place in ${text}`);
    }
  }

  it('is read at every cut, and with any character missing', () => {
    for (const { text } of fc.sample(policies, { ...SETTINGS, numRuns: 12 })) {
      for (let at = 0; at < text.length; at++) {
        expectSound(text.slice(0, at));
        expectSound(text.slice(0, at) + text.slice(at + 1));
      }
    }
  });

  it('is read with anything typed into it, and its fixes keep every comment', () => {
    const typed = fc.constantFrom(
      ...'[]{}"\'=.,\\\n\rx9 ',
      '"""',
      '[[',
      '\uD83D',
      '2023-02-30',
      '\n[sql]\n',
      '\nx = 1\n',
    );
    const property = fc.property(policies, fc.nat(), typed, ({ text }, place, keys) => {
      const at = place % text.length;
      const file = parse(text.slice(0, at) + keys + text.slice(at));
      expectSound(file.text);
      for (const fix of file.problems.flatMap((problem) => fixesFor(file, problem))) {
        expectApart(fix.edits);
        const after = edits.applyChanges(file.text, fix.edits);
        for (const comment of commentsOf(file)) expect(after).toContain(comment);
      }
    });
    fc.assert(property, { ...SETTINGS, endOnFailure: true });
  });
});
