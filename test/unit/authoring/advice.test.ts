import { describe, expect, test } from 'vitest';
import { adviceFor } from '../../../server/src/authoring/advice';
import { problem } from '../../../server/src/common/notice';
import { judge } from '../../../server/src/judge/judge';
import type { Dialect } from '../../../server/src/policy/catalogue';
import { applyChanges } from '../../../server/src/policy/edits';
import type { Comparison } from '../../../server/src/results/comparison';
import { pairRuns } from '../../../server/src/results/pair';
import { compared, findingsOnly, policyOf, run, table } from './results';

function advise(code: string, text: string, results: readonly Comparison[], dialect: Dialect) {
  const policy = policyOf(text, dialect);
  const judgements = results.map((comparison) => judge(comparison, policy));
  return adviceFor(policy, judgements).filter((advice) => advice.code === code);
}

/** Expects the rule's hints on exactly the «marked» text, and returns what each fix of the first leaves. */
function check(code: string, marked: string, results: readonly Comparison[] = [], dialect: Dialect = 'policy') {
  const text = marked.replace(/[«»]/g, '');
  const advice = advise(code, text, results, dialect);
  const marks = advice.flatMap(({ span }) => [
    { start: span.start, end: span.start, text: '«' },
    { start: span.end, end: span.end, text: '»' },
  ]);
  expect(applyChanges(text, marks)).toBe(marked);
  const fixed = (advice[0]?.fixes() ?? []).map(({ edits }) => applyChanges(text, edits));
  for (const each of fixed) expect(advise(code, each, results, dialect).length, each).toBeLessThan(advice.length);
  return fixed;
}

const ALLOC = '[functions.alloc]\n';
const BUDGET = '[[functions.budgets]]\nmatch = "app::a"\n';
const alloc = (keys = ['app::a'], more = {}) => compared([table('functions.alloc', keys, more)]);

test('check-cannot-fail', () => {
  const code = 'check-cannot-fail';
  expect(check(code, `pr_check = «"fail"»\n${ALLOC}[sql.timing]\nfail_check = true`)).toEqual([
    `pr_check = "fail"\n${ALLOC}fail_check = true\n[sql.timing]\nfail_check = true`,
  ]);
  check(code, `pr_check = «"failures_only"»\n${BUDGET}fail_check = false`);
  check(code, `pr_check = "fail"\n${BUDGET}`);
  check(code, `pr_check = "report"\n${ALLOC}`);
  check(code, '[load.timing]', [], 'gate');
  check(code, '«[load.timing]»\nfail_check = false', [], 'gate');
});

test('fail-check-unused', () => {
  const code = 'fail-check-unused';
  expect(check(code, `${ALLOC}fail_check = «true»`)).toEqual([`pr_check = "fail"\n\n${ALLOC}fail_check = true`]);
  check(code, `pr_check = "off"\n${BUDGET}fail_check = «true»`);
  check(code, `pr_check = "report"\n${ALLOC}fail_check = true`);
  check(code, BUDGET);
});

describe('unmatched-pattern', () => {
  const code = 'unmatched-pattern';
  const quiet = `${ALLOC}ignore = ["other"]`;

  test('is removed, or mended where a star is all that it lacks', () => {
    expect(check(code, `${ALLOC}ignore = ["app::*", «"gone"»]`, [alloc()])).toEqual([`${ALLOC}ignore = ["app::*"]`]);
    expect(check(code, '[[functions.budgets]]\nmatch = «"::a"»', [alloc()])).toEqual([
      '[[functions.budgets]]\nmatch = "*::a"',
    ]);
    const sql = compared([table('sql.timing', ['SELECT 1 | - | -'])]);
    expect(check(code, 'sql.ignore = [«"SELECT 1"»]', [sql])[0]).toBe('sql.ignore = ["SELECT 1*"]');
  });

  test('a thread name is exact, and may have been cut', () => {
    const threads = compared([table('threads.alloc', ['tokio-runtime-w'])]);
    expect(check(code, 'threads.names = [«"tokio-runtime-worker"», «"tokio*"»]', [threads])[0]).toBe(
      'threads.names = ["tokio-runtime-w", "tokio*"]',
    );
  });

  test.each([
    ['no results', []],
    ['no such section', [compared([table('sql.timing', ['a'])])]],
    ['a match in another benchmark', [alloc(), alloc(['other'])]],
    ['a match in the baseline', [compared([table('functions.alloc', ['a'])], [table('functions.alloc', ['other'])])]],
    ['a truncated table', [alloc(), alloc(['a'], { coverage: { included: 1, total: 2 } })]],
    ['findings only', [findingsOnly(alloc())]],
    ['a recorded comparison without the section', [alloc(), findingsOnly(compared([]))]],
  ])('is not claimed with %s', (_, results) => {
    check(code, quiet, results);
  });

  test('is not claimed of a pattern that excuses a failed case', () => {
    const notices = [problem('failed-case', 'It failed.', { resource: 'benchmarks', subject: 'Flaky' })];
    const head = { ...run([table('benchmarks.timing', ['a'])], 'criterion'), notices };
    check(code, 'benchmarks.ignore = ["Flaky", «"b"»]', [pairRuns(head, [])], 'gate');
  });
});

test('covered-pattern', () => {
  const code = 'covered-pattern';
  expect(check(code, `${ALLOC}ignore = ["a", «"a"»]`)).toEqual([`${ALLOC}ignore = ["a"]`]);
  check(code, `${ALLOC}ignore = [«"a::b*c"», "a::*", «"a::**"», "*::b"]`);
  check(code, `${ALLOC}ignore = [«"a"»]\n[functions]\nignore = ["a"]`);
  check(code, `${ALLOC}ignore = ["*"]\n[functions]\nignore = ["a"]\n[functions.timing]\nignore = ["b"]`);
  check(code, '[sql]\nignore = ["*"]\n[http]\nignore = ["a"]');
});

test('uncompared-resource', () => {
  const code = 'uncompared-resource';
  const tables = ['functions.alloc', 'functions.timing', 'sql.timing', 'threads.alloc'].map((id) => table(id, ['a']));
  const results = [compared([...tables, table('io.flow', [])])];
  expect(check(code, '«[functions.alloc]»\n', results)).toEqual([`${ALLOC}\n[sql.timing]\njudged = false\n`]);
  check(code, `${ALLOC}[sql.timing]`, results);
  check(code, `${ALLOC}[sql.timing]\n«[threads]»\nnames = ["a"]`, results);
});

test('missing-percentile', () => {
  const code = 'missing-percentile';
  expect(check(code, `${ALLOC}metrics = ["avg", «"p99"»]`, [alloc()])).toEqual([`${ALLOC}metrics = ["avg", "p95"]`]);
  expect(check(code, `${ALLOC}metrics = [«"p99"», "p95"]`, [alloc()])).toEqual([]);
  expect(check(code, `${BUDGET}alloc = { «"p99.9"» = "1 B" }`, [alloc()])).toEqual([
    `${BUDGET}alloc = { p95 = "1 B" }`,
  ]);
  check(code, `${BUDGET}alloc.«p50» = { min = "1 B", max = "2 B" }`, [alloc()], 'gate');
  check(code, `${ALLOC}metrics = ["p99"]`, [alloc(), alloc(['a'], { percentiles: [99] })]);
  check(code, `${ALLOC}metrics = ["p99"]`, [findingsOnly(alloc())]);
  check(code, `${ALLOC}metrics = ["p99"]`);
});

test('byte-budget-on-counts', () => {
  const code = 'byte-budget-on-counts';
  const counts = alloc(['a'], { mode: 'alloc-count' });
  check(code, `${BUDGET}alloc.avg = «"1 KB"»\ntiming.avg = "1 s"`, [counts]);
  check(code, `${BUDGET}alloc.avg = "1 KB"`, [counts, alloc()]);
  check(code, `${BUDGET}alloc.avg = "1 KB"`);
});

test('threads-without-names', () => {
  const code = 'threads-without-names';
  expect(check(code, '«[threads.alloc]»')).toEqual(['[threads]\nnames = ["main"]\n\n[threads.alloc]']);
  const threads = compared([table('threads.alloc', ['thread_7', 'pool'])]);
  expect(check(code, '[threads]\nnames = []\n«[threads.alloc]»', [threads])).toEqual([
    '[threads]\nnames = ["pool"]\n[threads.alloc]',
  ]);
  check(code, '[threads]\nnames = ["main"]\n[threads.alloc]');
});

test('threshold-above-100', () => {
  const code = 'threshold-above-100';
  expect(check(code, `${ALLOC}min_percent_change = «100.5»`)).toEqual([`${ALLOC}min_percent_change = 100`]);
  check(code, `${ALLOC}min_percent_change = 100`);
});

test('a code can be turned off', () => {
  const policy = policyOf(`pr_check = "fail"\n${ALLOC}min_percent_change = 200`);
  expect(adviceFor(policy, [], ['check-cannot-fail']).map(({ code }) => code)).toEqual(['threshold-above-100']);
});

test.each([
  ['shop::cart::ad_item', 'shop::cart::add_item'],
  ['add_itme', 'shop::cart::add_item'],
  ['shop::crat::*', 'shop::cart::*'],
])('the misspelt %s is changed to %s', (written, meant) => {
  const results = [alloc(['shop::cart::add_item', 'shop::cart::drop_item'])];
  const [fixed] = check('unmatched-pattern', `${ALLOC}ignore = [«"${written}"»]`, results);
  expect(fixed).toBe(`${ALLOC}ignore = ["${meant}"]`);
});

test('unreachable-override', () => {
  const override = (match: string) => `[[functions.overrides]]\nmatch = ${match}\n`;
  check('unreachable-override', ALLOC + override('"app::*"') + override('«"app::a"»'), [], 'gate');
  check('unreachable-override', ALLOC + override('"app::a"') + override('"app::*"'), [], 'gate');
});
