import { describe, expect, test } from 'vitest';
import { resourcesOf } from '../../../server/src/policy/catalogue';
import { parsePolicy } from '../../../server/src/policy/parse';
import { accept, applied, labels, offered } from './accept';
import { compared, table } from './results';

const ALLOC = '[functions.alloc]\n';
const BUDGET = '[[functions.budgets]]\nmatch = "a"\n';
const gate = { kind: 'gate' } as const;

describe.each(['\n', '\r\n'])('the text left behind, with %j', (lineEnd) => {
  test.each([
    [ALLOC, 'min_per‸', 'min_percent_change', 'min_percent_change = 20'],
    [ALLOC, 'min_‸chnage = 5 # why', 'min_percent_change', 'min_percent_change = 5 # why'],
    [ALLOC, '  ‸\njudged = true', 'metrics', '  metrics = ["avg", "total"]\njudged = true'],
    [ALLOC, 'ignore = ["a",\njud‸ = true', 'judged', 'ignore = ["a",\njudged = true'],
    [ALLOC, 'ignore = ["a\n[sql]\nmin‸', 'min_percent_total', 'ignore = ["a\n[sql]\nmin_percent_total = 0.5'],
    ['\uFEFF# 😀\n', 'pr_c‸', 'pr_check', 'pr_check = "off"'],
    ['', 'functions.alloc.jud‸', 'judged', 'functions.alloc.judged = true'],
    ['', 'functions = { alloc = { jud‸ } }', 'judged', 'functions = { alloc = { judged = true } }'],
    ['', '[‸', 'functions.alloc', '[functions.alloc]'],
    ['', '[func‸] # hot', 'functions.alloc', '[functions.alloc] # hot'],
    ['', '[functions.‸  # hot', 'functions.icount', '[functions.icount]  # hot'],
    ['', '[functions.b‸]', 'functions.budgets', '[[functions.budgets]]'],
    ['', '[[s‸]]\nmatch = "a"', 'sql.budgets', '[[sql.budgets]]\nmatch = "a"'],
    ['', '[func‸.alloc]', 'functions', '[functions.alloc]'],
    [BUDGET, '[functions.budgets.‸', 'functions.budgets.alloc', '[functions.budgets.alloc]'],
    ['', 'pr_check =‸', 'fail', 'pr_check = "fail"'],
    ['', 'pr_check = "f‸', 'fail', 'pr_check = "fail"'],
    ['', "pr_check = 'o‸ff' # why", 'report', 'pr_check = "report" # why'],
    ['', 'pr_check = fa‸', 'failures_only', 'pr_check = "failures_only"'],
    [ALLOC, 'judged = f‸', 'false', 'judged = false'],
    [ALLOC, 'metrics = ‸', 'avg', 'metrics = ["avg"]'],
    [ALLOC, 'metrics = ["to‸]', 'total', 'metrics = ["total"]'],
    [ALLOC, 'metrics = ["‸, "avg"]', 'total', 'metrics = ["total", "avg"]'],
    [ALLOC, 'metrics = [‸"avg"]', 'total', 'metrics = ["total","avg"]'],
    [ALLOC, 'metrics = [\n  "avg", # a, b\n  ‸\n]', 'p99', 'metrics = [\n  "avg", # a, b\n  "p99"\n]'],
    [ALLOC, 'metrics = ["avg", ‸\njudged = true', 'total', 'metrics = ["avg", "total"\njudged = true'],
    [BUDGET, 'al‸', 'alloc', 'alloc = {}'],
    [BUDGET, 'alloc = { avg = "1 B", ‸', 'total', 'alloc = { avg = "1 B", total = "1 KB"'],
    [BUDGET, 'timing = { p‸ }', 'p99.9', 'timing = { "p99.9" = "1 ms" }'],
    [BUDGET, 'calls = { m‸ }', 'max', 'calls = { max = 1 }'],
    [BUDGET, 'timing = { avg = "5‸" }', '5 ms', 'timing = { avg = "5 ms" }'],
    [BUDGET, 'timing = { avg = "250u‸ }', '250 us', 'timing = { avg = "250 us" }'],
    [BUDGET, 'alloc.total = 1.5 k‸', '1.5 KB', 'alloc.total = "1.5 KB"'],
    ['[sql]\n', 'budgets = [{ ma‸ }]', 'match', 'budgets = [{ match = "" }]'],
  ])('%j + %j', (above, marked, label, expected) => {
    const saved = (text: string) => (above + text).replaceAll('\n', lineEnd);
    expect(accept(saved(marked), label)).toBe(saved(expected));
  });

  test('a section snippet uses the line ends of the file', () => {
    const lines = ['# a', '[sql.timing]', 'judged = false', 'fail_check = false', 'min_percent_change = 50'];
    expect(accept(`# a${lineEnd}‸`, 'sql.timing')).toBe([...lines, 'metrics = ["avg", "total"]'].join(lineEnd));
  });
});

describe('what is left out', () => {
  test('keys that are set, above or below the cursor', () => {
    const marked = `${ALLOC}judged = true\n‸\nmetrics = ["avg"]\nignore = []\n[sql.timing]\nmin_calls = 1`;
    expect(labels(marked)).toEqual(['fail_check', 'min_percent_change', 'min_calls']);
  });

  test('but not those of another budget', () => {
    expect(labels(`${BUDGET}message = "m"\n[[functions.budgets]]\n‸`)).toEqual(
      expect.arrayContaining(['match', 'message']),
    );
    expect(labels(`${BUDGET}‸\n[functions.budgets.alloc]\n`)).not.toContain('alloc');
    expect(labels(`${BUDGET}‸\n${BUDGET}[functions.budgets.alloc]\n`)).toContain('alloc');
  });

  test('tables that are written in any form', () => {
    const marked = 'sql = {}\n[functions]\ntiming.judged = true\n[functions.alloc]\n[[functions.budgets]]\n[‸';
    const names = labels(marked).filter((name) => /^(functions|sql)/.test(name));
    expect(names).toEqual(['functions.icount', 'functions.budgets']);
  });

  test('metrics that are listed, and percentiles where there are none', () => {
    expect(labels('[functions.icount]\nmetrics = ["avg", ‸]')).toEqual(['total']);
  });

  test('units that would be refused', () => {
    expect(labels(`${BUDGET}alloc = { avg = "1.5‸" }`)).toEqual(['1.5 KB', '1.5 MB', '1.5 GB', '1.5 TB']);
  });

  test('what only a gate takes', () => {
    expect(labels(`${ALLOC}‸`)).not.toContain('min_change');
    expect(labels('[‸')).not.toContain('load.timing');
    expect(labels(`${ALLOC}‸`, gate)).toContain('min_change');
  });

  test('snippets that would take keys away from the table above', () => {
    expect(labels(`${ALLOC}‸\njudged = true`)).not.toContain('sql.timing');
    expect(labels(`${ALLOC}judged = true\n‸`)).toContain('sql.timing');
  });

  test.each([
    '# jud‸',
    'judged = true # ‸',
    'judged = true ‸',
    'metrics = ["avg"‸]',
    'metrics = []‸',
    '[nope]\n‸\na=1',
  ])('everything at %j', (marked) => expect(labels(ALLOC + marked)).toEqual([]));
});

test('percentiles that the results hold come first', () => {
  const results = [compared([table('functions.alloc', ['a'], { percentiles: [95, 99.99] })])];
  expect(labels(`${ALLOC}metrics = [‸]`, { results }).slice(0, 4)).toEqual(['p95', 'p99.99', 'avg', 'total']);
  expect(labels(`${BUDGET}alloc = { ‸ }`, { results }).slice(0, 3)).toEqual(['p95', 'p99.99', 'avg']);
  expect(labels('[mutexes.timing]\nmetrics = [‸]')).toContain('wait_p99.9');
});

test('a gate offers bounds, and percentages under relative_to', () => {
  const budget = '[[load.budgets]]\nmatch = "a"\n';
  expect(accept(`${budget}timing.p95 = ‸`, '{ below }', gate)).toBe(`${budget}timing.p95 = { below = "1 ms" }`);
  expect(labels(`${budget}timing = { p95 = { min = "1 s", ‸ } }`, gate)).toEqual(['max', 'below', 'above']);
  expect(labels(`${budget}timing = { p95 = "95‸" }\nrelative_to = "b"`, gate)).toEqual(['95%']);
});

test('benchmarks.toml', () => {
  const context = { kind: 'benchmarks' } as const;
  expect(accept('[api]\ncom‸', 'command', context)).toBe('[api]\ncommand = [""]');
  expect(labels('[api]\nservice = { ‸ }', context)).toEqual(['command', 'ready_port']);
  expect(accept('[api.‸', 'api.env', context)).toBe('[api.env]');
  expect(accept('[default]\n‸', 'benchmark to run', context)).toBe('[default]\n[benchmark-2]\ncommand = [""]');
});

test('a snippet has tab stops, and its plain form has none', () => {
  const item = offered('‸').find(({ label }) => label === 'functions.budgets');
  expect(item?.text).toBe('[[functions.budgets]]\nmatch = "*"\nalloc = { avg = "1 KB" }');
  expect(item?.snippet?.replaceAll('$', '@')).toBe(
    '[[functions.budgets]]\nmatch = "@{1:*}"\nalloc = { avg = "@{2:1} KB" }',
  );
});

test.each(['policy', 'gate'] as const)('every key, metric and snippet of a %s leaves a valid file', (kind) => {
  const places = resourcesOf(kind).flatMap(({ name, sections }) => [
    `[${name}]\n‸`,
    `[[${name}.budgets]]\nmatch = "a"\n‸`,
    ...sections.flatMap(({ id, family }) => [
      `[${id}]\n‸`,
      `[${id}]\nmetrics = [‸]`,
      `[[${name}.budgets]]\nmatch = "a"\n${family} = { ‸ }`,
    ]),
  ]);
  for (const marked of ['‸', ...places]) {
    const items = offered(marked, { kind });
    expect(items, marked).not.toEqual([]);
    for (const text of items.map((item) => applied(marked, item))) {
      const errors = parsePolicy(text, { dialect: kind }).problems.filter(({ severity }) => severity === 'error');
      expect(errors, text).toEqual([]);
    }
  }
});

describe('a list opens by itself', () => {
  const results = [compared([table('functions.alloc', ['a'])])];
  const opens = (marked: string) => offered(marked, { results, trigger: marked[marked.indexOf('‸') - 1] }).length > 0;

  test.each(['[‸]', 'pr_check = ‸', `${ALLOC}ignore = ["‸"]`, `${BUDGET}alloc = { ‸}`, `${BUDGET}timing.avg = "5 ‸"`])(
    'at %j',
    (marked) => expect(opens(marked)).toBe(true),
  );

  test.each(['ignore = [‸]', 'metrics = [‸', 'ignore = ["b", ‸]', 'ignore = ["a"‸]', 'min_calls = ‸', '  ‸'])(
    'but not at %j, where Enter or a digit may come next',
    (marked) => expect(opens(ALLOC + marked)).toBe(false),
  );
});

test('resources in use come first: those measured, then those written', () => {
  const results = [compared([table('sql.timing', ['a'])])];
  const budgets = labels('[io.flow]\n‸', { results }).filter((label) => label.endsWith('.budgets'));
  expect(budgets.slice(0, 3)).toEqual(['sql.budgets', 'io.budgets', 'functions.budgets']);
  expect(labels('[‸', gate)[0]).toBe('benchmarks');
});

test('an override takes the keys of its sections', () => {
  const override = '[[benchmarks.overrides]]\n';
  expect(labels(`${override}timing = { min_‸ }`, gate)).toEqual(
    labels('[benchmarks.timing]\n‸\n[load]', gate).slice(0, 9),
  );
  expect(accept('‸', 'benchmarks.overrides', gate)).toBe(`${override}match = ""\ntiming = { min_percent_change = 20 }`);
  expect(labels('[functions.‸')).not.toContain('functions.overrides');
});
