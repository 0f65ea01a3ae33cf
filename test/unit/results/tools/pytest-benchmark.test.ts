import { describe, expect, it } from 'vitest';
import { metricValue } from '../../../../server/src/results/metric-value';
import { entryOf, readRun } from '../../../support/result-files';
import { pytest, pytestCase } from '../../../support/tool-results';

const KEY = 'tests/test_sort.py::TestSort::test_words[a::b[0]]';
const entryWith = async (stats: Record<string, unknown>) =>
  entryOf(await readRun(pytest([pytestCase(KEY, stats)])), 'benchmarks.timing', KEY);

describe('pytest-benchmark', () => {
  it('converts seconds, and derives the rate that old files lack', async () => {
    expect(await entryWith({})).toMatchObject({
      metrics: { avg: 2e6, p50: 2e6, ops_per_sec: 500 },
      parameters: 'a::b[0]',
      origin: { kind: 'python', nodeId: KEY },
    });
  });

  it('derives 95% Student-t bounds', async () => {
    // t is 2.262157 for nine degrees of freedom.
    const [low, high] = (await entryWith({ rounds: 10, data: undefined }))?.bounds?.avg ?? [];
    expect(low).toBeCloseTo(2e6 - 2_262_157 / Math.sqrt(10), 0);
    expect(high).toBeCloseTo(2e6 + 2_262_157 / Math.sqrt(10), 0);
  });

  it('does not take the deviation of one round for certainty', async () => {
    expect(await entryWith({ rounds: 1, stddev: 0, data: [0.002] })).toMatchObject({ count: 1, bounds: undefined });
  });

  it.each([undefined, [0.001], [0.001, 0.002, 'trimmed']])('gives no tail from the samples %j', async (data) => {
    const entry = await entryWith({ data });
    expect([entry?.metrics.avg, entry && metricValue(entry, 'p95')]).toEqual([2e6, undefined]);
  });

  it('answers percentiles of many samples from a table', async () => {
    const entry = await entryWith({ rounds: 10_001, data: Array.from({ length: 10_001 }, (_, index) => index * 1e-9) });
    expect(entry?.distributions?.['']?.rule).toBe('table');
    expect(entry?.metrics['p99.9']).toBeCloseTo(9990);
    expect(entry && metricValue(entry, 'p97')).toBeCloseTo(9700);
  });

  it('reads bare NaN and Infinity, but not the same words in a name', async () => {
    const text = JSON.stringify(pytest([pytestCase('t.py::test[: NaN,]', {}, { params: '?' })])).replace(
      '"?"',
      '[NaN, -Infinity]',
    );
    expect((await readRun(text)).tables[0]?.entries[0]?.key).toBe('t.py::test[: NaN,]');
  });

  it('keeps neither the host name nor the kernel version', async () => {
    const run = await readRun(pytest([pytestCase(KEY)]));
    expect(run.conditions).toEqual({ cpu: 'Example CPU', cores: 4, os: 'Linux', runtime: 'CPython 3.12.1' });
    expect(JSON.stringify(run)).not.toContain('build-host');
  });

  it('refuses a run in which every benchmark raised', async () => {
    await expect(readRun(pytest([]))).rejects.toThrow(/holds no case/);
  });
});
