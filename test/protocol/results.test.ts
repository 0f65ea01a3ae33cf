import { cpSync, utimesSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { OUR_CLIENT, PATIENCE, start } from '../support/lsp-client';
import { AFTER, BASE, BEFORE, HEAD, POLICY, report, SOURCE, shop, without } from '../support/lsp-fixtures';
import { TestWorkspace } from '../support/lsp-workspace';
import { commit, committed } from '../support/measuring';

const OTHER = report({ ...BEFORE, render: 200 });

test('the example shows its one regression', async () => {
  const workspace = new TestWorkspace({});
  for (const part of ['Cargo.toml', 'src', 'hotpath'])
    cpSync(`examples/orders/${part}`, workspace.path(part), { recursive: true });
  const client = await start(workspace);
  await client.expectProblems('src/pricing.rs', ['error regression: price_order']);
  await client.replace(POLICY, 'min_percent_change = 20', 'min_percent_change = 5');
  await client.expectProblems('src/invoice.rs', ['error regression: render_invoice']);
});

test('the newest result wins, and the one before returns when it is deleted', async () => {
  const workspace = new TestWorkspace(shop({ '.hotpath/base.json': report(BEFORE), '.hotpath/head.json': OTHER }));
  utimesSync(workspace.path(HEAD), 1000, 1000);
  const client = await start(workspace);
  await client.expectProblems(SOURCE, ['error regression: render']);
  workspace.remove('.hotpath');
  await client.expectProblems(SOURCE, ['error regression: price']);
});

test('a result that cannot be read is named, and never looks like a pass', async () => {
  const client = await start(shop({ [HEAD]: '' }), OUR_CLIENT);
  await client.settle();
  expect(client.diagnostics(HEAD)).toMatchObject([{ code: 'unreadable', message: expect.stringContaining(HEAD) }]);
  expect(client.status).toMatchObject({ state: 'invalid', text: 'Invalid: results cannot be read' });
});

test('a pass does not stand for a benchmark with no head, or for code that was saved since', async () => {
  const workspace = committed(shop({ [HEAD]: report(BEFORE), 'src/unmeasured.rs': '' }));
  workspace.write({ '.hotpath/soak/base.json': OTHER });
  const client = await start(workspace, OUR_CLIENT);
  await client.settle();
  expect(client.status).toMatchObject({ state: 'invalid', text: 'soak: Invalid: head is missing' });
  await client.open('src/unmeasured.rs');
  workspace.remove('.hotpath');
  await vi.waitFor(() => expect(client.status?.state).toBe('passed'), PATIENCE);
  workspace.write({ 'src/unmeasured.rs': '// Saved.' });
  await vi.waitFor(() => expect(client.status?.state).toBe('passed_with_warnings'), PATIENCE);
});

test('large results arrive whole, with progress', async () => {
  const filler = Object.fromEntries(Array.from({ length: 12_000 }, (_, index) => [`other::f${index}`, 100]));
  const files = shop({ [BASE]: report({ ...filler, ...BEFORE }), [HEAD]: report({ ...filler, ...AFTER }) });
  const client = await start(files, { initialize: { capabilities: { window: { workDoneProgress: true } } } });
  const kinds = new Set<string>();
  client.connection.onNotification(
    '$/progress',
    ({ value }: { value: { kind: string } }) => void kinds.add(value.kind),
  );
  await client.open(POLICY);
  await client.request('hotpathLens/reload', {});
  expect(client.problems(SOURCE)).toEqual(['error regression: price']);
  expect((await client.lenses(POLICY))[0]?.command?.title).toBe('1 regression, 12002 unchanged');
  await vi.waitFor(() => expect([...kinds].sort()).toEqual(['begin', 'end', 'report']), PATIENCE);
});

test.each([
  ['rootUri alone', (uri: string) => ({ rootUri: uri, workspaceFolders: null })],
  ['no folder at all', () => ({ workspaceFolders: null })],
])('results are found with %s', async (_, initialize) => {
  const workspace = new TestWorkspace(shop());
  const client = await start(workspace, { initialize: initialize(workspace.uri()) });
  await client.open(SOURCE);
  await client.expectProblems(SOURCE, ['error regression: price']);
});

/** Results measured on the branch `work`, which `main` does not hold. */
function onBranch(): TestWorkspace {
  const workspace = new TestWorkspace(without(shop(), HEAD));
  workspace.git('init', '-b', 'main');
  workspace.git('add', '.');
  workspace.git('commit', '-m', 'Start');
  workspace.git('switch', '-c', 'work');
  commit(workspace, { 'src/work.rs': '' });
  workspace.write({ [HEAD]: report(AFTER, { git: { sha: workspace.git('rev-parse', 'HEAD') } }) });
  return workspace;
}

test('results from another branch are labelled and leave Problems, and return with their branch', async () => {
  const client = await start(onBranch(), OUR_CLIENT);
  await client.open(SOURCE);
  await client.expectProblems(SOURCE, ['error regression: price']);
  client.workspace.git('switch', 'main');
  await client.expectProblems(SOURCE, []);
  await client.settle();
  expect(client.status).toMatchObject({ state: 'regressed', text: '1 regression, 1 warning (another branch)' });
  expect(await client.hints(SOURCE)).toEqual(['pub fn price() -> u32 { «▲ alloc +50% (measured on another branch)»']);
  client.workspace.git('switch', 'work');
  await client.expectProblems(SOURCE, ['error regression: price']);
});

test('results from a commit that git does not know are labelled and stay in Problems', async () => {
  const workspace = onBranch();
  workspace.write({ [HEAD]: report(AFTER, { git: { sha: 'a'.repeat(40) } }) });
  const client = await start(workspace);
  await client.expectProblems(SOURCE, ['error regression: price']);
  expect(client.diagnostics(SOURCE)[0]?.message).toContain('git does not know');
});

test('Workspace Trust: reading needs none, and git runs only once it is granted', async () => {
  const workspace = onBranch();
  workspace.git('switch', 'main');
  const client = await start(workspace, { initialize: { initializationOptions: { trusted: false } } });
  await client.settle();
  expect(client.problems(SOURCE)).toEqual(['error regression: price']);
  await client.connection.sendNotification('hotpathLens/trust', { trusted: true });
  await client.expectProblems(SOURCE, []);
});
