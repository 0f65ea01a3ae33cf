import { expect, test } from 'vitest';
import { readActionData } from '../../../server/src/history/import';
import { measurementText, readMeasurement } from '../../../server/src/history/measurement';
import { actionData, actionRuns, type Bench } from '../../support/history';

const bench = (value: unknown, unit: string, name = 'a'): Bench => ({ name, value, unit });
const ONE_RUN = actionData({ 'My Suite': actionRuns('cargo', [[bench(5, 'ns/iter')]]) });

test.each([
  ['catch2', 1.5, 'us', 'benchmarks.timing', { metrics: { avg: 1500 } }],
  ['go', 40, 'ns/op\t      16 B/op\t       1 allocs/op', 'benchmarks.timing', { metrics: { avg: 40 } }],
  ['pytest', 20, 'iter/sec', 'benchmarks.timing', { metrics: { ops_per_sec: 20 } }],
  ['jmh', 2, 'ops/ms', 'benchmarks.timing', { metrics: { ops_per_sec: 2000 } }],
  ['go', 16, 'B/op', 'custom.reading', { metrics: { value: 16 }, unit: 'bytes', worse: undefined }],
  ['go', 2, 'MB/s', 'custom.reading', { unit: 'throughput' }],
  ['customBiggerIsBetter', 80, 'Percent', 'custom.reading', { metrics: { value: 80 }, worse: 'down' }],
  ['customSmallerIsBetter', 3, 'errors/s', 'custom.reading', { unit: 'number', worse: undefined }],
])('%s: %d %s', async (tool, value, unit, section, entry) => {
  const { suites } = await readActionData(actionData({ Suite: actionRuns(tool, [[bench(value, unit)]]) }));
  expect(suites[0]?.measurements[0]?.tables).toMatchObject([{ section, entries: [entry] }]);
});

test('what is stored reads back, and names no author or message', async () => {
  const { suites } = await readActionData(ONE_RUN);
  const [measurement] = suites.flatMap(({ measurements }) => measurements);
  const text = measurement ? measurementText(measurement) : '';
  expect(suites.map(({ benchmark }) => benchmark)).toEqual(['my-suite']);
  expect(readMeasurement(JSON.parse(text))).toEqual(measurement);
  expect(text).not.toMatch(/author|message/i);
  expect(() => readMeasurement({ ...JSON.parse(text), version: 2 })).toThrow('update Hotpath Lens');
  expect(() => readMeasurement(JSON.parse(text.replace('"avg":5', '"avg":"5"')))).toThrow('`tables.0.entries`');
});

test.each([
  ['a semicolon and CRLF', `${ONE_RUN};\n`.replaceAll('\n', '\r\n')],
  ['the JSON alone', ONE_RUN.replace(/^.*?=/, '')],
])('it reads %s', async (_, text) => {
  expect(await readActionData(text)).toEqual(await readActionData(ONE_RUN));
});

test.each([
  ['code before the data', `globalThis.ran = true; ${ONE_RUN}`],
  ['code after the data', `${ONE_RUN}; globalThis.ran = true`],
  ['code in the data', 'window.BENCHMARK_DATA = {"entries": (globalThis.ran = true)}'],
  ['a file that is cut short', ONE_RUN.slice(0, -20)],
  ['no runs', actionData({ Suite: [] })],
])('it refuses %s', async (_, text) => {
  await expect(readActionData(text)).rejects.toThrow();
  expect('ran' in globalThis).toBe(false);
});

test('unusable runs and values are counted, repeats are joined, and a link must be one to the web', async () => {
  const [first, second] = actionRuns('cargo', [[1, 9, 2, null].map((value) => bench(value, 'ns')), [bench(1, 'ns')]]);
  const runs = [
    { ...first, commit: { ...first?.commit, url: 'javascript:alert(1)' } },
    { ...second, commit: { id: '../../x' } },
  ];
  const { suites, notices } = await readActionData(actionData({ '../Suite': runs }));
  expect(suites).toMatchObject([
    { benchmark: 'suite', measurements: [{ url: undefined, tables: [{ entries: [{ metrics: { avg: 2 } }] }] }] },
  ]);
  expect(notices.map(({ code }) => code)).toEqual(['runs-left-out', 'values-left-out', 'repeated-names']);
});

test('suites that share a benchmark keep equal names apart', async () => {
  const runsOf = (...names: string[]) => actionRuns('cargo', [names.map((name) => bench(1, 'ns', name))]);
  const { suites } = await readActionData(actionData({ Linux: runsOf('a', 'b'), Mac: runsOf('a') }), 'all');
  const entries = suites.flatMap(({ measurements }) => measurements[0]?.tables[0]?.entries ?? []);
  expect(entries.map(({ key }) => key)).toEqual(['Linux/a', 'b', 'Mac/a']);
});
