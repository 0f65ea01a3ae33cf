import { describe, expect, it } from 'vitest';
import { entryOf, jsonLines, keysOf, readFolderRun, readRun } from '../../../support/result-files';
import { criterionFiles, criterionMessage, estimates } from '../../../support/tool-results';

const TIMING = 'benchmarks.timing';
const change = { mean: { point_estimate: 0.05 }, median: { point_estimate: 0.05 } };
const tree = {
  ...criterionFiles('parse/a_b/10/new', 'parse/a?b/10', 100),
  ...criterionFiles('parse/a_b/10/base', 'parse/a?b/10', 100),
  ...criterionFiles('parse/a_b/10/main', 'parse/a?b/10', 80),
  'parse/a_b/10/change/estimates.json': change,
  'parse/report/index.html': '<html>',
};

describe('a Criterion tree', () => {
  it('gives the mean of `new`, not the slope, under the id and not the folder name', async () => {
    const run = await readFolderRun(tree);
    expect(run).toMatchObject({ notes: [], problems: [] });
    expect(entryOf(run, TIMING, 'parse/a?b/10')).toMatchObject({
      count: 3,
      metrics: { avg: 100, min: 98, max: 102 },
      bounds: { avg: [99, 101] },
      parameters: '10',
      origin: { kind: 'criterion', group: 'parse', function: 'a?b', value: '10' },
    });
  });

  it('gives a named baseline, without the cases added since', async () => {
    const run = await readFolderRun({ ...tree, ...criterionFiles('added/new', 'added', 5) }, 'main');
    expect(run).toMatchObject({ notes: [], problems: [], tables: [{ entries: [{ metrics: { avg: 80 } }] }] });
  });

  it('warns of a baseline that is a copy of `new`', async () => {
    expect((await readFolderRun(tree, 'base')).notes).toEqual([
      expect.stringMatching(/`base` is a plain copy of `new`/),
    ]);
  });

  it('lists the baselines that it has', async () => {
    await expect(readFolderRun(tree, 'mian')).rejects.toThrow(/^results: .*`mian`.*choose one of base, main, new\.$/);
  });

  it('copes with benchmarks named like its folders', async () => {
    const names = ['new', 'base', 'change'];
    const files = Object.assign({}, ...names.map((name) => criterionFiles(`${name}/new`, name, 9)));
    expect(keysOf(await readFolderRun(files), TIMING)).toEqual(names);
  });

  it('reports stale and broken cases, and reads the others', async () => {
    const broken = { ...criterionFiles('cut/new', 'cut', 9), 'cut/new/estimates.json': '{"mean":' };
    const run = await readFolderRun({ ...tree, 'stale/new/estimates.json': estimates(5), ...broken });
    expect(keysOf(run, TIMING)).toEqual(['parse/a?b/10']);
    expect(run.problems).toMatchObject([
      { key: 'stale', resource: 'benchmarks', message: expect.stringMatching(/benchmark.json/) },
      { key: 'cut', message: expect.stringMatching(/cut\/new\/estimates.json: it is cut off/) },
    ]);
  });

  it('reads the keys and samples of old versions', async () => {
    const { mean, median } = estimates(7);
    const old = {
      'a/new/estimates.json': { Mean: mean, Median: median },
      'a/new/sample.json': [
        [1, 2],
        [6, 16],
      ],
    };
    const run = await readFolderRun({ ...criterionFiles('a/new', 'a', 0), ...old });
    expect(entryOf(run, TIMING, 'a')).toMatchObject({ count: 2, metrics: { avg: 7, min: 6, max: 8 } });
  });
});

describe("Criterion's single files", () => {
  it('never reads a relative change as a time', async () => {
    await expect(readRun(change)).rejects.toThrow(/relative changes/);
  });

  it("passes over what benchmarks print among cargo-criterion's messages", async () => {
    const run = await readRun(
      `warming up\n${jsonLines([criterionMessage('parse/small'), { reason: 'group-complete' }])}`,
    );
    expect(run).toMatchObject({
      problems: [],
      tables: [{ entries: [{ key: 'parse/small', count: 2, metrics: { avg: 50, max: 51 } }] }],
    });
  });

  it('does not take cycles for nanoseconds', async () => {
    const run = await readRun(jsonLines([criterionMessage('parse', { unit: 'cycles' })]));
    expect(run).toMatchObject({ tables: [], problems: [{ key: 'parse' }] });
  });
});
