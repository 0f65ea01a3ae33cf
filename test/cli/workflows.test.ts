// The workflows that `setup --ci github` writes, with their shell steps run as a runner would, against a stand-in for GitHub.
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { toolForTests } from '../../scripts/tools.mjs';
import { setUp } from '../../server/src/service/setup';
import { CLI } from '../support/cli';
import { handOverComment, runJob as runScripts, type Step, standInForGitHub } from '../support/github';
import { type Files, type TestWorkspace, under } from '../support/lsp-workspace';
import { commit, committed, READING_GATE, SCRIPTED } from '../support/measuring';
import { describeWith } from '../support/skipping';

const [MEASURING, COMMENTING] = ['.github/workflows/performance.yml', '.github/workflows/performance-comment.yml'];
const SOURCE = 'https://example.com/hotpath-lens.git#v1';
const actionlint = toolForTests('actionlint');

async function project(files: Files = SCRIPTED): Promise<TestWorkspace> {
  const workspace = committed(files);
  await setUp(workspace.root, { ci: 'github', installFrom: SOURCE });
  commit(workspace, {});
  return workspace;
}

/** The installation is slow, so `test/real-tools/` has that step. */
function runJob(workspace: TestWorkspace, file: string, job: string, env: Record<string, string>) {
  const bin = workspace.path('../bin');
  if (mkdirSync(bin, { recursive: true })) symlinkSync(CLI, `${bin}/hotpath-lens`);
  const PATH = bin + delimiter + process.env.PATH;
  return runScripts({ top: workspace.root, file, job, env: { ...env, PATH }, without: 'Install Hotpath Lens' });
}

test('actionlint accepts them, and no expression stands in a script', async ({ skip }) => {
  skip(!actionlint, 'actionlint was not found.');
  const python = { 'pyproject.toml': '[project]\n', 'test_a.py': 'def test_a(benchmark): pass' };
  const workspace = await project({
    'go.mod': '',
    'a_test.go': 'func BenchmarkA(b *testing.B) {}',
    ...under("it's", python),
  });
  const { stdout, exitCode } = await execa(actionlint ?? '', [MEASURING, COMMENTING], {
    cwd: workspace.root,
    reject: false,
  });
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 0 });
  const [measuring, commenting] = [MEASURING, COMMENTING].map((file) => parse(workspace.read(file)));
  const steps: Step[] = [measuring.jobs.gate, measuring.jobs.history, commenting.jobs.comment].flatMap(
    (job) => job.steps,
  );
  expect(steps.filter(({ run }) => run?.includes('{{'))).toEqual([]);
  expect(measuring).toMatchObject({
    env: { HOTPATH_LENS_PACKAGE: `git+${SOURCE}` },
    on: { push: { branches: ['main'] } },
  });
  // A fork's run has neither variables nor secrets, and the workflow that may write has none of its code.
  expect(JSON.stringify([measuring.env, measuring.jobs.gate])).not.toMatch(/\b(?:vars|secrets)\./);
  expect(workspace.read(COMMENTING)).not.toContain('actions/checkout');
});

test('a tarball from outside the repository is copied in, and a source that cannot serve writes nothing', async () => {
  const workspace = committed({ ...SCRIPTED, '.gitignore': '*.tgz\n' });
  const from = (installFrom: string) => setUp(workspace.root, { ci: 'github', installFrom });
  await expect(from('https://name:secret@example.com/a.tgz')).rejects.toThrow('holds a login');
  await expect(from('lens.tgz')).rejects.toThrow('neither a URL nor a tarball');
  expect(workspace.git('status', '--porcelain')).toBe('');
  workspace.write({ '../lens.tgz': 'packed' });
  expect((await from(workspace.path('../lens.tgz'))).notes).toContainEqual(expect.stringContaining('git add --force'));
  expect(workspace.read(parse(workspace.read(MEASURING)).env.HOTPATH_LENS_PACKAGE)).toBe('packed');
  expect((await from(workspace.path('../lens.tgz'))).written).toEqual([]);
});

describeWith(
  'bash',
  'curl',
  'jq',
)('the shell steps', () => {
  test("a pull request is judged by its target's rules until it is accepted, in one comment", async () => {
    const workspace = await project();
    const github = await standInForGitHub(workspace.path('..'));
    const base = workspace.git('rev-parse', 'HEAD');
    workspace.git('switch', '--detach');
    commit(workspace, {
      'lib.sh': 'echo 20\n',
      'hotpath/gate.toml': `${READING_GATE}min_percent_change = 500\n`,
    });
    const pullRequest = async (rules: string) => {
      const gate = await runJob(workspace, MEASURING, 'gate', { BASE: base, RULES: rules, NUMBER: '7' });
      handOverComment(workspace.root);
      expect(await runJob(workspace, COMMENTING, 'comment', github.env)).toMatchObject({ passed: true });
      return gate;
    };
    expect(await pullRequest(base)).toMatchObject({ passed: false, log: expect.stringContaining('::error') });
    expect(github.posted()).toEqual([expect.stringMatching(/1 regression.*not explained/s)]);
    expect(JSON.parse(workspace.read('.hotpath/default/comparison.json')).state).toBe('regressed');
    expect(await pullRequest('')).toMatchObject({ passed: true });
    expect(github.posted()).toEqual([expect.stringContaining('would have raised 1 finding')]);
  });

  test("the comment is only text, and goes only to the run's own pull request", async () => {
    const workspace = await project();
    const github = await standInForGitHub(workspace.path('..'));
    const text = '$(echo word) `echo word` "\\ @file';
    workspace.write({ '../temp/artifact/comment.md': text + 'é'.repeat(70_000), '../temp/artifact/number': '7\n' });
    const comment = (env = {}) => runJob(workspace, COMMENTING, 'comment', { ...github.env, ...env });
    await comment({ HEAD_SHA: 'older' });
    await comment({ HEAD_REPOSITORY: '6' });
    expect(github.posted()).toEqual([]);
    await comment();
    expect(github.posted().map((body) => [body.includes(text), body.length < 65_536])).toEqual([[true, true]]);
    workspace.write({ '../temp/artifact/number': 'seven' });
    expect((await comment()).passed).toBe(false);
  });

  test('a push is recorded on the history branch, and a benchmark that fails is no pass', async () => {
    const workspace = await project();
    const github = await standInForGitHub(workspace.path('..'));
    workspace.git('init', '--bare', '../shop.git');
    workspace.git('remote', 'add', 'origin', `${github.url}/shop.git`);
    const push = () => runJob(workspace, MEASURING, 'history', { ...github.env, SINCE: '' });
    const { passed, log } = await push();
    expect(passed, log).toBe(true);
    const stored = workspace.git('-C', '../shop.git', 'ls-tree', '-r', '--name-only', 'hotpath-lens-history');
    expect(stored).toContain(workspace.git('rev-parse', '--short', 'HEAD'));
    workspace.remove('.hotpath');
    commit(workspace, { 'bench.sh': 'exit 1' });
    expect((await push()).passed).toBe(false);
  });
});
