import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, cli } from '../support/cli';
import { commit, committed, READING_TABLE, SCRIPTED } from '../support/measuring';

/** A commit for each cost. One that is `broken` does not build. */
function project(costs: readonly (number | 'broken')[]) {
  const table = `${READING_TABLE}prepare = ["touch", "prepared"]\nbuild = ["sh", "lib.sh"]\n`;
  const workspace = committed({ ...SCRIPTED, 'hotpath/benchmarks.toml': table });
  workspace.git('tag', 'good');
  const commits = costs.map((cost, index) =>
    commit(workspace, { 'lib.sh': `# ${index}\n${cost === 'broken' ? 'exit 1' : `echo ${cost}`}\n` }),
  );
  return { workspace, commits };
}

test('it resumes after a kill, skips what does not build, and leaves the checkout alone', async () => {
  const { workspace, commits } = project([10, 10, 'broken', 10, 15, 15]);
  workspace.write({ 'lib.sh': 'echo 1\n' });
  const args = ['bisect', '--good', 'good', '--format', 'json'];
  const child = spawn(process.execPath, [CLI, ...args], { cwd: workspace.root });
  child.stderr.on('data', (text) => String(text).includes('It is skipped') && child.kill('SIGKILL'));
  await once(child, 'exit');

  const { status, json, stderr } = cli(workspace.root, args);
  expect(stderr).toMatch(/^hotpath-lens: Resuming after \d+ rounds/m);
  expect(stderr).not.toContain('Confirming');
  expect([status, json()]).toMatchObject([
    0,
    { culprit: commits[4], candidates: [commits[4]], skipped: [commits[2]], entry: { key: 'cost' } },
  ]);
  expect(workspace.git('status', '--porcelain', '--branch')).toBe('## main\n M lib.sh');
  expect(workspace.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(existsSync(workspace.path('.hotpath/.bisect/default.jsonl'))).toBe(false);
  const { series } = cli(workspace.root, ['history', 'show', '--format', 'json']).json();
  expect(series[0].points).toContainEqual({ commit: commits[4], value: 15e6 });
});

test('it lists the commits that a broken build leaves, and refuses ends in the wrong order', () => {
  const { workspace, commits } = project(['broken', 15]);
  const { status, stdout } = cli(workspace.root, ['bisect', '--good', 'good']);
  expect(status).toBe(1);
  expect(stdout).toContain(
    `2 commits are left, because some of them cannot be measured.\n\n  ${commits[0]}  Change  (skipped)\n  ${commits[1]}  Change\n`,
  );
  expect(cli(workspace.root, ['bisect', '--good', 'HEAD', '--bad', 'good']).stderr).toContain('swap them');
});

test('it names no culprit from results that have a problem as a whole', () => {
  const output = (time: number) => `cpu: A\ncpu: B\nBenchmarkA \t100\t${time} ns/op\nPASS\n`;
  const workspace = committed({ 'out.txt': output(10) });
  commit(workspace, { 'out.txt': output(20) });
  const { status, stdout, stderr } = cli(workspace.root, ['bisect', '--good', 'HEAD^', '--', 'cat', 'out.txt']);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain('gave no usable results. The output mixes runs on');
});
