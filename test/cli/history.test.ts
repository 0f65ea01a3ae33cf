import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, watch } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CLI, cli } from '../support/cli';
import { actionData, actionRuns, commitId } from '../support/history';
import { TestWorkspace } from '../support/lsp-workspace';
import { commit, committed, contentsOf, SCRIPTED } from '../support/measuring';

const NAME = '<img src=x onerror=alert(1)>\u001b[31m';

/** One entry, which gets 50% slower halfway. */
function dataOf(count: number): string {
  const runs = Array.from({ length: count }, (_, run) => [
    { name: NAME, value: run < count / 2 ? 100 : 150, unit: 'ns' },
  ]);
  return actionData({ Shop: actionRuns('cargo', runs) });
}

function reading(value: number): string {
  return JSON.stringify([{ name: 'cost', unit: 'ms', value }]);
}

function history(workspace: TestWorkspace, ...args: string[]) {
  return cli(workspace.root, ['history', ...args]);
}

function pointsIn(workspace: TestWorkspace): { commit: string; value: number }[] {
  return history(workspace, 'show', '--format', 'json').json().series[0].points;
}

test('an import is shown in every format, checked, and accepted by moving --since', () => {
  const workspace = new TestWorkspace({ 'data.js': `\ufeff${dataOf(12)}` });
  expect(history(workspace, 'import', 'data.js').stdout).toBe('Added 12 runs of `Shop` to the history of `shop`.\n');

  const checked = history(workspace, 'show', '--check', '--format', 'json');
  expect([checked.status, checked.json()]).toMatchObject([
    1,
    {
      state: 'regressed',
      series: [
        {
          key: NAME,
          section: 'benchmarks.timing',
          metric: 'avg',
          machine: 'unknown',
          drift_percent: 50,
          changes: [{ commit: commitId(6), change_percent: 50, worse: true, shared: false }],
        },
      ],
    },
  ]);
  expect(history(workspace, 'show', '--check', '--since', commitId(6).slice(0, 8)).status).toBe(0);

  const text = history(workspace, 'show');
  expect([text.status, text.stdout.includes('\u001b')]).toEqual([0, false]);
  expect(text.stdout).toMatch(/^1 regression since the start\n.*▁▁▁▁▁▁██████ +12 +100 ns +150 ns +\+50%/s);

  const page = history(workspace, 'show', '--format', 'html').stdout;
  expect(page).toContain(`<a href="https://example.invalid/shop/commit/${commitId(6)}">`);
  expect(page).not.toMatch(/<img|<script|<link/);
  expect(history(workspace, 'show', '--entry', 'other*')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No entry'),
  });
});

test('a killed import leaves no damage, and a damaged file is named without hiding the rest', async () => {
  const workspace = new TestWorkspace({ 'data.js': dataOf(400), '.hotpath/.history/shop/.draft': '{"type":' });
  const folder = workspace.path('.hotpath/.history/shop');
  const child = spawn(process.execPath, [CLI, 'history', 'import', 'data.js'], { cwd: workspace.root });
  const watcher = watch(folder, (_, name) => name?.endsWith('.json') && child.kill('SIGKILL'));
  await once(child, 'exit');
  watcher.close();
  const afterKill = history(workspace, 'show', '--format', 'json').json();
  expect(afterKill.warnings.filter(({ code }: { code: string }) => code === 'damaged-history')).toEqual([]);

  const [file] = readdirSync(folder).filter((name) => name.endsWith('.json'));
  workspace.write({ [`.hotpath/.history/shop/${file}`]: '{"type":"hotpath_lens_meas' });
  expect(history(workspace, 'show').stdout).toContain(`warning: .hotpath/.history/shop/${file} is left out`);

  // What is there already is not added again, and the damaged file is mended.
  const { benchmarks } = history(workspace, 'import', 'data.js', '--format', 'json').json();
  expect(benchmarks[0].added).toBe(400 - afterKill.series[0].points.length + 1);
  expect(pointsIn(workspace)).toHaveLength(400);
});

test("added results follow the branch's order, and leave out other branches", () => {
  const workspace = committed({ 'a.txt': '' });
  const first = workspace.git('rev-parse', 'HEAD');
  workspace.git('checkout', '-b', 'abandoned');
  const aside = commit(workspace, { 'a.txt': 'aside' });
  workspace.git('checkout', 'main');
  const second = commit(workspace, { 'a.txt': 'second' });
  for (const [value, ...args] of [['2'], ['9', '--commit', aside], ['1', '--commit', 'HEAD~']]) {
    workspace.write({ 'out.json': reading(Number(value)) });
    expect(history(workspace, 'add', 'out.json', ...args).stdout).toMatch(/^Added out.json/);
  }
  expect(history(workspace, 'show', '--format', 'json').json()).toMatchObject({
    notes: [expect.stringContaining('1 measured commit is not in the history of HEAD')],
    series: [
      {
        points: [
          { commit: first, value: 1e6 },
          { commit: second, value: 2e6 },
        ],
      },
    ],
  });
});

test('two writers that push at once lose nothing, and no checkout is touched', async () => {
  const [one, other, reader] = [1, 2, 3].map((value) => committed({ 'out.json': reading(value) }));
  if (!one || !other || !reader) throw new Error('There are three clones.');
  const remote = one.path('../remote.git');
  one.git('init', '--bare', remote);
  for (const clone of [one, other, reader]) clone.git('remote', 'add', 'origin', remote);
  expect(history(reader, 'pull')).toMatchObject({ status: 0, stdout: expect.stringContaining('no branch') });

  const state = () => [
    one.git('status', '--porcelain', '--branch'),
    one.git('branch'),
    contentsOf(one.path('.git')).index,
  ];
  const before = state();
  const write = async ({ root }: TestWorkspace, index: number) => {
    for (const args of [['add', 'out.json', '--commit', commitId(index)], ['push']])
      await promisify(execFile)(process.execPath, [CLI, 'history', ...args], { cwd: root });
  };
  await Promise.all([one, other].map(write));
  expect(state()).toEqual(before);
  expect(one.git('--git-dir', remote, 'log', '--format=%an <%ae>', 'hotpath-lens-history')).toBe(
    'Hotpath Lens <>\nHotpath Lens <>',
  );

  expect(history(reader, 'pull').stdout).toMatch(/^Pulled 2 new measurements/);
  expect(
    pointsIn(reader)
      .map(({ value }) => value)
      .sort(),
  ).toEqual([1e6, 2e6]);
  expect(history(reader, 'push').stdout).toMatch(/^Pushed 0/);
});

test('run records only clean commits that it measured with their own harness', () => {
  const workspace = committed(SCRIPTED);
  workspace.git('checkout', '-b', 'change');
  const head = commit(workspace, { 'lib.sh': 'echo 20\n', 'bench.sh': `# Changed.\n${SCRIPTED['bench.sh']}` });
  workspace.write({ 'lib.sh': 'echo 30\n' });
  cli(workspace.root, ['run', '--against', 'main', '--harness', 'bench.sh']);
  expect(existsSync(workspace.path('.hotpath/.history'))).toBe(false);

  workspace.git('checkout', 'lib.sh');
  cli(workspace.root, ['run', '--against', 'main']);
  expect(pointsIn(workspace)).toEqual([
    { commit: workspace.git('rev-parse', 'main'), value: 1e7 },
    { commit: head, value: 2e7 },
  ]);
});
