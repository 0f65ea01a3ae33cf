import { describe, expect, it } from 'vitest';
import {
  addBudget,
  addIgnores,
  applyChanges,
  type Editable,
  ignoreObstacle,
  removeIgnores,
  setBenchmarkPaths,
  setKey,
  type TextChange,
} from '../../../server/src/policy/edits';
import type { FileKind } from '../../../server/src/policy/file-kind';
import { parseAs, SAVED_AS } from './drawn';

function check(edit: (file: Editable) => TextChange[], before: string, after: string, kind: FileKind = 'policy'): void {
  // A text of one line does not show which line break it uses.
  for (const save of before.includes('\n') ? SAVED_AS : SAVED_AS.slice(0, 1)) {
    expect(applyChanges(save(before), edit(parseAs(kind, save(before))))).toBe(save(after));
  }
}

describe('adding an ignore', () => {
  it.each([
    ['[sql.timing]', '[sql.timing]\nignore = ["x"]'],
    [
      '[sql.timing]\n  judged = true # yes\n\n[io]\n',
      '[sql.timing]\n  judged = true # yes\n  ignore = ["x"]\n\n[io]\n',
    ],
    ['[sql.timing]\nignore = [ ]\n', '[sql.timing]\nignore = ["x"]\n'],
    ["[sql.timing]\nignore = ['a',] # old\n", '[sql.timing]\nignore = [\'a\', "x",] # old\n'],
    [
      '[sql.timing]\nignore = [\n\t"a" # b, c\n\t# d\n]\n',
      '[sql.timing]\nignore = [\n\t"a", # b, c\n\t# d\n\t"x",\n]\n',
    ],
    ['[sql.timing]\nignore = [ # none\n]\n', '[sql.timing]\nignore = [ # none\n  "x",\n]\n'],
    ['[sql]\ntiming.judged = true\nignore = []\n', '[sql]\ntiming.judged = true\ntiming.ignore = ["x"]\nignore = []\n'],
    ['sql = { timing = {} }\n', 'sql = { timing = { ignore = ["x"] } }\n'],
    ['sql = { timing.judged = true }\n', 'sql = { timing.judged = true, timing.ignore = ["x"] }\n'],
    ['sql.timing.ignore = ["x"]\n', 'sql.timing.ignore = ["x"]\n'],
  ])('to the section of %j', (before, after) => check((file) => addIgnores(file, 'sql.timing', ['x']), before, after));

  it.each([
    ['[io]\n\n# Slow.\n[sql.timing]\n', '[io]\n\n[sql]\nignore = ["x"]\n\n# Slow.\n[sql.timing]\n'],
    ['[io]\n', '[io]\n\n[sql]\nignore = ["x"]\n'],
    ['sql.timing.judged = true\n[io]\n', 'sql.timing.judged = true\nsql.ignore = ["x"]\n[io]\n'],
  ])('to the resource of %j', (before, after) => check((file) => addIgnores(file, 'sql', ['x']), before, after));

  it('keeps a reason as a comment of one line', () => {
    const edit = (file: Editable) => addIgnores(file, 'sql', ['x'], ' noisy\n[io] ');
    check(edit, '[sql]\n', '[sql]\nignore = [\n  "x", # noisy [io]\n]\n');
    check(edit, '[sql]\nignore = ["a"] # b\n', '[sql]\nignore = [\n  "a",\n  "x", # noisy [io]\n] # b\n');
  });

  it('escapes a name in TOML 1.0', () => {
    const edit = (file: Editable) => addIgnores(file, 'sql', ['"]\n\\\x1b\x7f']);
    check(edit, '[sql]\n', '[sql]\nignore = ["\\"]\\u000A\\\\\\u001B\\u007F"]\n');
  });

  it('neither switches a section on nor goes past 64 patterns', () => {
    const file = parseAs('policy', `sql.ignore = [${Array.from({ length: 63 }, (_, index) => `"${index}"`)}]`);
    expect(ignoreObstacle(file, 'sql.timing', ['x'])).toContain('switch the section on');
    expect(ignoreObstacle(file, 'sql', ['x', 'x', '0'])).toBeUndefined();
    expect(ignoreObstacle(file, 'sql', ['x', 'y'])).toContain('64');
    expect([...addIgnores(file, 'sql.timing', ['x']), ...addIgnores(file, 'sql', ['x', 'y'])]).toEqual([]);
  });
});

it.each([
  ['["x"]', '[]'],
  ['["x", "a", "x", "x"]', '["a"]'],
  ['["a", "x", "b"]', '["a", "b"]'],
  ['[\n  "a",\n  "x",\n]', '[\n  "a",\n]'],
  ['[\n  "x", # why\n  "a"\n]', '[\n  # why\n  "a"\n]'],
])('removes an ignore from %j', (before, after) => {
  check((file) => removeIgnores(file, 'sql', ['x']), `[sql]\nignore = ${before}\n`, `[sql]\nignore = ${after}\n`);
});

it.each([
  ['[functions.alloc]\nmin_calls   = 1 # few\n', '[functions.alloc]\nmin_calls   = 9 # few\n'],
  ['[functions]\n# ignore = []\n\n[io]\n', '[functions]\n# ignore = []\n\n[functions.alloc]\nmin_calls = 9\n\n[io]\n'],
  ['[functions]\n# Files.\n[io]\n', '[functions]\n\n[functions.alloc]\nmin_calls = 9\n# Files.\n[io]\n'],
  ['functions = { ignore = [] }\n', 'functions = { ignore = [], alloc = { min_calls = 9 } }\n'],
])('sets a key in %j', (before, after) => {
  check((file) => setKey(file, ['functions', 'alloc', 'min_calls'], 9), before, after);
});

it.each([
  ['[sql.timing]\n\n[io]\n', '[sql.timing]\n\n[[sql.budgets]]\nmatch = "x"\ntiming = { "p99.9" = "1 s" }\n\n[io]\n'],
  ['sql.budgets = []\n', 'sql.budgets = [{ match = "x", timing = { "p99.9" = "1 s" } }]\n'],
  ['sql = {}\n', 'sql = { budgets = [{ match = "x", timing = { "p99.9" = "1 s" } }] }\n'],
  ['[[io.budgets]]\nmatch = "a"\n'.repeat(20), '[[io.budgets]]\nmatch = "a"\n'.repeat(20)],
])('adds a budget, case %#', (before, after) => {
  check((file) => addBudget(file, 'sql', { match: 'x', timing: { 'p99.9': '1 s' } }), before, after);
});

it.each([
  ['', '["v1.2"]\nbase = "main"\nhead = "a\\\\b"\n'],
  ['[api] # here\n', '[api] # here\n\n["v1.2"]\nbase = "main"\nhead = "a\\\\b"\n'],
])('writes result paths into %j', (before, after) => {
  check((file) => setBenchmarkPaths(file, 'v1.2', { base: ['main'], head: 'a\\b' }), before, after, 'benchmarks');
});
