import { describe, expect, it } from 'vitest';
import { metricValue } from '../../../../server/src/results/metric-value';
import { entryOf, keysOf, readFolderRun, readRun } from '../../../support/result-files';
import { dotnet, dotnetCase } from '../../../support/tool-results';

const KEY = 'Shop.Carts.Add';
const read = (...cases: Record<string, unknown>[]) => readRun(dotnet(cases));
const inJob = (job: string) =>
  dotnetCase('Add', 100, { DisplayInfo: `Carts.Add: ${job} [size=1]`, Parameters: 'size=1' });

describe('BenchmarkDotNet', () => {
  it("gives the tool's own bounds, a rate, and the source", async () => {
    const run = await read(dotnetCase('Add', 100, { Type: 'Carts<Int32>' }));
    const entry = entryOf(run, 'benchmarks.timing', KEY);
    expect(entry).toMatchObject({
      count: 3,
      metrics: { avg: 100, min: 99, max: 101, ops_per_sec: 1e7 },
      bounds: { avg: [98, 102], ops_per_sec: [1e9 / 102, 1e9 / 98] },
      origin: { kind: 'csharp', namespace: 'Shop', type: 'Carts', method: 'Add' },
    });
    expect(entry && metricValue(entry, 'p99')).toBeCloseTo(100.98);
    expect(entryOf(run, 'benchmarks.alloc', KEY)?.metrics).toEqual({ avg: 64 });
  });

  it('adds the job only where a name has several, and never its random letters', async () => {
    const run = await read(inJob('Job-QWERTY(Server=True)'), inJob('Short(IterationCount=3)'), dotnetCase('Clear'));
    expect(keysOf(run, 'benchmarks.timing')).toEqual([
      `${KEY} [Server=True]`,
      `${KEY} [Short(IterationCount=3)]`,
      'Shop.Carts.Clear',
    ]);
    expect(run.tables[0]?.entries[0]?.parameters).toBe('size=1 Server=True');
  });

  it('keeps methods of one name in different classes apart', async () => {
    const run = await read(dotnetCase('Add'), dotnetCase('Add', 5, { FullName: 'Shop.Lists.Add' }));
    expect(keysOf(run, 'benchmarks.timing')).toEqual([KEY, 'Shop.Lists.Add']);
  });

  it('lets neither of two cases with one identity win', async () => {
    const run = await read(dotnetCase('Add'), dotnetCase('Add'));
    expect(run).toMatchObject({
      tables: [],
      problems: [{ key: KEY, resource: 'benchmarks', message: expect.stringMatching(/2 times/) }],
    });
  });

  it('reports a failed case, whose memory is not 0', async () => {
    const run = await read(
      dotnetCase('Add', 0, { Statistics: null, Memory: { TotalOperations: 0, BytesAllocatedPerOperation: 0 } }),
    );
    expect(run).toMatchObject({ tables: [], problems: [{ key: KEY, resource: 'benchmarks' }] });
  });

  it.each(['""', 'NaN'])('has no bounds where they are %s', async (written) => {
    const text = JSON.stringify(
      dotnet([dotnetCase('Add', 100, {}, { ConfidenceInterval: { Lower: '?', Upper: '?' } })]),
    );
    const entry = entryOf(await readRun(text.replaceAll('"?"', written)), 'benchmarks.timing', KEY);
    expect([entry?.metrics.avg, entry?.bounds]).toEqual([100, undefined]);
  });

  it('stops a negative lower bound at zero', async () => {
    const run = await read(dotnetCase('Add', 100, {}, { ConfidenceInterval: { Lower: -20, Upper: 220 } }));
    expect(entryOf(run, 'benchmarks.timing', KEY)?.bounds).toEqual({ avg: [0, 220] });
  });

  it('accepts a mean of zero, which has no rate', async () => {
    const metrics = entryOf(await read(dotnetCase('Add', 0)), 'benchmarks.timing', KEY)?.metrics;
    expect([metrics?.avg, metrics?.ops_per_sec]).toEqual([0, undefined]);
  });

  it.each([
    [{ Memory: undefined }, undefined],
    [{ Memory: { TotalOperations: 8, BytesAllocatedPerOperation: null } }, undefined],
    [{ Memory: { TotalOperations: 8, BytesAllocatedPerOperation: 0 } }, 0],
    [{ Memory: { TotalOperations: 8 }, Metrics: [{ Value: 24, Descriptor: { Id: 'Allocated Memory' } }] }, 24],
  ])('reads the allocation of %j', async (fields, bytes) => {
    expect(entryOf(await read(dotnetCase('Add', 100, fields)), 'benchmarks.alloc', KEY)?.metrics.avg).toBe(bytes);
  });

  it('builds the name of a very old case, even without a namespace', async () => {
    const old = dotnetCase('Add', 100, {
      FullName: undefined,
      DisplayInfo: undefined,
      Namespace: null,
      Parameters: 'rate=1,5',
    });
    const run = await readRun(dotnet([old], { ProcessorName: { Value: 'Old CPU' } }));
    expect([keysOf(run, 'benchmarks.timing'), run.conditions.cpu]).toEqual([['Carts.Add(rate=1,5)'], 'Old CPU']);
  });

  it('reads a merged file and its parts once', async () => {
    const [add, clear] = [dotnetCase('Add'), dotnetCase('Clear', 70)];
    const parts = { 'a.json': dotnet([add], {}, 'A'), 'b.json': dotnet([clear], {}, 'B') };
    const run = await readFolderRun({ ...parts, 'results.json': dotnet([add, clear], {}, 'Joined') });
    expect([keysOf(run, 'benchmarks.timing'), run.problems]).toEqual([[KEY, 'Shop.Carts.Clear'], []]);
  });

  it('reads full and brief copies of a run once, but not a stale run', async () => {
    const full = dotnet([dotnetCase('Add')]);
    expect(await readFolderRun({ 'brief.json': full, 'full.json': full })).toMatchObject({
      problems: [],
      tables: [{ entries: [{ key: KEY }] }, {}],
    });
    const stale = await readFolderRun({
      'brief.json': dotnet([dotnetCase('Add', 90)], {}, 'older'),
      'full.json': full,
    });
    expect(stale.problems[0]?.message).toMatch(/several files \(`brief.json`, `full.json`\)/);
  });

  it('lets one debug file taint the run', async () => {
    const debug = dotnet([dotnetCase('Clear')], { Configuration: 'DEBUG', HasAttachedDebugger: true });
    const run = await readFolderRun({
      'a.json': dotnet([dotnetCase('Add')], { HasAttachedDebugger: false }),
      'b.json': debug,
    });
    expect(run.conditions).toMatchObject({ build: 'debug', debugger: true });
  });

  it.each([
    ['Windows 11 (10.0.26100.6584/24H2)', 'Windows 11'],
    ['Linux Ubuntu 24.04.2 LTS (Noble Numbat)', 'Ubuntu 24.04'],
    ['Ubuntu 24.04 LTS (Noble Numbat)', 'Ubuntu 24.04'],
    ['macOS Sonoma 14.5 (23F79) [Darwin 23.5.0]', 'macOS Sonoma 14'],
  ])('leaves patches and clock speeds out of %s', async (OsVersion, os) => {
    const run = await readRun(dotnet([dotnetCase('Add')], { OsVersion, ProcessorName: 'Example 7763 2.44GHz' }));
    expect(run.conditions).toMatchObject({ os, cpu: 'Example 7763' });
  });
});
