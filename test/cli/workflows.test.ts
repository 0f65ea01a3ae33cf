// The workflows that `setup --ci github` writes, with their shell steps run as a runner would, against a stand-in for GitHub.
import { once } from 'node:events';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { toolForTests } from '../../scripts/tools.mjs';
import { setUp } from '../../server/src/service/setup';
import { CLI } from '../support/cli';
import { type Files, type TestWorkspace, under } from '../support/lsp-workspace';
import { commit, committed, READING_GATE, SCRIPTED } from '../support/measuring';
import { describeWith } from '../support/skipping';

const [MEASURING, COMMENTING] = ['.github/workflows/performance.yml', '.github/workflows/performance-comment.yml'];
const SOURCE = 'git+https://example.com/hotpath-lens.git';
const actionlint = toolForTests('actionlint');

interface Step {
  readonly name?: string;
  readonly run?: string;
  readonly if?: string;
  readonly env?: Record<string, string>;
}

async function project(files: Files = SCRIPTED): Promise<TestWorkspace> {
  const workspace = committed(files);
  await setUp(workspace.root, { ci: 'github', installFrom: SOURCE });
  commit(workspace, {});
  return workspace;
}

/** Runs a job's scripts but for the installation, and says whether the job passed. `env` stands for its expressions. */
async function runJob(workspace: TestWorkspace, file: string, job: string, env: Record<string, string>) {
  const [temp, bin] = [workspace.path('../temp'), workspace.path('../bin')];
  mkdirSync(temp, { recursive: true });
  if (mkdirSync(bin, { recursive: true })) symlinkSync(CLI, `${bin}/hotpath-lens`);
  const runner = {
    RUNNER_TEMP: temp,
    GITHUB_STEP_SUMMARY: `${temp}/summary`,
    PATH: bin + delimiter + process.env.PATH,
  };
  const steps: Step[] = parse(workspace.read(file)).jobs[job].steps;
  let [passed, log] = [true, ''];
  for (const step of steps) {
    if (!step.run || step.name === 'Install Hotpath Lens' || !(passed || step.if)) continue;
    const options = { cwd: workspace.root, env: { ...step.env, ...runner, ...env }, reject: false, all: true };
    const { failed, all } = await execa('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], options);
    [passed, log] = [passed && !failed, `${log}${all}\n`];
  }
  return { passed, log };
}

/** Pull request 7, whose head is `abc` in repository 5, with a full page of comments that only look like ours. */
async function standInForGitHub() {
  const marked = '<!-- hotpath-lens: Performance -->';
  const comments = Array.from({ length: 100 }, (_, id) => ({ id, user: { login: 'someone' }, body: marked }));
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '', 'http://127.0.0.1');
    const route = `${request.method} ${url.pathname.replace('/repos/owner/shop/', '')}`;
    const page = Number(url.searchParams.get('page'));
    const ours = async () => ({
      id: 100,
      user: { login: 'github-actions[bot]' },
      body: '',
      ...Object(await json(request)),
    });
    const routes: Record<string, () => unknown> = {
      'GET pulls/7': () => ({ head: { sha: 'abc', repo: { id: 5 } } }),
      'GET issues/7/comments': () => comments.slice(100 * (page - 1), 100 * page),
      'POST issues/7/comments': async () => comments.push(await ours()),
      'PATCH issues/comments/100': async () => comments.splice(100, 1, await ours()),
    };
    const answer = request.headers.authorization === 'Bearer token' ? routes[route] : undefined;
    const body = JSON.stringify((await answer?.()) ?? {});
    response.writeHead(answer ? 200 : 404).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const env = {
    GITHUB_API_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    GITHUB_REPOSITORY: 'owner/shop',
    NO_PROXY: '127.0.0.1',
    TOKEN: 'token',
    HEAD_SHA: 'abc',
    HEAD_REPOSITORY: '5',
    RUN_URL: 'https://example.com/run',
  };
  return { env, posted: () => comments.slice(100).map(({ body }) => body) };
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
  expect(measuring).toMatchObject({ env: { HOTPATH_LENS_PACKAGE: SOURCE }, on: { push: { branches: ['main'] } } });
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
    const [workspace, github] = [await project(), await standInForGitHub()];
    const base = workspace.git('rev-parse', 'HEAD');
    workspace.git('switch', '--detach');
    commit(workspace, {
      'lib.sh': 'echo 20\n',
      'hotpath/gate.toml': `${READING_GATE}min_percent_change = 500\n`,
    });
    const pullRequest = async (rules: string) => {
      const gate = await runJob(workspace, MEASURING, 'gate', { BASE: base, RULES: rules, NUMBER: '7' });
      for (const name of ['comment.md', 'number'])
        cpSync(workspace.path(`../temp/${name}`), workspace.path(`../temp/artifact/${name}`));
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
    const [workspace, github] = [await project(), await standInForGitHub()];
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
    workspace.git('init', '--bare', '../remote');
    workspace.git('remote', 'add', 'origin', '../remote');
    const push = () => runJob(workspace, MEASURING, 'history', { TOKEN: 'token', SINCE: '' });
    const { passed, log } = await push();
    expect(passed, log).toBe(true);
    const stored = workspace.git('-C', '../remote', 'ls-tree', '-r', '--name-only', 'hotpath-lens-history');
    expect(stored).toContain(workspace.git('rev-parse', '--short', 'HEAD'));
    workspace.remove('.hotpath');
    commit(workspace, { 'bench.sh': 'exit 1' });
    expect((await push()).passed).toBe(false);
  });
});
