// What Windows does differently, injected.
import { symlinkSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { runProgram, startProgram } from '../../../server/src/workspace/run/program';
import { readRecipe } from '../../../server/src/workspace/run/recipe';
import { withSides } from '../../../server/src/workspace/run/side';
import { measureOnce } from '../../../server/src/workspace/run/steps';
import { TestWorkspace } from '../../support/lsp-workspace';
import { committed, SCRIPTED } from '../../support/measuring';

const { execa } = vi.hoisted(() => ({ execa: vi.fn() }));
vi.mock('execa', async (original) => {
  execa.mockImplementation((await original<typeof import('execa')>()).execa);
  return { execa };
});
vi.mock('../../../server/src/workspace/run/service', () => ({ withService: async () => 0 }));
afterEach(() => vi.unstubAllGlobals());

const { signal } = new AbortController();

test.each([
  [1, 'no-such-program', 'could not start (there is no such program)'],
  [9009, 'no-such-program', 'could not start (there is no such program)'],
  [1, 'sh', 'exited with status 1'],
])('when cmd.exe exits with %i for `%s`, it %s', async (exitCode, program, how) => {
  execa.mockReturnValueOnce(Promise.resolve({ exitCode }));
  const launch = { role: 'The command', command: [program], cwd: '.', env: process.env };
  expect((await runProgram(launch, signal)).how).toBe(how);
});

test('a program is ended even when `taskkill` fails', async () => {
  const { ended, stop } = startProgram({ role: 'The service', command: ['sleep', '100'], cwd: '.', env: process.env });
  execa.mockReturnValueOnce(Promise.resolve({ failed: true }));
  vi.stubGlobal('process', { ...process, platform: 'win32' });
  await stop();
  expect((await ended).how).toBe('was ended by SIGKILL');
});

test('a project that is reached by another name, as through a junction or a `subst` drive, is measured', async () => {
  const workspace = committed({ ...SCRIPTED, 'benches/input.txt': '' });
  workspace.write({ 'lib.sh': 'echo 100\n' });
  const root = workspace.path('../junction');
  symlinkSync(workspace.root, root);
  const recipe = await readRecipe(root, { command: [], harness: [`${root}/benches`] });
  const run = await withSides(root, recipe, { signal, onStep() {}, onWarning() {} }, async (sides) =>
    (await sides.checkOut(workspace.git('rev-parse', 'HEAD'))).measure(`${sides.scratch}/base`),
  );
  expect(run.tables[0]?.entries[0]?.metrics.value).toBe(10e6);
});

test('a service that was ended before it wrote its report is explained', async () => {
  const { root } = new TestWorkspace(SCRIPTED);
  const recipe = { ...(await readRecipe(root, { command: [] })), service: { command: ['serve'] } };
  vi.stubGlobal('process', { ...process, platform: 'win32' });
  const turn = { recipe, place: { name: 'The baseline', root, env: {} }, out: `${root}/base`, signal };
  await expect(measureOnce(turn)).rejects.toThrow('Windows ends a service before it can write a hotpath report');
});
