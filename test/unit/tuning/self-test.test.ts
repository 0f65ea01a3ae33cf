import { expect, test } from 'vitest';
import { selfTestText } from '../../../server/src/render/self-test';
import type { Run } from '../../../server/src/results/model';
import { readHotpathReport } from '../../../server/src/tools/hotpath/report';
import { selfTest } from '../../../server/src/tuning/self-test';
import { allocations, policyOf, runOf, timed } from '../../support/judging';

const shop = readHotpathReport(allocations({ price: 100, stock: 0 }));
const zero = readHotpathReport(allocations({ stock: 0 }));
const bench = runOf('criterion', { 'benchmarks.timing': [timed('raw', 100, 60, 140), timed('adapter', 102, 62, 142)] });
const unbounded = runOf('criterion', { 'benchmarks.timing': [{ key: 'raw', count: 1, metrics: { avg: 100 } }] });
const load = runOf('k6', {
  'load.flow': [{ key: 'all', count: 9, metrics: { requests_per_sec: 500, error_percent: 0 } }],
});
const score = runOf('custom', { 'custom.reading': [{ key: 'score', unit: 'number', metrics: { value: 50 } }] });

const ALLOC = '[functions.alloc]\njudged = true\n';
const budget = (resource: string, match: string, keys: string) =>
  `[[${resource}.budgets]]\nmatch = "${match}"\n${keys}\n`;
const tested = (run: Run, text: string) => selfTest(run, policyOf(text, run.tool === 'hotpath' ? 'policy' : 'gate'));

test.each<[string, Run, string]>([
  ['the highest threshold', shop, `${ALLOC}min_percent_change = 1000`],
  ['growth from zero', zero, `${ALLOC}min_percent_change = 100`],
  ['wide bounds', bench, '[benchmarks.timing]'],
  ['a falling rate with bounds', bench, '[benchmarks.timing]\nmetrics = ["ops_per_sec"]'],
  ['a large allowance', bench, '[benchmarks.timing]\nmin_change = "1 ms"'],
  ['a turned direction', score, '[custom]\nhigher_is_better = ["*"]\n[custom.reading]'],
  ["another tool's section beside its own", load, '[load.flow]\n[quic.flow]'],
  ['a budget of zero', shop, budget('functions', 'stock', 'alloc = { total = "0 B" }')],
  ['a budget that is already broken', shop, ALLOC + budget('functions', 'price', 'alloc = { avg = "1 B" }')],
  ['counts', shop, budget('functions', 'price', 'calls = { min = 10, max = 10 }')],
  ['a budget that only asks for a call', shop, budget('functions', 'price', 'calls = { min = 1 }')],
  ['a budget that forbids a call', shop, budget('functions', 'slow*', 'calls = { min = 0, max = 0 }')],
  [
    'strict and lower limits',
    load,
    budget('load', 'all', 'flow = { requests_per_sec = 100, error_percent = { below = 100 } }'),
  ],
  ['a relative budget', bench, budget('benchmarks', '*', 'relative_to = "raw"\ntiming = { ops_per_sec = "95%" }')],
  [
    'a sanity range',
    bench,
    budget('benchmarks', 'raw', 'sanity = true\ntiming = { avg = { min = "50 ns", max = "1 us" } }'),
  ],
  [
    'a section behind a broken sanity rule',
    bench,
    `[benchmarks.timing]\n${budget('benchmarks', '*', 'sanity = true\ntiming = { avg = "1 ns" }')}`,
  ],
])('faults are caught under %s', (_, run, text) => {
  const { passed, regressions, trials } = tested(run, text);
  expect(trials.filter(({ caught }) => !caught)).toEqual([]);
  expect([passed, regressions]).toEqual([true, 0]);
});

test.each<[string, Run, string]>([
  ['did not measure it', shop, `${ALLOC}[functions.timing]\njudged = true`],
  ['2 ignored', shop, `${ALLOC}ignore = ["*"]`],
  ['2 below `min_percent_total`', shop, `[functions]\nmin_percent_total = 50\n${ALLOC}`],
  ['2 below `min_calls`', shop, `${ALLOC}min_calls = 11`],
  ['has this metric', shop, `${ALLOC}metrics = ["avg", "p99"]`],
  ['growth from zero counts as 100%', zero, `${ALLOC}min_percent_change = 101`],
  ['no judged section and no budget', shop, '[functions.alloc]\njudged = false'],
  ['no judged section and no budget', load, '[quic.flow]'],
  ['a drop is the regression', load, '[load.flow]\nmetrics = ["requests_per_sec"]\nmin_percent_change = 100'],
  ['confidence bounds', unbounded, '[benchmarks.timing]'],
  ['the results have no functions.timing', shop, budget('functions', 'price', 'timing = { avg = "1 ms" }')],
  ['no entry of the run is checked', shop, budget('functions', 'typo', 'calls = { min = 0 }\nalloc = { avg = "1 B" }')],
  ['no value that it can take', load, budget('load', 'all', 'flow = { error_percent = 100 }')],
  ['no value that it can take', load, budget('load', 'all', 'flow = { requests_per_sec = 0 }')],
  ['no value that it can take', bench, budget('benchmarks', 'raw', 'relative_to = "raw"\ntiming = { avg = "105%" }')],
  [
    'does not match exactly one entry',
    bench,
    budget('benchmarks', 'raw', 'relative_to = "gone"\ntiming = { avg = "105%" }'),
  ],
  [
    "in the resource's `ignore` list",
    bench,
    `[benchmarks]\nignore = ["raw"]\n${budget('benchmarks', 'raw', 'sanity = true\ntiming = { avg = "1 us" }')}`,
  ],
])('a blind spot is named: %s', (cause, run, text) => {
  const { passed, trials } = tested(run, text);
  expect(trials.filter(({ caught }) => !caught)).toMatchObject([{ detail: expect.stringContaining(cause) }]);
  expect(passed).toBe(false);
});

test.each([
  ['fail', true, true],
  ['fail', false, false],
  ['report', true, false],
])('with pr_check %s and fail_check %s, failing the check is %s', (prCheck, failCheck, failsCheck) => {
  const { trials } = tested(shop, `pr_check = "${prCheck}"\n${ALLOC}metrics = ["avg"]\nfail_check = ${failCheck}`);
  expect(trials).toMatchObject([{ caught: true, failsCheck }]);
});

test("another tool's rules are a note in a shared gate, and blind spots in a benchmark's own", () => {
  const text = `[benchmarks.timing]\n[quic.flow]\n${budget('benchmarks', '*', 'timing = { avg = "1 s" }\nalloc = { avg = "1 B" }')}`;
  const shared = tested(bench, text);
  expect([shared.passed, shared.notes[0]]).toEqual([
    true,
    expect.stringMatching(/quic\.flow, alloc\.avg of benchmarks budget/),
  ]);
  const own = selfTest(bench, policyOf(text, 'gate'), { servesOneBenchmark: true });
  expect(own.trials.filter(({ caught }) => !caught)).toHaveLength(2);
});

const noisy = (...steady: string[]) =>
  runOf('criterion', {
    'benchmarks.timing': [timed('a', 100, 1, 600), timed('b', 100, 1, 600), ...steady.map((key) => timed(key, 100))],
  });

test.each<[string, Run, string, RegExp]>([
  ['no check', shop, `${ALLOC}fail_check = true`, /cannot fail, because `pr_check` is `"off"`/],
  ['no `fail_check`', shop, `pr_check = "fail"\n${ALLOC}`, /cannot fail, because nothing .* has `fail_check`/],
  ['noise', noisy(), '[benchmarks.timing]', /benchmarks.timing catches only large regressions: .* 11 times worse/],
  ['noise in all but one entry', noisy('c'), '[benchmarks.timing]', /catches only large regressions/],
  [
    'a huge threshold',
    noisy('c', 'd'),
    '[benchmarks.timing]\nmin_percent_change = 900',
    /catches only large regressions/,
  ],
  [
    'noise, in rounds',
    { ...noisy(), rounds: { id: 'a', side: 'head', count: 4, looks: 1, tests: 2 } },
    '[benchmarks.timing]',
    /for a single measurement/,
  ],
  ['a sound gate', noisy('c', 'd'), '[benchmarks.timing]', /^Passed/],
  ['a value of zero', load, '[load.flow]\nmetrics = ["error_percent"]\nmin_change = 5', /^Passed/],
])('the headline with %s', (_, run, text, headline) => {
  const result = tested(run, text);
  expect([result.passed, selfTestText(result, 'gate.toml').split('\n')[0]]).toEqual([
    true,
    expect.stringMatching(headline),
  ]);
});

test('an override is tried on its own entries', () => {
  const gate = (keys: string) => `[benchmarks.timing]\n[[benchmarks.overrides]]\nmatch = "raw"\ntiming = { ${keys} }`;
  const caught = (keys: string) => tested(bench, gate(keys)).trials.map(({ rule, caught }) => [rule, caught]);
  expect(caught('metrics = ["ops_per_sec"], min_percent_change = 100')).toEqual([
    ['benchmarks.timing override `raw`', false],
    ['benchmarks.timing', true],
  ]);
  expect(caught('judged = false')).toEqual([['benchmarks.timing', true]]);
});
