import { describe, expect, it } from 'vitest';
import { percentileOf } from '../../../../server/src/results/metric-value';
import { Samples } from '../../../../server/src/tools/k6/samples';
import { entryOf, jsonLines, keysOf, readRun } from '../../../support/result-files';
import { K6_TREND, k6Export, k6MachineSummary, k6Records, k6Summary } from '../../../support/tool-results';

const ZEROS = { avg: 0, min: 0, med: 0, max: 0, 'p(90)': 0, 'p(95)': 0 };

describe("k6's summaries", () => {
  it.each([
    ['export', k6Export({ http_req_failed: { passes: 100, fails: 300, value: 0.25 } })],
    ['handleSummary', k6Summary()],
    ['machine-readable', k6MachineSummary()],
  ])('count `passes` as failed requests, and only good ones in the rate: %s', async (_, summary) => {
    const run = await readRun(summary);
    expect(entryOf(run, 'load.flow')).toMatchObject({
      count: 400,
      metrics: { error_percent: 25, requests_per_sec: 30 },
    });
    expect(entryOf(run, 'load.timing')?.metrics).toEqual({ avg: 10e6, max: 90e6, p50: 8e6, p90: 20e6, p95: 30e6 });
    expect(run.notes).toEqual([
      expect.stringMatching(/^25% of the requests failed/),
      expect.stringMatching(/no p99.*summaryTrendStats/),
    ]);
  });

  it('read the opposite meanings of a threshold in two shapes', async () => {
    const exported = k6Export({ http_req_duration: { ...K6_TREND, thresholds: { 'avg<1': true, 'avg<99': false } } });
    const handled = k6Summary({
      http_req_duration: { values: K6_TREND, thresholds: { 'avg<1': { ok: false }, 'avg<99': { ok: true } } },
    });
    for (const summary of [exported, handled]) {
      const crossed = (await readRun(summary)).notes.filter((note) => note.includes('crossed'));
      expect(crossed).toEqual(["k6's own threshold `avg<1` on `http_req_duration` was crossed."]);
    }
  });

  it('never let a dead server look fast', async () => {
    const run = await readRun(k6Export({ http_req_duration: ZEROS, http_req_failed: { passes: 400, fails: 0 } }));
    expect(run.tables).toMatchObject([
      { section: 'load.flow', entries: [{ metrics: { requests_per_sec: 0, error_percent: 100 } }] },
    ]);
    expect(run.problems).toMatchObject([{ key: 'all', resource: 'load' }]);
  });

  it('take a metric without samples as not measured', async () => {
    const run = await readRun(
      k6Export({ 'http_req_duration{name:never}': ZEROS, checks: { passes: 0, fails: 0, value: 0 } }),
    );
    expect(keysOf(run, 'load.timing')).toEqual(['all']);
    expect(run.problems).toMatchObject([{ key: 'name:never', resource: 'load' }]);
    expect(entryOf(run, 'load.flow')?.metrics).not.toHaveProperty('failed_check_percent');
  });

  it('read failed checks and dropped iterations', async () => {
    const flow = async (summary: unknown) => entryOf(await readRun(summary), 'load.flow')?.metrics;
    const troubled = k6Export({ checks: { passes: 3, fails: 1 }, dropped_iterations: { count: 7, rate: 1 } });
    expect(await flow(troubled)).toMatchObject({ failed_check_percent: 25, dropped_iterations: 7 });
    expect(await flow(k6Export())).toMatchObject({ dropped_iterations: 0 });
    expect(await flow(k6MachineSummary())).toMatchObject({ failed_check_percent: 10 });
  });

  it('key sub-metrics by selector and custom trends by name', async () => {
    const run = await readRun(
      k6Export({
        'http_req_duration{group:::a{b}}': K6_TREND,
        queue: { ...K6_TREND, count: 9 },
        http_req_blocked: K6_TREND,
        vus: { value: 1, min: 1, max: 1 },
      }),
    );
    expect(keysOf(run, 'load.timing')).toEqual(['all', 'group:::a{b}', 'queue']);
    expect(entryOf(run, 'load.timing', 'queue')).toMatchObject({ count: 9, origin: { kind: 'k6', metric: 'queue' } });
    expect(run.notes).toContainEqual(expect.stringMatching(/^Read as milliseconds.*`queue`/));
  });

  it('leave out a trend that is not a time', async () => {
    const run = await readRun(k6Summary({ rows: { type: 'trend', contains: 'default', values: K6_TREND } }));
    expect(keysOf(run, 'load.timing')).toEqual(['all']);
    expect(run.notes).toContainEqual(expect.stringMatching(/^Left out.*`rows`/));
  });

  it('read a test without HTTP', async () => {
    const run = await readRun({ metrics: { grpc_req_duration: { contains: 'time', values: K6_TREND } } });
    expect([keysOf(run, 'load.timing'), run.problems]).toEqual([['grpc_req_duration'], []]);
  });

  it('keep no setup data and no script', async () => {
    for (const summary of [{ ...k6Export(), setup_data: { token: 'hunter2' } }, k6MachineSummary()]) {
      expect(JSON.stringify(await readRun(summary))).not.toContain('hunter2');
    }
  });
});

describe("k6's points", () => {
  const requests = [
    { ms: 1000, tags: { name: 'login', group: '::a' } },
    { ms: 20, tags: { name: 'login', group: '' }, failed: true },
    { ms: 30, tags: { name: 'http://shop.test/items/7', group: '::a' } },
    { ms: 40, tags: { name: 'http://shop.test/items/8', group: '' } },
  ];
  const text = jsonLines(k6Records(requests, [{ name: 'http_req_duration{group:::a}', tags: { group: '::a' } }]));

  it('are summed up as k6 does it', async () => {
    const run = await readRun(text);
    expect(entryOf(run, 'load.timing')).toMatchObject({
      count: 4,
      metrics: { avg: 272.5e6, p50: 35e6, p99: expect.closeTo(971.2e6) },
    });
    expect(entryOf(run, 'load.flow')?.metrics).toEqual({ requests_per_sec: 0.75, error_percent: 25 });
  });

  it('are split by declared sub-metrics and by names, but not by URLs', async () => {
    const run = await readRun(text);
    expect(keysOf(run, 'load.timing')).toEqual(['all', 'group:::a', 'name:login']);
    expect(entryOf(run, 'load.timing', 'group:::a')?.metrics.avg).toBe(515e6);
    expect(entryOf(run, 'load.flow', 'name:login')?.metrics.error_percent).toBe(50);
    expect(JSON.stringify(run)).not.toContain('shop.test');
  });

  it('are not split by names that are ids', async () => {
    const run = await readRun(
      jsonLines(k6Records(Array.from({ length: 300 }, (_, id) => ({ ms: 1, tags: { name: `item ${id}` } })))),
    );
    expect([keysOf(run, 'load.timing'), run.notes]).toEqual([['all'], [expect.stringMatching(/more than 200/)]]);
  });

  it('report a cut-off end and a damaged line', async () => {
    expect((await readRun(text.slice(0, -20))).problems).toMatchObject([
      { message: expect.stringMatching(/^result.json: it is cut off/) },
    ]);
    const damaged = text.replace('\n', '\nrunning (1s)\n');
    expect((await readRun(damaged)).problems).toMatchObject([
      { message: expect.stringMatching(/line 2 cannot be read/) },
    ]);
  });

  it('refuse two runs in one file', async () => {
    await expect(readRun(text + text)).rejects.toThrow(/several k6 runs/);
  });

  it('report a run without requests', async () => {
    expect(await readRun(jsonLines(k6Records([])))).toMatchObject({ tables: [], problems: [{ key: 'all' }] });
  });

  it('stay within the stated error once there are too many to keep', () => {
    const [exact, counted] = [1e6, 100].map((left) => {
      const samples = new Samples({ left });
      for (let index = 0; index < 5000; index += 1) samples.add(((index * 7919) % 5000) ** 2 / 1000);
      return samples.trend();
    });
    expect([exact?.error, counted?.stats]).toEqual([undefined, exact?.stats]);
    for (const percentile of [0, 1, 50, 95, 99.9, 100]) {
      const [truth = Number.NaN, estimate = Number.NaN] = [exact, counted].map(
        (trend) => trend?.distribution && percentileOf(trend.distribution, percentile),
      );
      expect(Math.abs(estimate - truth)).toBeLessThanOrEqual(truth * (counted?.error ?? 0));
    }
  });
});
