import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { OUR_CLIENT, start } from '../support/lsp-client';
import { type Files, type TestWorkspace, under } from '../support/lsp-workspace';
import {
  commit,
  committed,
  contentsOf,
  READING_GATE,
  READING_TABLE,
  reporting,
  SCRIPTED,
  verdictIn,
} from '../support/measuring';
import { k6Export } from '../support/tool-results';

const RUN = ['run', '--against', 'HEAD'];
const RESULTS = '.hotpath/default';

/** A project with a harmless change in its working tree. */
function changed(files: Files = {}): TestWorkspace {
  const workspace = committed({ ...SCRIPTED, ...files });
  workspace.write({ 'README.md': 'Reworded.\n' });
  return workspace;
}

/** Makes a function of `fs` fail as on a locked folder, for the first few paths that match. */
function locking(workspace: TestWorkspace, call: string, path: RegExp, times = Infinity): Record<string, string> {
  workspace.write({
    '../lock.cjs': `const fs = require('fs'), real = fs.${call}; let left = ${times};
      fs.${call} = (...args) => {
        if (${path}.test(args[0]) && fs.existsSync(args[0]) && left-- > 0) throw Object.assign(new Error('EBUSY: locked'), { code: 'EBUSY' });
        return real(...args);
      };
      const timers = require('timers/promises'), wait = timers.setTimeout;
      timers.setTimeout = (ms) => wait(Math.min(ms, 10));`,
  });
  return { NODE_OPTIONS: `--require ${workspace.path('../lock.cjs')}` };
}

test('a run that fails or writes `[]` keeps the good results, which are stale until one succeeds', () => {
  const workspace = changed();
  expect(verdictIn(workspace, RUN).state).toBe('passed');
  const good = contentsOf(workspace.path(RESULTS));
  for (const [script, cause] of [
    ['exit 3', 'exited with status 3'],
    ['echo [] > "$1/reading.json"', 'wrote'],
  ] as const) {
    workspace.write({ 'bench.sh': script });
    expect(verdictIn(workspace, RUN)).toMatchObject({ status: 1, state: undefined });
    expect(contentsOf(workspace.path(RESULTS))).toEqual(good);
    expect(verdictIn(workspace, ['compare'])).toMatchObject({
      state: 'passed_with_warnings',
      said: [
        expect.stringMatching(new RegExp(`^stale-results: .* The working tree's command .* ${cause}`)),
        expect.stringContaining('has changed since it was measured, in `bench.sh`'),
      ],
    });
  }
  workspace.write({ 'bench.sh': SCRIPTED['bench.sh'] });
  expect(verdictIn(workspace, RUN).state).toBe('passed');
});

test('an open editor learns that a run failed', async () => {
  const reading = JSON.stringify([{ name: 'cost', unit: 'ms', value: 10 }]);
  const client = await start(
    {
      ...SCRIPTED,
      'bench.sh': 'exit 3',
      [`${RESULTS}/base.json`]: reading.replace('10', '10.1'),
      [`${RESULTS}/head.json`]: reading,
    },
    OUR_CLIENT,
  );
  const status = () => expect.poll(() => client.status?.text, { timeout: 20_000 });
  await status().toMatch(/^No regressions$/);
  client.workspace.git('init');
  commit(client.workspace, {});
  expect(cli(client.workspace.root, RUN).status).toBe(1);
  await status().toMatch(/1 warning/);
});

test("a run replaces its own results, and deletes nothing of the user's", () => {
  const workspace = changed();
  workspace.write({ [`${RESULTS}/notes.md`]: 'mine', [`${RESULTS}/base/by-hand.json`]: 'also mine' });
  expect(verdictIn(workspace, RUN)).toMatchObject({
    state: 'passed',
    stderr: expect.stringContaining('default/kept/'),
  });
  workspace.write({ [`${RESULTS}/head/flame.svg`]: 'added later' });
  expect(verdictIn(workspace, RUN).state).toBe('passed');

  const files = Object.entries(contentsOf(workspace.path(RESULTS)));
  const kept = files.flatMap(([path]) => /^kept\/[^/]+\/(.*)/.exec(path)?.[1] ?? []);
  expect(kept).toEqual(['base/by-hand.json', 'head/flame.svg', 'head/reading.json']);
  expect(files.map(([, text]) => text)).toEqual(expect.arrayContaining(['mine', 'also mine', 'added later']));
});

test('a locked folder is tried again, and one that stays locked costs no result', () => {
  const workspace = changed();
  expect(verdictIn(workspace, RUN, locking(workspace, 'renameSync', /head$/, 3)).state).toBe('passed');

  workspace.write({ 'lib.sh': 'echo 100\n' });
  const earlier = contentsOf(workspace.path(RESULTS));
  const { stderr } = verdictIn(workspace, RUN, locking(workspace, 'renameSync', /measuring.*both.head$/));
  expect(contentsOf(workspace.path(RESULTS))).toEqual(earlier);
  expect(readdirSync(/they stay in (.*) until/.exec(stderr)?.[1] ?? '')).toEqual(
    expect.arrayContaining(['.run.json', 'base', 'base-after', 'head']),
  );

  const env = { ...locking(workspace, 'rmSync', /\.measuring$|hotpath-lens-baseline/), TMPDIR: workspace.path('..') };
  expect(verdictIn(workspace, RUN, env)).toMatchObject({
    state: 'regressed',
    stderr: expect.stringContaining('A temporary folder could not be removed'),
  });
});

test('a name that holds the repository or `{out}` is the same on both sides', () => {
  const results = `{"results": [{"command": "'"$2"'", "mean": 1, "stddev": 0.01, "times": [0.99, 1, 1.0'$$']}]}`;
  const workspace = changed({
    'bench.sh': `echo '${results}' > "$1/times.json"`,
    'hotpath/gate.toml': '[benchmarks.timing]',
  });
  symlinkSync(workspace.root, workspace.path('../link'));
  const timed = `sh ${workspace.path('lib.sh')} ${workspace.path('../link/README.md')} {out}/sorted`;
  expect(verdictIn(workspace, [...RUN, '--', 'sh', 'bench.sh', '{out}', timed]).state).toBe('passed');
  expect(JSON.parse(workspace.read(`${RESULTS}/base/times.json`)).results[0].command).toBe(timed);
});

test("k6's exit status 99 is a note, and any other tool's is a failure", () => {
  const workspace = changed({
    'summary.json': JSON.stringify(k6Export()),
    'bench.sh': 'cp summary.json "$1"; exit 99',
    'hotpath/gate.toml': '[load.timing]\n',
  });
  const { status, notes } = verdictIn(workspace, RUN);
  expect([status, notes]).toEqual([0, expect.arrayContaining([expect.stringContaining('threshold in the k6 script')])]);
  workspace.write({ 'bench.sh': `${SCRIPTED['bench.sh']}exit 99` });
  expect(verdictIn(workspace, RUN)).toMatchObject({ status: 1, stderr: expect.stringContaining('status 99') });
});

test.each([
  ['its table', { ...SCRIPTED, 'hotpath/benchmarks.toml': `${READING_TABLE}base = "absent.json"\n` }, '', []],
  [
    'its script',
    { 'bench.sh': reporting('echo 10'), 'hotpath/gate.toml': READING_GATE },
    '',
    ['--', 'sh', 'bench.sh', '{out}'],
  ],
  ['its project', under('shop', SCRIPTED), 'shop', []],
])('a benchmark whose baseline lacks %s is measured alone', (_, files, folder, args) => {
  const workspace = committed({ 'README.md': '' });
  workspace.write(files);
  const { status, json } = cli(workspace.path(folder), [...RUN, '--format', 'json', ...args]);
  expect([status, json()]).toMatchObject([0, { state: 'passed_with_warnings', warnings: [{ code: 'new-benchmark' }] }]);
});

test('a baseline that has the benchmark and fails is an error', () => {
  const workspace = changed({ 'bench.sh': 'exit 3' });
  workspace.write({ 'bench.sh': SCRIPTED['bench.sh'], 'added.sh': '' });
  expect(verdictIn(workspace, RUN)).toMatchObject({ status: 1, state: undefined });
  expect(existsSync(workspace.path(RESULTS))).toBe(false);
});
