import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { allocations } from '../support/judging';
import { TestWorkspace } from '../support/lsp-workspace';
import { ALLOC_POLICY, commit, committed, node, SCRIPTED } from '../support/measuring';
import { criterionFiles, hyperfineCommand } from '../support/tool-results';

const GATE = '[benchmarks.timing]\n';

/** Logs each step with the side's cost, and writes what hyperfine would for a command that takes about that long. */
const STEP = `const fs = require('node:fs');
const [step, out] = process.argv.slice(2);
const cost = Number(fs.readFileSync('cost.txt', 'utf8'));
fs.appendFileSync(process.env.LOG, step + cost + ' ');
const mean = cost * (1 + fs.statSync(process.env.LOG).size / 1e5);
const results = [{ command: 'work', mean, median: mean, stddev: 0.01, times: [mean - 0.01, mean, mean + 0.01] }];
if (out) fs.writeFileSync(out + '/times.json', JSON.stringify({ results }));`;

function project(tables: string) {
  const files = { 'step.cjs': STEP, 'cost.txt': '4', 'hotpath/gate.toml': GATE, 'hotpath/benchmarks.toml': tables };
  const workspace = committed(files);
  workspace.write({ 'cost.txt': '5' });
  const env = { LOG: workspace.path('../log') };
  return { workspace, hl: (...args: string[]) => cli(workspace.root, [...args, '--format=json'], { env }) };
}

const COMMAND = `command = ${node('step.cjs', 'run', '{out}')}\n`;

test('rounds build once, prepare on each change of side, and are judged again from disk', () => {
  const steps = `prepare = ${node('step.cjs', 'prepare')}\nbuild = ${node('step.cjs', 'build')}\n`;
  const { workspace, hl } = project(`[work]\n${COMMAND}${steps}rounds = 9\n`);
  const { status, json, stderr } = hl('run', '--against=main', '--rounds=auto');
  expect([status, json().state, json().rounds]).toEqual([1, 'regressed', 4]);
  expect(stderr).toContain('Round 4 of at most 20');
  expect(workspace.read('../log')).toBe(
    'prepare4 build4 run4 prepare5 build5 run5 run5 prepare4 run4 run4 prepare5 run5 run5 prepare4 run4 prepare5 ',
  );
  expect(hl('compare').json()).toEqual(json());
  workspace.write({ 'hotpath/gate.toml': `${GATE}min_percent_change = 30\n` });
  expect(hl('compare').json()).toMatchObject({ rounds: 4, verdict: { regressions: 0, inconclusive: 0 } });
});

test('`run --all` goes on past a benchmark that fails, and a time limit earns no green', () => {
  const { hl } = project(`[broken]\ncommand = ["no-such-program"]\n[work]\n${COMMAND}time_limit = "1ms"\n`);
  const { status, json } = hl('run', '--all', '--against=main');
  expect([status, json()]).toMatchObject([
    1,
    {
      state: 'invalid',
      benchmarks: [
        { benchmark: 'broken', state: 'invalid', problems: [{ message: expect.stringContaining('no-such-program') }] },
        { benchmark: 'work', state: 'passed_with_warnings', rounds: 1 },
      ],
    },
  ]);
});

test('under `--policy-from`, `run --all` misses no benchmark that the change removed', () => {
  const TABLES = 'hotpath/benchmarks.toml';
  const withTable = (name: string) => ({ [TABLES]: SCRIPTED[TABLES] + SCRIPTED[TABLES].replace('default', name) });
  const workspace = committed({ ...SCRIPTED, ...withTable('slow') });
  const messages = (...args: string[]) => {
    const { status, stdout } = cli(workspace.root, ['run', '--all', '--against=main', ...args]);
    return [status, stdout.match(/removes the benchmark `\w+`/g)];
  };
  workspace.git('switch', '--create', 'change');
  commit(workspace, { [TABLES]: SCRIPTED[TABLES] });
  workspace.git('switch', 'main');
  commit(workspace, { [TABLES]: withTable('slow')[TABLES] + SCRIPTED[TABLES].replace('default', 'later') });
  workspace.git('switch', 'change');
  expect(messages('--policy-from=main')).toEqual([1, ['removes the benchmark `slow`']]);
  expect(messages()).toEqual([0, null]);
});

test('`compare --all` gives the worst verdict in every format, and misses no declared benchmark', () => {
  const report = (price: number) => JSON.stringify(allocations({ price }));
  const workspace = new TestWorkspace({
    'hotpath/policy.toml': ALLOC_POLICY,
    '.hotpath/api/base.json': report(100),
    '.hotpath/api/head.json': report(200),
    '.hotpath/db/base.json': report(100),
    '.hotpath/db/head.json': report(101),
  });
  const all = (format: string) => cli(workspace.root, ['compare', '--all', `--format=${format}`]);
  expect(all('text')).toMatchObject({ status: 1, stdout: expect.stringMatching(/: 1 regressed, 1 passed\.\n$/) });
  expect(all('markdown').stdout).toMatch(/^## 🔺 2 benchmarks.*`db`.*### 🔺 api/s);
  expect(all('github').stdout).toMatch(/^::error .*title=api.*\napi: 1 regression.*\ndb: No regressions/);
  expect(all('sarif').json().runs).toMatchObject([{ results: [{ ruleId: 'regression' }] }, { results: [] }]);

  workspace.write({ '.hotpath/api/head.json': report(99), 'hotpath/benchmarks.toml': '[web]\nhead = "web.json"\n' });
  const { state, benchmarks } = all('json').json();
  expect([state, ...benchmarks.map((each: { state: string }) => each.state)].join()).toBe(
    'invalid,passed,passed,invalid',
  );
});

test('two baselines that Criterion saved are compared by name', () => {
  const saved = Object.entries({ main: 100, feature: 150, new: 101 }).flatMap(([name, mean]) =>
    Object.entries(criterionFiles(`target/criterion/parse/${name}`, 'parse', mean)),
  );
  const files = Object.fromEntries(saved.map(([path, json]) => [path, JSON.stringify(json)]));
  const { root } = new TestWorkspace({ ...files, 'hotpath/gate.toml': GATE });
  const compare = (...args: string[]) => cli(root, ['compare', ...args]);
  expect(compare('--base=main', '--head=feature').stdout).toMatch(/criterion \(main\).*criterion \(feature\).*\+50%/s);
  expect(compare('--base=main').status).toBe(0);
  expect(compare('--base=main', '--head=featuer').stderr).toContain('choose one of feature, main, new');
});

test('`exit_codes` also holds for the commands that hyperfine timed', () => {
  const results = (mean: number) =>
    JSON.stringify({ results: [hyperfineCommand('lint', { exit_codes: [1, 1, 1], mean })] });
  const workspace = new TestWorkspace({
    'hotpath/gate.toml': GATE,
    '.hotpath/lint/base.json': results(2),
    '.hotpath/lint/head.json': results(2.01),
  });
  expect(cli(workspace.root, ['compare']).stdout).toContain('failed in 3 of 3 runs');
  workspace.write({ 'hotpath/benchmarks.toml': '[lint]\nexit_codes = [0, 1]\n' });
  expect(cli(workspace.root, ['compare']).status).toBe(0);
});

test('without Valgrind, counting instructions says how to get it', () => {
  const { root } = committed({ 'hotpath/benchmarks.toml': '[work]\ncommand = ["true"]\n', 'bin/valgrind': '' });
  const git = execFileSync('which', ['git'], { encoding: 'utf8' }).trim();
  symlinkSync(git, join(root, 'bin/git'));
  const { status, stderr } = cli(root, ['run', '--against=main', '--measure=instructions'], {
    env: { PATH: join(root, 'bin') },
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('apt install valgrind')]);
});

test.each(['--rounds=0', '--time-limit=60'])('%s is refused before anything runs', (flag) => {
  expect(cli('.', ['run', '--against=main', flag]).status).toBe(2);
});
