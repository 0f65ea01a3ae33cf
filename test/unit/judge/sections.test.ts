import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { messagesOf } from '../../../server/src/common/notice';
import { passes } from '../../../server/src/judge/judge';
import { SECTIONS } from '../../../server/src/policy/catalogue';
import { verdictText } from '../../../server/src/render/summary';
import { measures } from '../../../server/src/tools/registry';
import { allocations, fn, judged, listing, outcomes, problemsOf } from '../../support/judging';

const ALLOC = '[functions.alloc]\n';
const timing = { functions_timing: listing([fn('f', '100 ns')]) };
const icount = (meta: object = {}, section: object = {}) => ({
  ...allocations({ f: 1 }),
  meta: { rustc: '1.95.0', os: 'linux-x86_64', run: 'merged', ...meta },
  functions_icount: listing([fn('f', '100')], { percentiles: [], tool: 'callgrind-3.26.0', ...section }),
});

describe('which sections are compared', () => {
  test('one that the policy does not name is absent everywhere', () => {
    const both = { ...allocations({ f: 1 }), ...timing };
    const { sections, skipped, incomplete } = judged(ALLOC, both, both);
    expect([sections.map(({ rules }) => rules.spec.id), skipped, incomplete]).toEqual([['functions.alloc'], [], []]);
  });

  test('one in a single report has no added rows, and makes the verdict incomplete', () => {
    const judgement = judged(`${ALLOC}[functions.timing]\njudged = true`, timing, {
      ...timing,
      ...allocations({ f: 1 }),
    });
    expect(judgement.sections).toHaveLength(1);
    expect(judgement.incomplete).toEqual([
      'functions.alloc was not compared: the baseline did not measure it; build with the `hotpath-alloc` feature.',
    ]);
    expect([verdictText(judgement), passes(judgement)]).toEqual(['Passed with 2 warnings', true]);
  });

  test('with a baseline, having compared no judged section is a problem', () => {
    const judgement = judged(`${ALLOC}[functions.timing]`, timing, timing);
    expect(problemsOf(judgement)).toEqual([expect.stringMatching(/^No judged section was compared.*`hotpath-alloc`/)]);
    expect([passes(judgement), passes(judgement, { check: true })]).toEqual([false, false]);
  });

  test.each([
    ['profiling modes differ', allocations([fn('f', '1')], { profiling_mode: 'alloc-count' })],
    ['percentile sets differ', allocations({ f: 1 }, { percentiles: [95, 99] })],
    ['environment mismatch (counting', allocations({ f: 1 }, { description: 'Cumulative allocation bytes.' })],
  ])('the whole section is skipped when %s', (why, head) => {
    const judgement = judged(ALLOC, allocations({ f: 1 }, { description: 'Exclusive allocation bytes.' }), head);
    expect([judgement.sections, judgement.skipped, passes(judgement)]).toEqual([
      [],
      [expect.stringContaining(why)],
      false,
    ]);
  });

  test.each([
    [icount(), icount({}, { tool: 'callgrind-3.19.0' })],
    [icount(), icount({ rustc: '1.96.0' })],
    [icount(), icount({ os: 'linux-aarch64' })],
    [icount({}, { tool: undefined }), icount({}, { tool: undefined })],
  ])('instruction counts need one environment, case %#', (base, head) => {
    expect(judged(`${ALLOC}[functions.icount]`, base, head).skipped).toEqual([
      expect.stringMatching(/^functions_icount: environment mismatch \(/),
    ]);
  });

  test('a metric that the reports lack is dropped with a note, and a section left with none does not pass', () => {
    const [base, head] = [allocations({ f: 1 }), allocations({ f: 1 })];
    const some = judged(`${ALLOC}metrics = ["avg", "p99"]`, base, head);
    expect([some.sections[0]?.metrics, messagesOf(some.warnings), passes(some)]).toEqual([
      ['avg'],
      [expect.stringContaining('lack `p99`')],
      true,
    ]);
    expect(passes(judged(`${ALLOC}metrics = ["p99"]`, base, head))).toBe(false);
  });

  test('sides with no entry in common are incomplete', () => {
    expect(judged(ALLOC, allocations({ a: 1 }), allocations({ b: 1 })).incomplete).toEqual([
      expect.stringContaining('no entry in common'),
    ]);
  });

  test('an entry that truncation may hide gets no row, and the verdict says so', () => {
    const cut = { total_count: 9 };
    const judgement = judged(ALLOC, allocations({ f: 1, z: 1, gone: 1 }, cut), allocations({ f: 1, y: 1, x: 1 }, cut));
    expect(judgement.sections[0]).toMatchObject({
      omittedFromBase: ['x', 'y'],
      omittedFromHead: ['gone', 'z'],
      counts: { added: 0, removed: 0 },
    });
    expect(judgement.incomplete).toEqual([expect.stringContaining('4 functions went unjudged')]);
    expect(outcomes(judged(ALLOC, allocations({ f: 1, gone: 1 }, cut), allocations({ f: 1 }))).gone).toBe('removed');
  });

  test('threads are compared only when named, with equal names summed', () => {
    const threads = (worker: number) => ({
      threads: listing([
        { name: 'worker', alloc_bytes: '100 B' },
        { name: 'worker', alloc_bytes: `${worker} B` },
        { name: 'worker' },
        { name: 'other', alloc_bytes: `${worker} B` },
      ]),
    });
    const [row, ...rest] =
      judged('[threads]\nnames = ["worker"]\n[threads.alloc]', threads(100), threads(200)).sections[0]?.rows ?? [];
    expect([row?.pair.head?.count, row?.change, row?.outcome, rest]).toEqual([3, 50, 'regression', []]);
    expect(passes(judged('[threads.alloc]\njudged = true', threads(1), threads(9)))).toBe(false);
  });
});

describe('every resource', () => {
  const io = (read: object) => ({
    label: 'file',
    read: { count: 2, avg: '5 ns', total_ns: 10, errors: 0, ...read },
    flush: { count: 0, avg: '0 ns' },
  });
  const route = { route: 'GET /', count: 1, avg: '5 ns', percent_total: '50.00%' };
  const alloc = (fields: object) => ({ ...route, alloc: { avg: '5 B', percent_total: '50.00%', ...fields } });
  test.each([
    [
      'sql',
      'sql.timing',
      'p95',
      'SELECT ? | GET / | -',
      (n: number) => ({ query: 'SELECT ?', route: 'GET /', count: 1, percentiles: { p95: `${n} ns` } }),
    ],
    [
      'http',
      'http.timing',
      'errors',
      'GET a/b | - | app::get',
      (n: number) => ({ endpoint: 'GET a/b', source: 'app::get', count: 1, errors: n }),
    ],
    ['server', 'server.timing', 'sql_per_request', 'GET /', (n: number) => ({ ...route, sql_per_request: n / 7 })],
    ['server', 'server.timing', 'status_5xx', 'GET /', (n: number) => ({ ...route, status_5xx: n })],
    ['server', 'server.alloc', 'bytes_per_request', 'GET /', (n: number) => alloc({ bytes_per_request: n + 0.5 })],
    ['server', 'server.alloc', 'p95', 'GET /', (n: number) => alloc({ percentiles: { p95: `${n} B` } })],
    [
      'mutexes',
      'mutexes.timing',
      'wait_p99.9',
      'm',
      (n: number) => ({ label: 'm', count: 1, wait_percentiles: { 'p99.9': `${n} ns` } }),
    ],
    [
      'rw_locks',
      'rw_locks.timing',
      'write_acquire_avg',
      'l',
      (n: number) => ({ label: 'l', read_count: 1, write_count: 1, write_acquire_avg: `${n} ns` }),
    ],
    [
      'channels',
      'channels.flow',
      'delay_avg',
      'c',
      (n: number) => ({ label: 'c', sent_count: 1, proc_avg: `${n} ns` }),
    ],
    [
      'channels',
      'channels.flow',
      'sent_per_sec',
      'c',
      (n: number) => ({ label: 'c', sent_count: 1, sent_per_sec: 1000 / n }),
    ],
    ['io', 'io.flow', 'total', 'file | read | -', (n: number) => io({ total_ns: n })],
    ['io', 'io.flow', 'bytes_per_sec', 'file | read | -', (n: number) => io({ bytes_per_sec: `${1000 / n}.4 B` })],
  ])('%s: %s judges %s of `%s` in its worse direction', (field, id, metric, key, row) => {
    const policy = `[${id}]\njudged = true\nmetrics = ["${metric}"]`;
    const report = (n: number) => ({ [field]: listing([row(n)]) });
    expect(outcomes(judged(policy, report(10), report(100)))).toEqual({ [key]: 'regression' });
    expect(outcomes(judged(policy, report(100), report(10)))).toEqual({ [key]: 'improvement' });
  });

  test("a route's allocations have a floor of their own", () => {
    const report = (avg: string) => ({ server: listing([alloc({ avg, percent_total: '0.10%' })]) });
    expect(outcomes(judged('[server.alloc]', report('1 B'), report('9 B')))).toEqual({ 'GET /': 'below_floor' });
  });

  test('all twelve sections of the reports that the profiler wrote are compared', () => {
    const ids = SECTIONS.filter((spec) => measures({ tool: 'hotpath', format: 'hotpath-report' }, spec)).map(
      ({ id }) => id,
    );
    const [base, head] = ['base', 'head'].map((side) =>
      JSON.parse(readFileSync(`examples/orders/hotpath/${side}.json`, 'utf8')),
    );
    const judgement = judged(`[threads]\nnames = ["orders"]\n${ids.map((id) => `[${id}]`).join('\n')}`, base, head);
    expect(ids).toHaveLength(12);
    expect(
      judgement.sections
        .filter(({ rows }) => rows.some(({ change }) => change !== undefined))
        .map(({ rules }) => rules.spec.id),
    ).toEqual(ids);
    expect([judgement.problems, judgement.skipped]).toEqual([[], []]);
    expect(outcomes(judgement, 'functions.icount')['orders::pricing::price_order']).toBe('regression');
  });
});
