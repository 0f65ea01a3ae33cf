import { chmodSync, cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { TestWorkspace, under } from '../support/lsp-workspace';
import { callsIn, commit, committed, contentsOf, MEASURABLE, node, SCRIPTED } from '../support/measuring';

function run(workspace: TestWorkspace, args: string[], env: Record<string, string> = {}, folder = '') {
  const CALLS = workspace.path('../calls');
  const result = cli(workspace.path(folder), ['run', ...args], { env: { CALLS, ...env } });
  return { ...result, calls: callsIn(CALLS) };
}

test('it measures the merge base, the working tree and the merge base, and leaves the repository as it was', () => {
  const workspace = committed(under('shop', MEASURABLE));
  const base = workspace.git('rev-parse', 'HEAD');
  commit(workspace, { 'shop/cost.txt': '500' });
  workspace.git('checkout', '-b', 'change', base);
  workspace.write({ 'shop/cost.txt': '110' });
  workspace.git('stash');
  workspace.write({ 'shop/cost.txt': '120' });
  workspace.git('add', '.');
  const hook = `#!/bin/sh\ntouch '${workspace.path('../hooked')}'\n`;
  workspace.write({ 'shop/cost.txt': '150', '.git/hooks/post-checkout': hook });
  chmodSync(workspace.path('.git/hooks/post-checkout'), 0o755);
  const before = contentsOf(workspace.path('.git'));

  // A commit hook is given this variable.
  const inHook = { GIT_INDEX_FILE: workspace.path('.git/index') };
  const { status, json, stderr, calls } = run(workspace, ['--against', 'main', '--format', 'json'], inHook, 'shop');
  expect(calls.map(({ cost }) => cost)).toEqual(['100', '150', '100']);
  expect([status, json().verdict.regressions]).toEqual([1, 1]);
  expect(stderr).toContain('measuring 150');
  expect(contentsOf(workspace.path('.git'))).toEqual(before);
  expect(workspace.git('status', '--porcelain')).toBe('MM shop/cost.txt');
  expect([calls[0]?.cwd ?? '', workspace.path('../hooked')].filter(existsSync)).toEqual([]);
  expect(JSON.parse(workspace.read('shop/.hotpath/default/.run.json'))).toMatchObject({
    sides: { base: { commit: base }, head: { commit: base, uncommitted: true } },
    machine: { architecture: process.arch },
  });
  const compared = cli(workspace.path('shop'), ['compare', '--format', 'json']);
  expect(compared.json()).toEqual(json());
  expect(compared.stdout).toContain(base);

  const exact = run(workspace, ['--against', 'main', '--exact'], {}, 'shop');
  expect([exact.status, exact.calls.slice(3).map(({ cost }) => cost)]).toEqual([0, ['500', '150', '500']]);
});

test('a command gets whole reports, no upload, no shell, and a build cache for the baseline alone', () => {
  const env =
    'env = { HOTPATH_UPLOAD = "no", HOTPATH_SQL_LIMIT = "3", CARGO_TARGET_DIR = "/shared", MINE = "{out}/x" }';
  const workspace = committed({ ...MEASURABLE, 'hotpath/benchmarks.toml': `[default]\n${env}\n` });
  const stale = '.hotpath/.cache/target/release';
  workspace.write({
    [`${stale}/shop`]: '',
    [`${stale}/.fingerprint/a`]: '',
    [`${stale}/deps/a`]: '',
    '.hotpath/default/old.json': '',
  });
  const command = [process.execPath, 'bench.cjs', '$HOME; *', '--to={out}', workspace.path('cost.txt')];
  const inherited = { HOTPATH_UPLOAD: 'off', HOTPATH_FUNCTIONS_LIMIT: '5' };
  const { status, calls } = run(workspace, ['--against', 'HEAD', '--', ...command], inherited);
  expect([status, calls.length]).toEqual([0, 3]);
  for (const { env, args, cwd } of calls) {
    expect(env).not.toHaveProperty('HOTPATH_UPLOAD');
    expect(env).toMatchObject({
      HOTPATH_OUTPUT_FORMAT: 'json',
      HOTPATH_LIMIT: '0',
      HOTPATH_FUNCTIONS_LIMIT: '0',
      HOTPATH_SQL_LIMIT: '0',
    });
    expect(args).toEqual(['$HOME; *', `--to=${env.MINE?.slice(0, -2)}`, resolve(cwd, 'cost.txt')]);
  }
  const cache = workspace.path('.hotpath/.cache/target');
  expect(calls.map(({ env }) => env.CARGO_TARGET_DIR)).toEqual([cache, '/shared', cache]);
  const exists = (file: string) => existsSync(workspace.path(file));
  expect([`${stale}/shop`, `${stale}/deps/a`, '.hotpath/default/old.json'].map(exists)).toEqual([false, true, true]);
});

test("the working tree's harness replaces the baseline's", () => {
  const workspace = committed({ ...MEASURABLE, 'benches/input.txt': 'small', 'benches/old.txt': '' });
  workspace.write({ 'benches/input.txt': 'large' });
  workspace.remove('benches/old.txt');
  const { calls } = run(workspace, ['--against', 'HEAD', '--harness', 'benches']);
  expect(calls.map(({ input, old }) => [input, old])).toEqual(Array(3).fill(['large', false]));
  expect(JSON.parse(workspace.read('.hotpath/default/.run.json')).harness).toEqual({
    paths: ['benches'],
    hash: expect.stringMatching(/^[\da-f]{64}$/),
  });
});

test('each side installs its own package, and the working tree is installed again at the end', () => {
  const install = node('-e', 'require("fs").copyFileSync("cost.txt", process.env.INSTALLED + "/cost.txt")');
  const measure = node('-e', 'process.chdir(process.env.INSTALLED); require(process.env.PWD + "/bench.cjs")');
  const workspace = committed({
    ...MEASURABLE,
    'hotpath/benchmarks.toml': `[lib]\nprepare = ${install}\ncommand = ${measure}\n`,
  });
  workspace.write({ 'cost.txt': '150' });
  const { status, calls } = run(workspace, ['--against', 'HEAD'], { INSTALLED: workspace.path('..') });
  expect([status, calls.map(({ cost }) => cost)]).toEqual([1, ['100', '150', '100']]);
  expect(workspace.read('../cost.txt')).toBe('150');
});

test("Criterion's tree is judged, and so is the folder that CI uploads", () => {
  const copy = node('-e', 'require("fs").cpSync("criterion", process.env.CRITERION_HOME, { recursive: true })');
  const gate = readFileSync('examples/criterion/hotpath/gate.toml', 'utf8');
  const workspace = committed({ 'hotpath/gate.toml': gate, 'hotpath/benchmarks.toml': `[words]\ncommand = ${copy}\n` });
  const results = 'examples/criterion/results/criterion/distinct_words';
  cpSync(`${results}/main`, workspace.path('criterion/distinct_words/new'), { recursive: true });
  commit(workspace, {});
  cpSync(`${results}/new`, workspace.path('criterion/distinct_words/new'), { recursive: true });
  const { json } = run(workspace, ['--against', 'HEAD', '--format', 'json']);
  expect(json().verdict).toMatchObject({ regressions: 1, invalid: 0 });

  const download = new TestWorkspace({ 'hotpath/gate.toml': gate });
  cpSync(workspace.path('.hotpath/words'), download.path('.hotpath/words'), { recursive: true });
  expect(cli(download.root, ['compare', '--format', 'json']).json().verdict).toEqual(json().verdict);
});

test.each([
  [['--against', 'nowhere'], '`nowhere` names no commit'],
  [['--against', 'HEAD', '--benchmark', 'other'], 'benchmark `other` has no `command`'],
  [['--against', 'HEAD', '--harness', '.'], 'is the whole project'],
  [['--against', 'HEAD', '--harness', '..'], "is not among the repository's files"],
  [['--against', 'HEAD', '--policy', 'typo.toml'], 'typo.toml: there is no such file'],
])('%j is refused before anything runs', (args, cause) => {
  const { status, stdout, stderr, calls } = run(committed(MEASURABLE), args);
  expect({ status, stdout, calls }).toEqual({ status: 1, stdout: '', calls: [] });
  expect(stderr).toContain(cause);
});

test('an absolute path into the project is moved inside a longer argument, and through a link', () => {
  const workspace = committed(MEASURABLE);
  workspace.write({ 'cost.txt': '150' });
  const link = workspace.path('../a link');
  symlinkSync(workspace.root, link);
  for (const folder of [workspace.root, link]) {
    const script = `cd '${folder}' && '${process.execPath}' bench.cjs`;
    const { status, calls } = run(workspace, ['--against', 'HEAD', '--', 'sh', '-c', script]);
    expect([status, calls.slice(-3).map(({ cost }) => cost)]).toEqual([1, ['100', '150', '100']]);
  }
});

test('a file that the baseline lacks is never taken from the working tree', () => {
  const workspace = committed(MEASURABLE);
  workspace.write({ 'cost.txt': '150', 'new.cjs': MEASURABLE['bench.cjs'] });
  const { status, stderr, calls } = run(workspace, [
    '--against',
    'HEAD',
    '--',
    process.execPath,
    workspace.path('new.cjs'),
  ]);
  expect([status, calls]).toEqual([1, []]);
  expect(stderr).toContain('The baseline has no `new.cjs`; add it to `harness`');
});

test('a harness that the baseline cannot run is named', () => {
  const workspace = committed(SCRIPTED);
  workspace.write({ 'new.sh': '', 'bench.sh': `sh new.sh || exit\n${SCRIPTED['bench.sh']}` });
  expect(run(workspace, ['--against', 'HEAD', '--harness', 'bench.sh']).stderr).toContain(
    "The baseline was given the working tree's `bench.sh`.",
  );
});

test('an invalid policy is refused before anything runs', () => {
  const { status, stderr, calls } = run(committed({ ...MEASURABLE, 'hotpath/policy.toml': 'bogus = 1' }), [
    '--against',
    'HEAD',
  ]);
  expect([status, calls]).toEqual([1, []]);
  expect(stderr).toContain('hotpath/policy.toml:1: unknown field `bogus`');
});
