import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { findDefaultBranch } from '../../server/src/workspace/default-branch';
import { cli } from '../support/cli';
import { OUR_CLIENT, PATIENCE, start } from '../support/lsp-client';
import { commit, committed, verdictIn } from '../support/measuring';
import { SELECTABLE, SLOWER, SPEED_TESTS } from '../support/single';

const FILE = 'test_speed.py';

test('one benchmark is measured alone, and only its lens shows the answer, until the code changes', async () => {
  const workspace = committed(SELECTABLE);
  workspace.git('branch', '-m', 'trunk');
  workspace.git('switch', '-c', 'change');
  workspace.write(SLOWER);
  const client = await start(workspace, OUR_CLIENT);
  await client.open(FILE);
  const titles = async () =>
    (await client.lenses(FILE)).map(({ range, command }) => `${range.start.line} ${command?.title}`);
  const expectAnswer = (answer: string) =>
    vi.waitFor(async () => expect((await titles())[1]).toBe(`0 ${answer}`), PATIENCE);
  expect(await titles()).toEqual(['0 Compare with trunk', '3 Compare with trunk']);

  const { only } = (await client.lenses(FILE))[0]?.command?.arguments?.[0] ?? {};
  const { status, json } = cli(workspace.root, ['run', `--only=${only}`, '--format=json']);
  expect([status, json()]).toMatchObject([
    1,
    { state: 'regressed', rounds: 4, verdict: { regressions: 1 }, warnings: [{ code: 'one-benchmark' }] },
  ]);
  expect(cli(workspace.root, ['compare']).stderr).toContain('No results were found');
  expect(existsSync(workspace.path('.hotpath/.history'))).toBe(false);
  const answer = '▲ timing +50% vs trunk, 4 rounds';
  await expectAnswer(answer);

  commit(workspace, { 'README.md': 'Slower.' });
  await client.type(FILE, `${SPEED_TESTS}\n`);
  await expectAnswer(`The code has changed since: ${answer}`);
  await client.type(FILE, SPEED_TESTS);
  await expectAnswer(answer);
  workspace.write({ 'hotpath/gate.toml': '[benchmarks.timing]\nmin_percent_change = 60\n', 'costs.txt': '' });
  await expectAnswer('The code has changed since: No regression vs trunk (timing +50%), 4 rounds');

  await client.configure({ lens: { compare: false } });
  await vi.waitFor(async () => expect(await titles()).toEqual([]), PATIENCE);
});

test('there is no lens without trust', async () => {
  const initializationOptions = { clientCommands: true, trusted: false };
  const client = await start(committed(SELECTABLE), { initialize: { initializationOptions } });
  await client.open(FILE);
  expect(await client.lenses(FILE)).toEqual([]);
});

test('a new benchmark is copied to the baseline, an edited one is doubted, and a pass is never plain', () => {
  const workspace = committed({ ...SELECTABLE, ...SLOWER, 'lib.py': '' });
  const edited = SPEED_TESTS.replace('[1]', '[1, 2]');
  workspace.write({ [FILE]: `${edited}\ndef test_new(benchmark):\n    pass\n` });
  const codesOn = (which: string) => {
    const { state, said } = verdictIn(workspace, ['run', `--only=${FILE}:${which}`, '--rounds=1']);
    return [state, ...said.map((each) => each.replace(/:.*/, ''))];
  };
  expect(codesOn('test_new')).toEqual(expect.arrayContaining(['passed_with_warnings', 'one-benchmark', 'same-code']));
  expect(codesOn('5')).toContain('unlike-work');
  expect(cli(workspace.root, ['run', `--only=${FILE}:test_plain`]).stderr).toContain(
    'one of `test_sort`, `test_sort_more`',
  );
});

test("the default branch is the remote's, and its newer copy", async () => {
  const workspace = committed({ 'a.txt': '' });
  workspace.git('branch', 'stable');
  expect(await findDefaultBranch(workspace.root)).toEqual({ name: 'main', ref: 'main' });
  workspace.git('update-ref', 'refs/remotes/origin/stable', 'HEAD');
  workspace.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/stable');
  expect(await findDefaultBranch(workspace.root)).toEqual({ name: 'stable', ref: 'stable' });
  workspace.git('update-ref', 'refs/remotes/origin/stable', commit(workspace, { 'a.txt': 'b' }));
  expect(await findDefaultBranch(workspace.root)).toEqual({ name: 'stable', ref: 'origin/stable' });
});
