import { describe, expect, it } from 'vitest';
import { metricValue } from '../../../../server/src/results/metric-value';
import { entryOf, readRun, toolFixture } from '../../../support/result-files';
import { oha } from '../../../support/tool-results';

describe('oha', () => {
  it('converts seconds, and is not taken for k6', async () => {
    const run = await readRun(
      oha({ metrics: { latency_ms: { p95: 4 } }, rps: { mean: 1777, percentiles: { p95: 3000 } } }),
    );
    expect(entryOf(run, 'load.timing')).toEqual({
      key: 'all',
      identities: ['result'],
      count: 1000,
      metrics: { avg: 2e6, max: 5e7, p50: 1e6, p95: 4e6, p99: 1e7 },
    });
  });

  it('says when a value cannot be read', async () => {
    const run = await readRun(oha({ latencyPercentiles: { p95: null } }));
    expect(entryOf(run, 'load.timing')?.unreadable).toEqual(['p95']);
    expect(run.notes).toEqual(['load.timing: the file has no plain number for `p95` of `all`.']);
  });

  it('counts error statuses as failures, but not the deadline', async () => {
    const run = await readRun(
      oha({
        statusCodeDistribution: { 200: 700, 500: 200 },
        errorDistribution: { 'aborted due to deadline': 20, timeout: 100 },
      }),
    );
    expect(entryOf(run, 'load.flow')?.metrics).toEqual({ requests_per_sec: 70, error_percent: 30 });
  });

  it.each([
    {
      statusCodeDistribution: {},
      errorDistribution: { 'Connection refused': 900_000 },
      latencyPercentiles: { p95: null },
    },
    { statusCodeDistribution: { 502: 900_000 } },
  ])('never lets a dead server look fast: %j', async (fields) => {
    expect(await readRun(oha(fields))).toMatchObject({
      tables: [{ section: 'load.flow', entries: [{ metrics: { requests_per_sec: 0, error_percent: 100 } }] }],
      problems: [{ key: 'all', resource: 'load' }],
    });
  });

  it('reports a server that never answered before the deadline', async () => {
    const run = await readRun(
      oha({ statusCodeDistribution: {}, errorDistribution: { 'aborted due to deadline': 50 } }),
    );
    expect(run).toMatchObject({ tables: [], problems: [{ key: 'all' }] });
  });
});

describe('wrk2', () => {
  const text = toolFixture('wrk2.txt');

  it('reads the corrected table, in all its units', async () => {
    const entry = entryOf(await readRun(text), 'load.timing');
    const expected = {
      avg: 4.251e6,
      max: 1.2e9,
      p50: 0.9e6,
      p95: 9.007e6,
      'p97.5': 15.007e6,
      p99: 40e6,
      'p99.9': 1.1e9,
    };
    for (const [metric, value] of Object.entries(expected))
      expect(entry && metricValue(entry, metric), metric).toBeCloseTo(value);
  });

  it('counts bad statuses and socket errors, but not timeouts', async () => {
    expect(entryOf(await readRun(text), 'load.flow')?.metrics).toEqual({
      requests_per_sec: 90,
      error_percent: 25,
    });
    const healthy = text.replace(/ +(Socket|Non-2xx).*\n/g, '');
    expect(entryOf(await readRun(healthy), 'load.flow')?.metrics).toEqual({ requests_per_sec: 100, error_percent: 0 });
  });

  it.each([text.replaceAll(' ', '\u00a0'), text.replace(/^.+$/gm, '\x1b[1m$&\x1b[0m'), text.replaceAll('\n', '\r')])(
    'reads output copied from a terminal or a web page (%#)',
    async (copied) => {
      expect(await readRun(copied)).toEqual(await readRun(text));
    },
  );

  it('warns of timeouts only where idle connections do not explain them', async () => {
    expect((await readRun(text)).warnings).toMatchObject([{ code: 'timeouts' }]);
    const idle = await readRun(text.replace('10 connections', '1000 connections'));
    expect([idle.warnings, idle.notes]).toEqual([
      [],
      expect.arrayContaining([expect.stringMatching(/idle connection/)]),
    ]);
  });

  it('counts a late response of plain wrk once, and drops the latencies that it hides', async () => {
    const run = await readRun(toolFixture('wrk-some-late.txt'));
    expect(entryOf(run, 'load.flow')?.metrics.error_percent).toBe(20);
    expect(Object.keys(entryOf(run, 'load.timing')?.metrics ?? {})).toEqual(['avg', 'p50', 'p75']);
    expect(run.warnings).toMatchObject([{ code: 'timeouts', message: expect.stringContaining('12 of 60') }]);
  });

  it('has no latency when every response of plain wrk was late', async () => {
    const run = await readRun(toolFixture('wrk-all-late.txt'));
    expect([entryOf(run, 'load.timing'), entryOf(run, 'load.flow')?.metrics.error_percent]).toEqual([undefined, 100]);
    expect(run.problems[0]?.message).toMatch(/--timeout/);
  });

  it('says how to get percentiles', async () => {
    const run = await readRun(text.replace(/ {2}Latency Distribution.*-\n/s, '').replace('timeout 50', 'timeout 0'));
    expect(entryOf(run, 'load.timing')?.metrics).toEqual({ avg: 4.25e6, max: 1.2e9 });
    expect(run.notes).toContainEqual(expect.stringMatching(/--latency/));
  });

  it.each([
    text.replace('responses: 100', 'responses: 1000'),
    text.replace('1000 requests', '0 requests').replace(/ +Non-2xx.*\n/, ''),
    'unable to connect to 127.0.0.1:8080 Connection refused\n',
  ])('never lets a dead server look fast (%#)', async (dead) => {
    const run = await readRun(dead);
    expect([entryOf(run, 'load.timing'), run.problems.length]).toEqual([undefined, 1]);
  });

  it('refuses output that is cut off or doubled', async () => {
    await expect(readRun(text.slice(0, 600))).rejects.toThrow(/cut off/);
    await expect(readRun(text.slice(0, text.indexOf('100.00\nTransfer') + 2))).rejects.toThrow(/cut off/);
    await expect(readRun(text + text)).rejects.toThrow(/several wrk2 runs/);
  });
});
