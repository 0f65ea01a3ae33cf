import { utimesSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { OUR_CLIENT, PATIENCE, start } from '../support/lsp-client';
import { BEFORE, HEAD, readings, report, SOURCE, SOURCE_TEXT, shop } from '../support/lsp-fixtures';
import { TestWorkspace, under } from '../support/lsp-workspace';

const PRICE = ['error regression: price'];

test('findings leave a source file that is moved away, even an open one, and return with it', async () => {
  const client = await start(shop());
  await client.open(SOURCE);
  await client.expectProblems(SOURCE, PRICE);
  client.workspace.rename(SOURCE, 'lib.rs.away');
  await client.expectProblems(SOURCE, []);
  client.workspace.rename('lib.rs.away', SOURCE);
  await client.expectProblems(SOURCE, PRICE);
});

test('a source file and a project that appear later are found without a reload', async () => {
  const workspace = new TestWorkspace(shop());
  workspace.remove(SOURCE);
  const client = await start(workspace, OUR_CLIENT);
  await client.settle();
  workspace.write({ [SOURCE]: SOURCE_TEXT, ...under('services/cart', shop()) });
  await client.expectProblems(SOURCE, PRICE);
  await client.expectProblems(`services/cart/${SOURCE}`, PRICE);
});

test('an older pass does not stand in for broken results, also at the start', async () => {
  const workspace = new TestWorkspace(
    shop({
      '.hotpath/default/base.json': report(BEFORE),
      '.hotpath/default/head.json': report(BEFORE),
      [HEAD]: '{"ty',
    }),
  );
  for (const side of ['base', 'head']) utimesSync(workspace.path(`.hotpath/default/${side}.json`), 1000, 1000);
  const client = await start(workspace, OUR_CLIENT);
  await client.settle();
  expect(client.status?.benchmarks).toMatchObject([{ text: expect.stringContaining('cannot be read'), files: [HEAD] }]);
});

test('undoing an edit from before the start does not count as a change since measuring', async () => {
  const workspace = new TestWorkspace(shop({ [SOURCE]: SOURCE_TEXT.replace('    1', '    1 + 1') }));
  const later = Date.now() / 1000 + 60;
  utimesSync(workspace.path(SOURCE), later, later);
  const client = await start(workspace);
  await client.expectProblems(SOURCE, PRICE);
  await client.type(SOURCE, SOURCE_TEXT);
  expect(await client.hints(SOURCE)).toEqual(['pub fn price() -> u32 { «▲ alloc +50%»']);
});

test('no verdict is given while a failing benchmark is still unread', async () => {
  const runs = Array.from({ length: 40 }, (_, index) =>
    under(`.hotpath/b${index}`, { 'base.json': readings({ a: 10 }), 'head.json': readings({ a: index ? 10.1 : 20 }) }),
  );
  const workspace = new TestWorkspace(Object.assign({ 'hotpath/gate.toml': '[custom.reading]\n' }, ...runs));
  for (const side of ['base', 'head']) utimesSync(workspace.path(`.hotpath/b0/${side}.json`), 1000, 1000);
  const client = await start(workspace, OUR_CLIENT);
  const statuses: { state: string; loading: boolean }[] = [];
  client.connection.onNotification('hotpathLens/status', (status) => void statuses.push(status));
  await vi.waitFor(() => expect(statuses.at(-1)?.loading).toBe(false), PATIENCE);
  expect(statuses.at(-1)).toMatchObject({ text: expect.stringMatching(/^b0: 1 regression/) });
  expect(statuses.filter(({ state }) => state === 'passed')).toEqual([]);
});
