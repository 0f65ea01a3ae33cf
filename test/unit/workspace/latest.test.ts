import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { selectBenchmark } from '../../../server/src/service/select';
import { listResultSets } from '../../../server/src/workspace/discovery';
import { labelOf } from '../../../server/src/workspace/paths';
import { findRoot } from '../../../server/src/workspace/root';
import { BEFORE, recordedComparison, report } from '../../support/lsp-fixtures';
import { type Files, TestWorkspace } from '../../support/lsp-workspace';

const RUN = report(BEFORE);
const runs = (...paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, RUN]));

/** The benchmark and the files that are judged, with the files made older in the order given. */
async function latest(files: Files, benchmark?: string): Promise<string> {
  const workspace = new TestWorkspace(files);
  for (const [age, file] of Object.keys(files).entries()) utimesSync(workspace.path(file), 1000 - age, 1000 - age);
  const { name, sides } = await selectBenchmark(workspace.root, { benchmark });
  return `${name}: ${sides.join(' ')}`;
}

describe('the latest results', () => {
  test.each([
    [runs('target/hotpath/run.json', 'hotpath/old.json'), 'default: target/hotpath/run.json'],
    [runs('hotpath/base.json', 'hotpath/head.json'), 'default: hotpath/base.json hotpath/head.json'],
    [runs('hotpath-base.json', 'hotpath-head.json'), 'default: hotpath-base.json hotpath-head.json'],
    [runs('hotpath/baseline.json', 'hotpath/current.json'), 'default: hotpath/baseline.json hotpath/current.json'],
    [runs('.hotpath/head.json.gz', '.hotpath/base.json'), 'default: .hotpath/base.json .hotpath/head.json.gz'],
    [runs('.hotpath/ci/head.ndjson', '.hotpath/ci/base.ndjson'), 'ci: .hotpath/ci/base.ndjson .hotpath/ci/head.ndjson'],
    [runs('x-head.jsonl.gz', 'x-base.jsonl.gz'), 'default: x-base.jsonl.gz x-head.jsonl.gz'],
    [runs('hotpath/main-base.json', 'hotpath/run.json'), 'default: hotpath/run.json'],
    [runs('.hotpath/ci/old.json', '.hotpath/ci/head.json'), 'ci: .hotpath/ci/head.json'],
    [
      runs('.hotpath/base.json', 'hotpath/run.json', '.hotpath/head.json'),
      'default: .hotpath/base.json .hotpath/head.json',
    ],
    [{ 'diff-vs-base.json': recordedComparison({}) }, 'default: diff-vs-base.json'],
    [runs('report.json', 'my-diff.json'), 'default: my-diff.json'],
    [{ 'hotpath/notes.json': '{"a": 1}', ...runs('.hotpath/run.json') }, 'default: .hotpath/run.json'],
    [
      runs('.hotpath/ci/head/r.json', '.hotpath/ci/base.json', '.hotpath/ci/base-after/r.json'),
      'ci: .hotpath/ci/base.json .hotpath/ci/base-after .hotpath/ci/head',
    ],
    [runs('.hotpath/ci/head.json', 'hotpath/baselines/ci/r.json'), 'ci: hotpath/baselines/ci .hotpath/ci/head.json'],
    [
      runs('.hotpath/ci/head.json', '.hotpath/ci/base.json', 'hotpath/baselines/ci/r.json'),
      'ci: .hotpath/ci/base.json .hotpath/ci/head.json',
    ],
    [{ 'hotpath/r.json': report(BEFORE, { benchmark: 'nightly' }) }, 'nightly: hotpath/r.json'],
    [{ 'hotpath/r.json': report(BEFORE, { benchmark: '../../etc' }) }, 'default: hotpath/r.json'],
    [
      {
        'hotpath/benchmarks.toml': '[api]\nbase = "perf/baseline.json"\nhead = "perf/current.json"',
        ...runs('perf/baseline.json', 'perf/current.json'),
      },
      'api: perf/baseline.json perf/current.json',
    ],
  ])('case %#', async (files, expected) => expect(await latest(files)).toBe(expected));

  test('of a benchmark are its own before any that name none, and never those of another', async () => {
    expect(await latest(runs('hotpath/new.json', '.hotpath/ci/head.json'), 'ci')).toBe('ci: .hotpath/ci/head.json');
    expect(await latest(runs('hotpath/new.json'), 'ci')).toBe('ci: hotpath/new.json');
    await expect(latest({ 'hotpath/r.json': report(BEFORE, { benchmark: 'other' }) }, 'ci')).rejects.toThrow(
      'No results of benchmark `ci`',
    );
  });

  test('are not borrowed for a misspelt benchmark, or one whose own are missing', async () => {
    await expect(latest(runs('hotpath/r.json', '.hotpath/api/head.json'), 'apii')).rejects.toThrow(
      'No results of benchmark',
    );
    const declared = { 'hotpath/benchmarks.toml': '[api]\nhead = "perf/head.json"', ...runs('hotpath/r.json') };
    await expect(latest(declared, 'api')).rejects.toThrow('looked for perf/head.json');
  });

  test('are not replaced by older ones when they are broken', async () => {
    const files = { 'hotpath/new.json': RUN.slice(0, 99), ...runs('hotpath/old.json') };
    expect(await latest(files)).toBe('default: hotpath/new.json');
  });

  test('change their signature when a baseline does', async () => {
    const workspace = new TestWorkspace(runs('.hotpath/ci/head.json', '.hotpath/ci/base/r.json'));
    const signature = async () => (await listResultSets(workspace.root)).sets[0]?.signature;
    const before = await signature();
    expect(await signature()).toBe(before);
    workspace.write({ '.hotpath/ci/base/r.json': `${RUN}\n` });
    expect(await signature()).not.toBe(before);
  });
});

test('the root is the nearest folder with files of ours, else the git root, else the fallback', () => {
  const workspace = new TestWorkspace({
    'repo/.git/HEAD': '',
    'repo/app/hotpath/policy.toml': '',
    'repo/app/src/hotpath/mod.rs': '',
    'repo/lib/a.rs': '',
    'loose/a/b.rs': '',
  });
  const rootOf = (start: string) => labelOf(workspace.root, findRoot(workspace.path(start), workspace.path('loose')));
  expect(['repo/app/src', 'repo/lib', 'loose/a'].map(rootOf)).toEqual(['repo/app', 'repo', 'loose']);
});
