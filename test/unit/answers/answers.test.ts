import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Answer, type AnswerId, answersFor, type Subject } from '../../../server/src/answers';
import { modulePattern } from '../../../server/src/answers/ignore';
import { judge } from '../../../server/src/judge/judge';
import { dialectOf, findSection, type SectionSpec } from '../../../server/src/policy/catalogue';
import { applyChanges } from '../../../server/src/policy/edits';
import { parsePolicy } from '../../../server/src/policy/parse';
import type { Comparison } from '../../../server/src/results/comparison';
import type { Origin } from '../../../server/src/results/model';
import { comparisonOf } from './runs';

/** The answers to a row of the first benchmark, or without one to its first broken budget. */
function answer(text: string, benchmarks: Record<string, Comparison>, row?: [section: string, key: string]) {
  const [[benchmark, comparison]] = Object.entries(benchmarks) as [[string, Comparison]];
  const parse = (source: string) => parsePolicy(source, { dialect: dialectOf(comparison.head.tool) });
  const file = parse(text);
  const judgements = Object.entries(benchmarks).map(([name, each]) => ({ name, judgement: judge(each, file.policy) }));
  const pair = comparison.sections.find(({ id }) => id === row?.[0])?.pairs.find(({ key }) => key === row?.[1]);
  const check = judgements[0]?.judgement.budgets.checks.find(({ broken }) => broken);
  const subject: Subject | undefined =
    row && pair ? { kind: 'row', benchmark, section: row[0], pair } : check && { kind: 'budget', benchmark, check };
  const all = subject ? answersFor(file, subject, judgements) : [];
  const get = (id: AnswerId): Partial<Answer> => all.find((each) => each.id === id) ?? {};
  const textAfter = (id: AnswerId, reason?: string) => applyChanges(text, get(id).edits?.(reason) ?? []);
  const verdictAfter = (id: AnswerId, of = comparison) => {
    const after = parse(textAfter(id));
    expect(after.problems).toEqual([]);
    return judge(of, after.policy).verdict;
  };
  return { ids: all.map(({ id }) => id), get, textAfter, verdictAfter };
}

const ALLOC = '[functions.alloc]\n';
const shop = comparisonOf({
  'functions.alloc': { 'shop::cart::add': [100, 129], 'shop::cart::sum': [100, 125], 'shop::pay': [2000, 2000] },
  'functions.timing': { 'shop::cart::add': [5, 5] },
});
const add: [string, string] = ['functions.alloc', 'shop::cart::add'];

describe('ignoring', () => {
  it('comes first: in the section, in the resource, then the module', () => {
    const { ids, textAfter, verdictAfter } = answer(ALLOC, { shop }, add);
    expect(ids).toEqual(['ignore-in-section', 'ignore-in-resource', 'ignore-module', 'raise-threshold', 'add-budget']);
    expect(textAfter('ignore-in-section')).toBe(`${ALLOC}ignore = ["shop::cart::add"]\n`);
    expect(textAfter('ignore-in-resource')).toBe(`[functions]\nignore = ["shop::cart::add"]\n\n${ALLOC}`);
    expect(textAfter('ignore-module', 'Cached.')).toBe(`${ALLOC}ignore = [\n  "shop::cart::*", # Cached.\n]\n`);
    expect(verdictAfter('ignore-in-section').regressions).toBe(1);
    expect(verdictAfter('ignore-module').regressions).toBe(0);
  });

  it('says what else it hides, and in which benchmarks', () => {
    expect(answer(ALLOC, { shop }, add).get('ignore-in-section').detail).toBe(
      'It hides nothing else in the loaded results.',
    );
    const { get } = answer(`${ALLOC}[functions.timing]\n`, { shop, nightly: shop }, add);
    expect(get('ignore-in-section').detail).toBe(
      'It also hides `shop::cart::add` in functions.alloc of benchmark `nightly`.',
    );
    expect(get('ignore-in-resource').detail).toContain('in functions.timing of benchmark `shop`');
    expect(get('ignore-module').title).toBe(
      'Ignore all of `shop::cart::*` in functions.alloc (hides 3 more regressions in `shop`, `nightly`)',
    );
  });

  it('warns that a star in a name matches more', () => {
    const sql = comparisonOf({ 'sql.timing': { 'SELECT * FROM t': [1, 9], 'SELECT id FROM t': [1, 1] } });
    const { ids, get } = answer('[sql.timing]\n', { sql }, ['sql.timing', 'SELECT * FROM t']);
    expect(get('ignore-in-section').detail).toMatch(/`SELECT id FROM t`.*wildcard/);
    expect(ids).not.toContain('ignore-module');
  });

  it('is disabled when the list is full', () => {
    const { get } = answer(`${ALLOC}ignore = [${'"x",'.repeat(64)}]`, { shop }, add);
    expect(get('ignore-in-section')).toMatchObject({ disabled: expect.stringContaining('64'), edits: undefined });
    expect(get('ignore-in-resource').disabled).toBeUndefined();
  });

  it('is undone by removing every pattern that covers the row', () => {
    const text = `[functions]\nignore = ["shop::*"]\n${ALLOC}ignore = ["shop::cart::add", "shop::pay"]\n`;
    const { ids, get, textAfter } = answer(text, { shop }, add);
    expect(ids).toEqual(['stop-ignoring', 'add-budget']);
    expect(textAfter('stop-ignoring')).toBe(`[functions]\nignore = []\n${ALLOC}ignore = ["shop::pay"]\n`);
    expect(get('stop-ignoring').detail).toBe('It also brings back `shop::cart::sum` in functions.alloc.');
  });

  it('is not offered in a section that is not written', () => {
    expect(answer(ALLOC, { shop }, ['functions.timing', 'shop::cart::add']).ids).toEqual(['add-budget']);
  });

  it('takes a thread out of `names`', () => {
    const threads = comparisonOf({ 'threads.alloc': { main: [1, 9], io: [1, 1] } }, { metric: 'total' });
    const text = (names: string) => `threads.names = [${names}]\nthreads.alloc.judged = true\n`;
    const { ids, textAfter } = answer(text('"main"'), { threads }, ['threads.alloc', 'main']);
    expect(ids).toEqual(['remove-name', 'raise-threshold', 'add-budget']);
    expect(textAfter('remove-name')).toBe(text(''));
    expect(answer(text('"main"'), { threads }, ['threads.alloc', 'io']).textAfter('add-name')).toBe(
      text('"main", "io"'),
    );
  });

  it.each<[string, string | undefined, Origin?]>([
    ['a::b::<c::D>', 'a::*'],
    ['a::b::{{closure}}', 'a::*'],
    ['a::B<fn() -> c::D>::e', 'a::B<fn() -> c::D>::*'],
    ['label', undefined],
    ['t.py::test[a::b]', 't.py::*', { kind: 'python', nodeId: '' }],
    ['N.C.Run(x: "a.Run")', 'N.C.*', { kind: 'csharp', type: 'C', method: 'Run' }],
    ['sort/fast/10', 'sort/*', { kind: 'criterion', group: 'sort' }],
  ])('finds the module of %s', (key, pattern, origin) => {
    const section = findSection(origin ? 'benchmarks.timing' : 'functions.alloc') as SectionSpec;
    expect(modulePattern(section, { key, head: { key, metrics: {}, origin }, bases: [] })).toBe(pattern);
  });
});

describe('raising the threshold', () => {
  it('goes one past a change that is exactly a whole percent', () => {
    const { get, textAfter, verdictAfter } = answer(ALLOC, { shop }, add);
    expect(get('raise-threshold').title).toBe(
      'Raise the threshold of functions.alloc from 20% to 30% (hides 1 more regression)',
    );
    expect(textAfter('raise-threshold')).toBe(`${ALLOC}min_percent_change = 30\n`);
    expect(verdictAfter('raise-threshold').regressed).toBe(false);
  });

  it('is disabled past the highest threshold', () => {
    const huge = comparisonOf({ 'functions.alloc': { a: [1, 11] } });
    expect(answer(ALLOC, { huge }, ['functions.alloc', 'a']).get('raise-threshold').disabled).toContain('1000%');
  });
});

describe('adding a budget', () => {
  const pay: [string, string] = ['functions.alloc', 'shop::pay'];
  const rule = '[[functions.budgets]]\nmatch = "shop::pay"\n';

  it("starts from today's value with headroom", () => {
    expect(answer(ALLOC, { shop }, pay).textAfter('add-budget')).toBe(`${ALLOC}\n${rule}alloc = { avg = "2.15 KB" }\n`);
  });

  it('never adds a second rule or limit for one name', () => {
    expect(answer(rule, { shop }, pay).textAfter('add-budget')).toBe(`${rule}alloc = { avg = "2.15 KB" }\n`);
    expect(answer(`${rule}alloc.avg = "9 KB"`, { shop }, pay).ids).toEqual(['go-to-rule']);
  });

  it('holds in the other benchmarks of the policy', () => {
    const larger = comparisonOf({ 'functions.alloc': { 'shop::pay': [9000, 9000] } });
    const without = comparisonOf({ 'functions.alloc': { other: [1, 1] } });
    const { verdictAfter } = answer(ALLOC, { shop, larger, without }, pay);
    expect([shop, larger, without].map((each) => verdictAfter('add-budget', each).budgetsBroken)).toEqual([0, 0, 0]);
  });

  it('is disabled at 20 rules, and where allocations are counted', () => {
    const full = '[[sql.budgets]]\nmatch = "a"\n'.repeat(20);
    expect(answer(full, { shop }, pay).get('add-budget').disabled).toContain('20');
    const counts = comparisonOf({ 'functions.alloc': { 'shop::pay': [3, 3] } }, { mode: 'alloc-count' });
    expect(answer(ALLOC, { counts }, pay).get('add-budget').disabled).toContain('count allocations');
  });
});

describe('a broken budget', () => {
  const rule = (match: string, rest: string) => `[[functions.budgets]]\nmatch = "${match}"\n${rest}`;

  it('offers its rule and its limit, and no ignore', () => {
    const { ids, get, textAfter } = answer(rule('shop::pay', 'alloc.avg = "1 KB" # tight'), { shop });
    expect(ids).toEqual(['go-to-rule', 'change-limit']);
    expect(get('go-to-rule').span?.line).toBe(1);
    expect(textAfter('change-limit')).toBe(rule('shop::pay', 'alloc.avg = "1.96 KB" # tight'));
  });

  it('moves a bound on the count, or lets the entry be absent', () => {
    expect(answer(rule('shop::pay', 'calls.max = 3'), { shop }).textAfter('change-limit')).toBe(
      rule('shop::pay', 'calls.max = 10'),
    );
    expect(answer(rule('gone', ''), { shop }).textAfter('change-limit')).toBe(rule('gone', 'calls = { min = 0 }\n'));
  });

  it('holds after its limit has moved, whatever the value, unit and bound', () => {
    const limits = fc.constantFrom(
      ['min_rtt', '"0 ns"'],
      ['min_rtt', '{ below = "0 ns" }'],
      ['goodput', '"9000 TB"'],
      ['goodput', '{ above = "9000 TB" }'],
      ['lost_packets', '{ below = 0 }'],
      ['loss_percent', '{ below = 0 }'],
    );
    const values = fc.oneof(fc.integer({ min: 1, max: 5000 }), fc.double({ min: 0.01, max: 1e13, noNaN: true }));
    const property = fc.property(limits, values, ([metric, limit], value) => {
      const quic = comparisonOf({ 'quic.flow': { all: [value, value] } }, { tool: 'qlog', metric });
      const { ids, verdictAfter } = answer(`[[quic.budgets]]\nmatch = "all"\nflow.${metric} = ${limit}`, { quic });
      expect(ids).toContain('change-limit');
      expect(verdictAfter('change-limit').budgetsBroken).toBe(0);
    });
    fc.assert(property, { seed: 7, numRuns: 400 });
  });
});

it('leads to the first error of a policy that has one', () => {
  const { ids, get } = answer(`${ALLOC}jugded = true\n`, { shop }, add);
  expect(ids).toEqual(['go-to-error']);
  expect(get('go-to-error')).toMatchObject({ title: expect.stringContaining('line 2'), span: { start: ALLOC.length } });
});
