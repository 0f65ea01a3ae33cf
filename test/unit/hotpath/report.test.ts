import { expect, test } from 'vitest';
import { isHotpathReport } from '../../../server/src/tools/hotpath/recognise';
import { readHotpathReport } from '../../../server/src/tools/hotpath/report';
import { parseValue, roundingOf } from '../../../server/src/tools/hotpath/values';
import { asRun } from '../../support/result-files';

test.each([
  ['999 ns', 'duration', 999, 0],
  ['1.001 µs', 'duration', 1001, 0],
  ['1.00 ms', 'duration', 1e6, 5000],
  ['1.000000001 s', 'duration', 1_000_000_001, 0],
  ['1075 B', 'bytes', 1075, 0],
  ['1.5 KB', 'bytes', 1536, 51.2],
  ['12.4 B', 'throughput', 12.4, 0],
  ['33.05', 'instructions', 33.05, 0],
  ['33,047,735', 'instructions', 33_047_735, 0],
  ['112.34%', 'percent', 112.34, 0],
  ['-', 'duration', undefined, 0],
  ['N/A', 'bytes', undefined, 0],
  ['1,234 ms', 'duration', Number.NaN, 0],
  ['5', 'duration', Number.NaN, 0],
  ['1e999 ns', 'duration', Number.NaN, 0],
] as const)('%s as %s is %d, give or take %d', (text, unit, value, rounding) => {
  expect([parseValue(text, unit), roundingOf(text, unit)]).toEqual([value, rounding]);
});

const strings = { name: 'app::f', calls: 2, avg: '1.00 µs', total: '2.00 µs', percent_total: '12.50%' };
const counts = { ...strings, avg: '1000', total: '2000' };

test.each([
  [
    'up to 0.9',
    {
      hotpath_profiling_mode: 'timing',
      output: { 'app::f': { calls: 2, avg: 1000, total: 2000, p95: null, percent_total: 1250 } },
    },
    'functions.timing timing',
  ],
  [
    'up to 0.9, counts',
    {
      hotpath_profiling_mode: 'alloc-count-total',
      output: { 'app::f': { calls: 2, avg: 1000, total: 2000, percent_total: 1250 } },
    },
    'functions.alloc alloc-count',
  ],
  [
    '0.10',
    { hotpath_profiling_mode: 'timing', data: [{ ...strings, avg: '9.99 s', avg_raw: 1000 }] },
    'functions.timing timing',
  ],
  ['0.10 without a mode', { data: [{ ...strings, avg: '1000 B', total: '2000 B' }] }, 'functions.alloc alloc-bytes'],
  ['0.12', { functions_alloc: { hotpath_profiling_mode: 'alloc', data: [counts] } }, 'functions.alloc alloc-count'],
  [
    '0.14, with unknown fields',
    { type: 'hotpath_report', cpu_baseline: {}, gpu: 1, functions_timing: { data: [{ ...strings, colour: 'red' }] } },
    'functions.timing timing',
  ],
])('a report of %s is read', (_, report, kind) => {
  expect(isHotpathReport(report)).toBe(true);
  const { tables, notes } = asRun(readHotpathReport(report));
  expect(tables.map(({ section, mode }) => `${section} ${mode}`)).toEqual([kind]);
  expect(tables[0]?.entries).toMatchObject([
    { key: 'app::f', count: 2, share: 12.5, metrics: { avg: 1000, total: 2000 } },
  ]);
  expect(notes.join()).toContain('does not say how many rows');
});

test.each([[{ data: [1, 2] }], [{ server: { port: 80 } }], [{ output: {} }], [[]]])('%j is not a report', (json) => {
  expect(isHotpathReport(json)).toBe(false);
});

test.each([
  [{ type: 'hotpath_report' }, 'no section that can be judged'],
  [{ functions_timing: { data: [{ calls: 1 }] } }, 'row 1 of `functions_timing` has no `name`'],
  [{ type: 'hotpath_report', sql: { data: 'none' } }, '`sql` has no list of rows'],
])('%j is refused with its cause', (report, cause) => expect(() => readHotpathReport(report)).toThrow(cause));

test("a row is read whole, whatever fields the table's first row has", () => {
  const data = [
    { name: 'a', id: 1, avg: '1 ns' },
    { name: 'b', p95: '3 ns', avg: '2 ns' },
    { name: 'c', id: 3, avg: '-' },
    { avg: '1.50 µs', name: 'd', id: 4 },
  ];
  const [table] = readHotpathReport({ functions_timing: { data } }).tables;
  expect(table?.entries.map(({ metrics, rounding, blank }) => ({ metrics, rounding, blank }))).toEqual([
    { metrics: { avg: 1 } },
    { metrics: { avg: 2, p95: 3 } },
    { metrics: {}, blank: ['avg'] },
    { metrics: { avg: 1500 }, rounding: { avg: 5 } },
  ]);
});

test('an old site gets its location from `source`', () => {
  const [table] = readHotpathReport({ mutexes: { data: [{ label: 'm', source: 'src/a.rs:7' }] } }).tables;
  expect(table?.entries[0]?.location).toMatchObject({ file: 'src/a.rs', line: 7 });
});
