// Every script of the workflows, from the installation to the comment, on real benchmarks and against a stand-in for GitHub.
import { cpSync, existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { handOverComment, runJob, standInForGitHub } from '../support/github';
import { TestWorkspace, under } from '../support/lsp-workspace';
import { commit, committed } from '../support/measuring';
import { describeWith } from '../support/skipping';

type GitHub = Awaited<ReturnType<typeof standInForGitHub>>;

/** Judges the commit that is checked out, and gives the comment. A fork's run has no token. */
async function failingPullRequest(workspace: TestWorkspace, github: GitHub, name: string, more = {}) {
  const [top, base] = [workspace.root, workspace.git('rev-parse', 'main')];
  const env = { BASE: base, RULES: base, NUMBER: '7', NO_PROXY: '127.0.0.1', ...more };
  const gate = await runJob({ top, file: `.github/workflows/${name}.yml`, job: 'gate', env });
  expect(gate, gate.log.slice(-3000)).toMatchObject({ passed: false, log: expect.stringContaining('::error file=') });
  handOverComment(top);
  const comment = await runJob({ top, file: `.github/workflows/${name}-comment.yml`, job: 'comment', env: github.env });
  expect(comment).toMatchObject({ passed: true });
  return github.posted();
}

describeWith(
  'go',
  'curl',
  'jq',
)('installed from a git URL', () => {
  test('a Go pull request is explained, and each push is recorded and checked', async () => {
    const lens = new TestWorkspace({}, 'hotpath-lens.git');
    const listed = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    for (const path of listed.stdout.split('\0').filter(existsSync)) cpSync(path, lens.path(path));
    lens.git('init');
    commit(lens, {});
    const github = await standInForGitHub(lens.path('..'));
    lens.git('init', '--bare', '../shop.git');

    const library = (count: number) =>
      `package shop\n\nvar Kept []int\n\nfunc Fill() {\n\tKept = make([]int, ${count})\n}\n`;
    const workspace = committed({
      'go.mod': 'module shop\n\ngo 1.24\n',
      'shop.go': library(100),
      'shop_test.go': 'package shop\nimport "testing"\nfunc BenchmarkFill(b *testing.B) { for b.Loop() { Fill() } }\n',
    });
    workspace.git('remote', 'add', 'origin', `${github.url}/shop.git`);
    cli(workspace.root, ['setup', '--ci', 'github', '--install-from', `${github.url}/hotpath-lens.git`]);
    commit(workspace, {});
    const push = (without?: string) =>
      runJob({
        top: workspace.root,
        file: '.github/workflows/performance.yml',
        job: 'history',
        env: {
          ...github.env,
          SINCE: '',
          PATH: `${workspace.path('../temp/lens/node_modules/.bin')}:${process.env.PATH}`,
        },
        without,
      });

    workspace.git('switch', '--create', 'slower');
    commit(workspace, { 'shop.go': library(10_000) });
    expect(await failingPullRequest(workspace, github, 'performance')).toEqual([
      expect.stringMatching(/regression.*shop\.go:6/s),
    ]);

    for (const [branch, verdict] of [
      ['main', /^Passed/m],
      ['slower', /`shop.BenchmarkFill` is far worse than earlier ones/],
    ] as const) {
      workspace.remove('.hotpath');
      workspace.git('switch', branch);
      const history = await push('Install Hotpath Lens');
      expect(history).toMatchObject({ passed: true, log: expect.stringMatching(verdict) });
      const stored = lens.git('-C', '../shop.git', 'ls-tree', '-r', '--name-only', 'hotpath-lens-history');
      expect(stored).toContain(workspace.git('rev-parse', '--short', 'HEAD'));
    }
  });
});

describeWith(
  'python3',
  'curl',
  'jq',
)('installed from a tarball', () => {
  test('a Python project in a folder is explained, on a branch that is older than the gate', async () => {
    const library = (count: number) => `def total():\n    return sum(range(${count}))\n`;
    const workspace = committed({
      '.gitignore': '__pycache__\n*.egg-info\n',
      ...under('api', {
        'hotpath/benchmarks.toml': '',
        'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n',
        'src/shop/__init__.py': library(1000),
        'tests/test_bench.py': 'import shop\n\ndef test_total(benchmark):\n    benchmark(shop.total)\n',
      }),
    });
    const github = await standInForGitHub(workspace.path('..'));
    await execa('python3', ['-m', 'venv', workspace.path('../python')]);
    const env = { PATH: workspace.path('../python/bin') + delimiter + process.env.PATH };
    const packed = await execa('npm', [
      'pack',
      '--ignore-scripts',
      '--silent',
      '--pack-destination',
      workspace.path('..'),
    ]);

    workspace.git('switch', '--create', 'slower');
    commit(workspace, { 'api/src/shop/__init__.py': library(100_000) });
    workspace.git('switch', 'main');
    cli(workspace.path('api'), ['setup', '--ci', 'github', '--install-from', `../../${packed.stdout.trim()}`], { env });
    commit(workspace, {});
    // GitHub takes the workflow from the merged pull request.
    cpSync(workspace.path('.github/workflows'), workspace.path('../workflows'), { recursive: true });
    workspace.git('switch', '--detach', 'slower');
    expect(await failingPullRequest(workspace, github, '../../../workflows/performance-api', env)).toEqual([
      expect.stringMatching(/regression.*api\/src\/shop\/__init__\.py:2/s),
    ]);
  });
});
