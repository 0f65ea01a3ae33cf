import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLI, cli } from '../support/cli';
import type { TestWorkspace } from '../support/lsp-workspace';
import { callsIn, committed, contentsOf, isRunning, MEASURABLE, node } from '../support/measuring';

const RUN = ['run', '--against', 'HEAD'];
const PREVIOUS = { 'head.json': 'as it was' };

function project(cost: string, more = {}) {
  const workspace = committed({ ...MEASURABLE, ...more });
  workspace.write({ 'cost.txt': cost, '.hotpath/default/head.json': PREVIOUS['head.json'] });
  return { workspace, env: { CALLS: workspace.path('../calls') } };
}

function expectNothingLeft(workspace: TestWorkspace): void {
  const calls = callsIn(workspace.path('../calls'));
  expect(calls.flatMap(({ pid, children }) => [pid, ...children]).filter(isRunning)).toEqual([]);
  expect(workspace.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(calls.filter(({ cwd }) => cwd !== workspace.root && existsSync(cwd))).toEqual([]);
  const { '.failed/default.json': _, ...kept } = contentsOf(workspace.path('.hotpath'));
  expect(kept).toEqual({
    '.gitignore': '*\n',
    '.cache/.gitignore': '*\n',
    'default/head.json': PREVIOUS['head.json'],
  });
}

async function startHanging() {
  const { workspace, env } = project('150 hangs');
  const child = spawn(process.execPath, [CLI, ...RUN], {
    cwd: workspace.root,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  onTestFinished(() => void child.kill());
  await vi.waitFor(() => expect(callsIn(env.CALLS)).toHaveLength(2), { timeout: 30_000 });
  return { workspace, env, child, exited: once(child, 'exit') };
}

test.each([
  ['150 fails', /The working tree's command `.*` exited with status 3\.\n$/],
  ['150 silent', /The working tree's command `.*` wrote no results/],
])('a benchmark that %s is an error, and is not tried again', (cost, message) => {
  const { workspace, env } = project(cost);
  const { status, stdout, stderr } = cli(workspace.root, RUN, { env });
  expect([status, stdout, callsIn(env.CALLS).length]).toEqual([1, '', 2]);
  expect(stderr).toMatch(message);
  expectNothingLeft(workspace);
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGQUIT', 131],
  ['disconnect', 130],
] as const)('%s ends the whole process tree', async (how, status) => {
  const { workspace, child, exited } = await startHanging();
  if (how === 'disconnect') child.disconnect();
  else child.kill(how);
  expect((await exited)[0]).toBe(status);
  expectNothingLeft(workspace);
  expect(existsSync(workspace.path('.hotpath/.failed'))).toBe(false);
});

test('a second run is refused, and one that was killed outright is cleared by the next', async () => {
  const { workspace, env, child, exited } = await startHanging();
  expect(cli(workspace.root, RUN).stderr).toContain(`process ${child.pid} is measuring here`);
  child.kill('SIGKILL');
  await exited;
  for (const { pid, children } of callsIn(env.CALLS).slice(1))
    for (const each of [pid, ...children]) process.kill(each);
  workspace.write({ 'cost.txt': '100' });
  expect(cli(workspace.root, RUN).status).toBe(0);
  expect(workspace.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test("each side's own service is measured, and never another program on its port", async () => {
  const occupant = createServer().listen(0, '127.0.0.1');
  await once(occupant, 'listening');
  const { port } = occupant.address() as AddressInfo;
  const serve = `const cost = require('fs').readFileSync('cost.txt');
    setTimeout(() => require('http').createServer((_, response) => response.end(cost)).listen(${port}, '127.0.0.1'), 200);`;
  const load = `fetch('http://127.0.0.1:${port}').then((response) => response.json()).then((value) =>
    require('fs').writeFileSync(process.argv[2], JSON.stringify([{ name: 'latency', unit: 'ms', value }])));`;
  const { workspace } = project('150', {
    'serve.cjs': serve,
    'load.cjs': load,
    'hotpath/gate.toml': '[custom.reading]\n',
    'hotpath/benchmarks.toml': `[default]\ncommand = ${node('load.cjs', '{out}/load.json')}\nservice = { command = ${node('serve.cjs')}, ready_port = ${port} }\n`,
  });
  expect(cli(workspace.root, RUN).stderr).toContain(`port ${port} is in use`);
  await once(occupant.close(), 'close');

  workspace.write({ 'serve.cjs': 'process.exit(4)' });
  expect(cli(workspace.root, RUN).stderr).toMatch(/The working tree's service `.*` exited with status 4/);
  expectNothingLeft(workspace);

  workspace.write({ 'serve.cjs': serve });
  expect(cli(workspace.root, [...RUN, '--format', 'json']).json().verdict.regressions).toBe(1);
  const measured = (side: string) => JSON.parse(workspace.read(`.hotpath/default/${side}/load.json`))[0].value;
  expect(['base', 'head', 'base-after'].map(measured)).toEqual([100, 150, 100]);
  await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow();
});
