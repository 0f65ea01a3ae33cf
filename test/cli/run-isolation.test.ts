import { spawn } from 'node:child_process';
import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { recordsReads } from '../../server/src/workspace/run/reads';
import type { Files, TestWorkspace } from '../support/lsp-workspace';
import { commit, committed, READING_TABLE, reporting, SCRIPTED, verdictIn } from '../support/measuring';
import { describeIf } from '../support/skipping';

const RUN = ['run', '--against', 'HEAD'];
const SLOWER = { 'lib.sh': 'echo 100\n' };

/** Commits files that may name the project's own path, and then makes the code ten times slower. */
function slowedDown(files: (workspace: TestWorkspace) => Files): TestWorkspace {
  const workspace = committed({ ...SCRIPTED, '.gitignore': 'dist\nCargo.lock\n' });
  commit(workspace, files(workspace));
  workspace.write(SLOWER);
  return workspace;
}

/** Makes the command line's own process see access times that never change, as on Windows. */
function withoutAccessTimes(workspace: TestWorkspace): Record<string, string> {
  const lstat = 'const fs = require("fs"), { lstatSync } = fs;';
  workspace.write({
    '../blind.cjs': `${lstat} fs.lstatSync = (...args) => { const stats = lstatSync(...args); return stats && Object.assign(stats, { atimeNs: 0n }); };`,
  });
  return { NODE_OPTIONS: `--require ${workspace.path('../blind.cjs')}` };
}

const describeReads = describeIf(await recordsReads(tmpdir()), 'The temporary folder records no access times.');

describeReads('on a disk that records reads', () => {
  test('a script that names the repository is a problem, which `compare` repeats', () => {
    const workspace = slowedDown(({ root }) => ({ 'bench.sh': `cd ${root}\n${SCRIPTED['bench.sh']}` }));
    const said = [expect.stringMatching(/^problem: The baseline read the working tree's `lib.sh`.*relative paths/)];
    expect(verdictIn(workspace, RUN)).toMatchObject({ status: 1, state: 'invalid', said });
    expect(verdictIn(workspace, ['compare'])).toMatchObject({ status: 1, said });
    expect(existsSync(workspace.path('.hotpath/.history'))).toBe(false);
  });

  test("so is the working tree's build, behind a link on PATH", () => {
    const workspace = slowedDown(() => ({ 'bench.sh': reporting('shop') }));
    workspace.write({ 'dist/shop': '#!/bin/sh\necho 100\n', '../bin/.keep': '' });
    chmodSync(workspace.path('dist/shop'), 0o755);
    symlinkSync(workspace.path('dist/shop'), workspace.path('../bin/shop'));
    const { said } = verdictIn(workspace, RUN, { PATH: `${workspace.path('../bin')}:${process.env.PATH}` });
    expect(said).toEqual([expect.stringContaining("problem: The baseline read the working tree's `dist/shop`")]);
  });

  test('a copy outside the repository is a warning, since the checkout goes unused', () => {
    const workspace = slowedDown((project) => ({ 'bench.sh': reporting(`sh ${project.path('../installed.sh')}`) }));
    workspace.write({ '../installed.sh': SLOWER['lib.sh'] });
    expect(verdictIn(workspace, RUN).said).toEqual([
      expect.stringContaining('same-code: The baseline read neither its `lib.sh` nor any other code'),
    ]);
    expect(existsSync(workspace.path('.hotpath/.history'))).toBe(false);
  });

  test("so is a shared build folder that keeps the baseline's build", () => {
    const workspace = slowedDown((project) => ({
      'bench.sh': `built=${project.path('../built.sh')}\n[ $built -nt lib.sh ] || cp lib.sh $built\n${reporting('sh $built')}`,
    }));
    expect(verdictIn(workspace, RUN).said).toEqual([expect.stringContaining('Keep the build folder inside')]);
  });

  test("a baseline that builds over the working tree's build is a problem", () => {
    const workspace = slowedDown(({ root }) => ({
      'bench.sh': `built=${root}/dist/lib.sh\n[ $built -nt lib.sh ] || cp lib.sh $built\nsleep 0.02\n${reporting('sh $built')}`,
    }));
    workspace.write({ 'dist/lib.sh': SLOWER['lib.sh'] });
    expect(verdictIn(workspace, RUN).state).toBe('invalid');
  });

  test('a benchmark that asks git whether the tree is clean raises no alarm', () => {
    const workspace = slowedDown(() => ({
      'bench.sh': `git status\n${reporting('sh used.sh')}`,
      'used.sh': 'echo 10\n',
    }));
    expect(verdictIn(workspace, RUN)).toMatchObject({ state: 'passed', said: [] });
  });

  test('shared data, code that is not run, and an editor that reads changed files raise no alarm', () => {
    const workspace = slowedDown(() => ({
      '.gitignore': 'input.csv\n',
      'used.sh': 'echo 10\n',
      'bench.sh': `cat $INPUT; sleep 0.1\n${reporting('sh used.sh')}`,
    }));
    workspace.write({ 'input.csv': '1,2\n' });
    const editor = spawn('sh', ['-c', 'while cat lib.sh; do sleep 0.03; done'], {
      cwd: workspace.root,
      stdio: 'ignore',
    });
    onTestFinished(() => void editor.kill());
    expect(verdictIn(workspace, RUN, { INPUT: workspace.path('input.csv') })).toMatchObject({
      state: 'passed',
      said: [],
    });
  });
});

test('where reads cannot be seen, each route that is known beforehand is a warning', () => {
  const workspace = slowedDown(({ root }) => ({ 'bench.sh': `cd ${root}\n${SCRIPTED['bench.sh']}` }));
  const source = pathToFileURL(workspace.root).href;
  workspace.write({ 'dist/app': '', '../cargo/.crates.toml': `[v1]\n"shop 0.1.0 (path+${source})" = ["shop"]\n` });
  const { state, said } = verdictIn(workspace, RUN, {
    ...withoutAccessTimes(workspace),
    CARGO_INSTALL_ROOT: workspace.path('../cargo'),
    PATH: `${workspace.path('dist')}:${process.env.PATH}`,
  });
  expect(state).toBe('passed_with_warnings');
  expect(said).toEqual([
    expect.stringContaining('may have run `shop` as it is installed from the working tree'),
    expect.stringContaining('`bench.sh` names the working tree by its absolute path'),
    expect.stringContaining('PATH holds `dist`'),
  ]);
});

test('a build that the baseline lacks belongs in `prepare`, and is refused as a harness', () => {
  const workspace = slowedDown(() => ({ 'bench.sh': `set -e; cost=$(sh dist/lib.sh)\n${reporting('echo $cost')}` }));
  workspace.write({ 'dist/lib.sh': SLOWER['lib.sh'] });
  const { stderr } = verdictIn(workspace, RUN);
  expect(stderr).toMatch(/no `dist`; if it needs that, make it in `prepare`/);
  expect(stderr).not.toContain('harness');
  expect(verdictIn(workspace, [...RUN, '--harness', 'dist'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('dist: this harness path is a build of the working tree'),
  });

  const build = 'build = ["sh", "-c", "mkdir -p dist; cp lib.sh dist"]';
  workspace.write({ 'hotpath/benchmarks.toml': `${READING_TABLE}${build}\n` });
  expect(verdictIn(workspace, RUN)).toMatchObject({ state: 'regressed', said: [] });
});

test('the baseline gets the lock file that git ignores', () => {
  const workspace = slowedDown(() => ({ 'bench.sh': reporting('expr $(sh lib.sh) + $(cat Cargo.lock || echo 0)') }));
  workspace.write({ 'Cargo.lock': '5000' });
  expect(verdictIn(workspace, RUN).state).toBe('passed');
  expect(workspace.read('.hotpath/default/base/reading.json')).toContain('5010');
});

test.each([
  [{}, [], 'No code has changed since `HEAD`'],
  [{ 'hotpath/other-gate.toml': '' }, [], 'No code has changed since `HEAD`'],
  [SLOWER, ['--harness', 'lib.sh'], 'Only the harness has changed'],
])('the same code on both sides is a warning (%#)', (files, args, message) => {
  const workspace = committed(SCRIPTED);
  workspace.write(files);
  expect(verdictIn(workspace, [...RUN, ...args])).toMatchObject({
    state: 'passed_with_warnings',
    said: [expect.stringContaining(`same-code: ${message}`)],
  });
});
