import { expect, test } from 'vitest';
import { passes } from '../../../server/src/judge/judge';
import type { Judgement } from '../../../server/src/judge/model';
import { verdictText } from '../../../server/src/render/summary';
import { allocations, fn, judged, listing } from '../../support/judging';

const rule = (match: string, more = '', resource = 'functions') =>
  `[[${resource}.budgets]]\nmatch = "${match}"\n${more}\n`;

/** Each check as `key metric actual/limit`, with `!` when it is broken. */
function checks({ budgets }: Judgement): string[] {
  return budgets.checks.map(
    (check) =>
      `${check.broken ? '!' : ''}${check.entity?.key ?? '-'} ${check.metric ?? 'count'} ${check.actual}/${check.limit}`,
  );
}

test('only head is read, and no section setting applies', () => {
  const lenient =
    '[functions]\nignore = ["*"]\nmin_percent_total = 100\n[functions.alloc]\njudged = false\nmin_calls = 99\n';
  const policy = lenient + rule('f', 'alloc = { avg = "10 B" }');
  expect(checks(judged(policy, allocations({ f: 11 })))).toEqual(['!f avg 11/10']);
  expect(checks(judged(policy, allocations({ f: 99 }), allocations({ f: 10 })))).toEqual(['f avg 10/10']);
});

test('each matching entry and each limit is a check of its own, counts first', () => {
  const judgement = judged(
    rule('a*', 'alloc = { avg = "1 B", p95 = "5 B" }\ncalls = { max = 9 }'),
    allocations({ a1: 2, a2: 9, b: 9 }),
  );
  expect(checks(judgement)).toEqual([
    '!a1 count 10/9',
    '!a2 count 10/9',
    '!a1 avg 2/1',
    '!a2 avg 9/1',
    'a1 p95 2/5',
    '!a2 p95 9/5',
  ]);
  expect(judgement.verdict).toMatchObject({ judged: true, regressed: true, budgetsBroken: 5 });
});

test('checks are ordered by resource, then by rule', () => {
  const { budgets } = judged(rule('q', '', 'sql') + rule('b') + rule('a'), allocations({ f: 1 }));
  expect(budgets.checks.map(({ resource, ruleIndex, pattern }) => `${resource} ${ruleIndex} ${pattern}`)).toEqual([
    'functions 0 b',
    'functions 1 a',
    'sql 0 q',
  ]);
});

test('the implied check that it ran shows only when broken', () => {
  const held = judged(rule('f'), allocations({ f: 1 }));
  expect([checks(held), passes(held)]).toEqual([[], true]);
  expect(judged(rule('gone'), allocations({ f: 1 })).budgets.checks).toMatchObject([
    { entity: undefined, implied: true, limit: 1, actual: 0, broken: true },
  ]);
  expect(checks(judged(rule('f'), allocations([fn('f', '1 B', { calls: 0 })])))).toEqual(['!f count 0/1']);
});

test('a written minimum replaces the implied one', () => {
  expect(checks(judged(rule('gone', 'calls = { min = 0 }'), allocations({ f: 1 })))).toEqual([]);
  expect(judged(rule('gone', 'calls = { min = 5 }'), allocations({ f: 1 })).budgets.checks).toMatchObject([
    { implied: false, limit: 5, broken: true },
  ]);
  expect(checks(judged(rule('f', 'calls = { min = 10, max = 10 }'), allocations({ f: 1 })))).toEqual([
    'f count 10/10',
    'f count 10/10',
  ]);
});

test('a rate is a minimum', () => {
  const channel = (sent_per_sec: number) => ({ channels: listing([{ label: 'c', sent_count: 1, sent_per_sec }]) });
  const policy = rule('c', 'flow = { sent_per_sec = 100 }', 'channels');
  expect([99.5, 100, 101].map((rate) => passes(judged(policy, channel(rate))))).toEqual([false, true, true]);
});

test.each([
  ['sql', 'Q*', 'timing = { avg = "1 us" }', { query: 'Q', count: 1, avg: '1.001 µs' }],
  ['http', 'E*', 'timing = { errors = 0 }', { endpoint: 'E', count: 1, errors: 1 }],
  ['server', 'R', 'alloc = { bytes_per_request = 10 }', { route: 'R', count: 1, alloc: { bytes_per_request: 10.5 } }],
  ['mutexes', 'm', 'timing = { wait_avg = "1 ns" }', { label: 'm', count: 1, wait_avg: '2 ns' }],
  ['rw_locks', 'l', 'count = { max = 3 }', { label: 'l', read_count: 2, write_count: 2 }],
  ['channels', 'c', 'sent_count = { min = 2 }', { label: 'c', sent_count: 1 }],
  [
    'io',
    's*',
    'flow = { bytes_per_sec = "1 KB" }',
    { label: 's', read: { count: 1, bytes_per_sec: '12.4 B' }, write: { count: 0 } },
  ],
  ['threads', 't', 'alloc = { total = "1 B" }', { name: 't', alloc_bytes: '2 B' }],
])('a budget on %s breaks', (resource, match, limit, row) => {
  expect(judged(rule(match, limit, resource), { [resource]: listing([row]) }).verdict.budgetsBroken).toBe(1);
});

test.each([
  ['truncation may hide the entry', rule('gone'), allocations({ f: 1 }, { total_count: 5 }), 'truncated'],
  [
    'the report counts allocations',
    rule('f', 'alloc = { avg = "1 B" }'),
    allocations([fn('f', '9')], { profiling_mode: 'alloc-count' }),
    'counts allocations',
  ],
  ['the percentile is missing', rule('f', 'alloc = { "p99.9" = "1 B" }'), allocations({ f: 9 }), '`p99.9`'],
  ['the family is missing', rule('f', 'timing = { avg = "1 ns" }'), allocations({ f: 9 }), 'no functions.timing'],
])('there is a note instead of a breach when %s', (_, policy, report, note) => {
  const judgement = judged(policy, report);
  expect([judgement.verdict.budgetsBroken, judgement.budgets.notes]).toEqual([0, [expect.stringContaining(note)]]);
  expect(verdictText(judgement)).not.toBe('No regressions');
});

test('a rule that could not be checked does not make the run judged', () => {
  expect(judged(rule('gone'), allocations({ f: 1 }, { total_count: 5 })).verdict.judged).toBe(false);
});

test('a rounded value beside its limit is judged as written, with a note', () => {
  const { verdict, budgets } = judged(rule('f', 'alloc = { avg = "1030 B" }'), allocations([fn('f', '1.0 KB')]));
  expect([verdict.budgetsBroken, budgets.notes]).toEqual([0, [expect.stringContaining('too close to its limit')]]);
});

test('a value that cannot be read fails the run, even for an entry that is ignored', () => {
  expect(
    passes(
      judged(`[functions]\nignore = ["f"]\n${rule('f', 'alloc = { avg = "1 B" }')}`, allocations([fn('f', 'lots')])),
    ),
  ).toBe(false);
});

test('a count that cannot be read fails a rule that bounds it', () => {
  expect(passes(judged(rule('f', 'calls = { max = 5 }'), allocations([fn('f', '1 B', { calls: 'lots' })])))).toBe(
    false,
  );
});
