import { mkdir, mkdtemp, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readResultPath } from '../../../../server/src/workspace/read-path';
import { asRun, jsonLines, keysOf, readFolderRun, toolFixture } from '../../../support/result-files';
import { criterionFiles, dotnet, dotnetCase, K6_TREND, k6Export, k6Records, oha } from '../../../support/tool-results';

const row = { name: 'app::main', calls: 1, avg: '1 ms', total: '1 ms', percent_total: '100.00%' };
const REPORT = { type: 'hotpath_report', functions_timing: { data: [row] } };

describe('a folder', () => {
  it('with one hotpath report reads as that report', async () => {
    const run = await readFolderRun({ 'report.json': REPORT, '.run.json': '{', 'output.log': JSON.stringify(REPORT) });
    expect(run).toMatchObject({ tool: 'hotpath', problems: [] });
  });

  it('with two reports asks which', async () => {
    await expect(readFolderRun({ 'a.json': REPORT, 'b.json': REPORT })).rejects.toThrow(
      /^results: .*more than one run \(a.json and b.json\)/,
    );
  });

  it('must not mix tools', async () => {
    await expect(readFolderRun({ 'a.json': oha(), 'b.json': k6Export() })).rejects.toThrow(
      /mixes results of oha \(a.json\) and k6/,
    );
    await expect(readFolderRun({ 'a.json': oha(), ...criterionFiles('p/new', 'p', 9) })).rejects.toThrow(/mixes/);
  });

  it('passes over what is no result', async () => {
    const others = {
      'a.md': '# x',
      'a.csv': 'a,b',
      'a.html': '<html>',
      'a.log': '[1] x',
      notes: '',
      '.cache/b.json': oha(),
      'meta.json': { a: true },
      'README.txt': 'Run 3 times.',
    };
    const run = await readFolderRun({ 'orders.json': oha(), ...others });
    expect(keysOf(run, 'load.flow')).toEqual(['all']);
    expect(run).toMatchObject({ problems: [], notes: ['meta.json is not a result, and was skipped.'] });
  });

  it.each([
    ['other.txt', 'join: 9000 cycles\n'],
    ['nested/stdout', 'join 12\n{"a": 1}\n'],
    ['other.json', { join: 9000 }],
  ])('warns of %s, which holds figures in no known format', async (path, content) => {
    for (const known of [oha(), REPORT]) {
      const { warnings, problems } = await readFolderRun({ 'known.json': known, [path]: content });
      expect([warnings, problems]).toMatchObject([[{ code: 'passed-over', key: path }], []]);
    }
  });

  it('reads a log when there is nothing else', async () => {
    expect((await readFolderRun({ 'wrk.log': toolFixture('wrk2.txt') })).tool).toBe('wrk2');
  });

  it.each(['', '{"summary": {', '{"error":"gone"}', '<html>'])(
    'keeps the other cases beside the broken file %j',
    async (broken) => {
      const run = await readFolderRun({ 'orders.json': oha(), 'search.json': broken });
      expect(keysOf(run, 'load.flow')).toEqual(['orders']);
      expect(run.problems).toEqual([{ key: 'search.json', message: expect.stringMatching(/^search.json: it is/) }]);
    },
  );

  it('reports a file without cases', async () => {
    const run = await readFolderRun({ 'a.json': dotnet([dotnetCase('Add')]), 'b.json': dotnet([]) });
    expect(run.problems[0]?.message).toMatch(/^b.json: it holds no case/);
  });

  it('without results is an error', async () => {
    await expect(readFolderRun({ 'a.md': 'x' })).rejects.toThrow(/^results: the folder holds no results/);
    await expect(readFolderRun({ 'a.json': '' })).rejects.toThrow(/^a.json: it is empty/);
  });

  it('tells load tests, and the parts that they share, apart by file', async () => {
    const test = k6Export({ 'http_req_duration{name:login}': K6_TREND });
    const run = await readFolderRun({ 'smoke.json': test, 'soak.v1.2.json': test });
    expect(keysOf(run, 'load.timing')).toEqual(['smoke', 'name:login [smoke]', 'soak.v1.2', 'name:login [soak.v1.2]']);
  });

  it("does not take another tool's benchmark.json for Criterion's", async () => {
    expect((await readFolderRun({ 'benchmark.json': oha() })).tool).toBe('oha');
  });
});

describe('readResultPath', () => {
  async function onDisk(files: Record<string, unknown>): Promise<string> {
    const root = await mkdtemp(join(tmpdir(), 'results-'));
    onTestFinished(() => rm(root, { recursive: true }));
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), typeof content === 'string' ? content : JSON.stringify(content));
    }
    return root;
  }
  const longStream = () => jsonLines(k6Records(Array.from({ length: 40_000 }, () => ({ ms: 1 }))));

  it('names an absent file by its label', async () => {
    const path = join(await onDisk({}), 'base.json');
    await expect(readResultPath(path, { label: 'perf/base.json' })).rejects.toThrow(
      'perf/base.json: there is no such file or folder.',
    );
  });

  it('survives a link that loops, and reports one that leads nowhere', async () => {
    const root = await onDisk({ 'orders.json': oha() });
    await symlink(root, join(root, 'again'));
    await symlink(join(root, 'gone'), join(root, 'search.json'));
    const run = asRun(await readResultPath(root, { label: 'head/' }));
    expect(keysOf(run, 'load.flow')).toEqual(['orders']);
    expect(run.problems[0]?.message).toBe('head/search.json: there is no such file or folder.');
  });

  it('refuses a folder that is too deep', async () => {
    const root = await onDisk({ [`${'a/'.repeat(17)}x.json`]: oha() });
    await expect(readResultPath(root)).rejects.toThrow(/more than 16 levels/);
  });

  it('points out cases left from an earlier run', async () => {
    const root = await onDisk({
      ...criterionFiles('kept/new', 'kept', 9),
      ...criterionFiles('deleted/new', 'deleted', 9),
    });
    await utimes(join(root, 'deleted/new/estimates.json'), 1e9, 1e9);
    expect(asRun(await readResultPath(root)).notes).toEqual([expect.stringMatching(/earlier run: `deleted`\.$/)]);
  });

  it('reports rising progress up to 1', async () => {
    const fractions: number[] = [];
    await readResultPath(await onDisk({ points: longStream() }), {
      onProgress: (fraction) => fractions.push(fraction),
    });
    expect(fractions.length).toBeGreaterThan(2);
    expect(fractions).toEqual([...new Set(fractions)].sort((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  it('stops when cancelled', async () => {
    const controller = new AbortController();
    const reading = readResultPath(await onDisk({ points: longStream() }), {
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
  });
});
