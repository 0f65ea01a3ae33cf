// Faults that have been reported against similar tools, each under the rule that it teaches.
import { win32 } from 'node:path';
import { expect, test, vi } from 'vitest';
import { pathOf } from '../../server/src/lsp/documents';
import { OUR_CLIENT, PATIENCE, start } from '../support/lsp-client';
import {
  AFTER,
  BASE,
  BEFORE,
  crlf,
  HEAD,
  POLICY,
  POLICY_TEXT,
  report,
  SOURCE,
  SOURCE_TEXT,
  shop,
  without,
} from '../support/lsp-fixtures';
import { TestWorkspace, under } from '../support/lsp-workspace';

const PRICE = ['error regression: price'];
const RENDER = ['error regression: render'];
const OTHER = report({ ...BEFORE, render: 200 });

test('policy files are selected by path, not by language', async () => {
  const client = await start({ [POLICY]: 'oops = 1\n', 'deploy/policy.toml': 'oops = 1\n' });
  await client.open('deploy/policy.toml');
  await client.open(POLICY);
  await client.settle();
  expect(client.problems(POLICY)).toEqual(['error unknown-key: oops']);
  expect(client.problems('deploy/policy.toml')).toEqual([]);
});

test.each([
  'file:///C:/a b/[x]/policy.toml',
  'file:///c%3A/a%20b/%5Bx%5D/policy.toml',
  'file:///C%3a/a%20b/[x]/./policy.toml',
])('Windows paths: %s has the one spelling', (uri) => expect(pathOf(uri, win32)).toBe('c:\\a b\\[x]\\policy.toml'));

test("a folder's name may hold spaces and brackets, and an open file keeps the client's spelling", async () => {
  const client = await start(new TestWorkspace(shop(), 'my [app] #1'));
  await client.expectProblems(SOURCE, PRICE);
  const uri = client.workspace.uri(SOURCE).replace('%5B', '[').replace('%5D', ']');
  await client.connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'rust', version: 1, text: SOURCE_TEXT },
  });
  await client.settle();
  expect(client.published.get(uri)).toHaveLength(1);
  expect(client.diagnostics(SOURCE)).toEqual([]);
});

test.each([
  ['LF', (text: string) => text],
  ['CRLF', crlf],
])('columns are UTF-16 and line ends are kept, with %s', async (_, ends) => {
  const client = await start(shop({ [SOURCE]: ends(`/* 😀 */ ${SOURCE_TEXT}`), [POLICY]: ends(POLICY_TEXT) }));
  await client.open(SOURCE);
  await client.expectProblems(SOURCE, PRICE);
  expect(await client.ask('inlayHint', SOURCE, { range: client.diagnostics(SOURCE)[0]?.range })).toMatchObject([
    { position: { line: 0, character: 32 } },
  ]);
  await client.apply(POLICY, (await client.actions(SOURCE, 'price'))[0]?.edit);
  expect(client.text(POLICY)).toBe(ends(`${POLICY_TEXT}ignore = ["shop::price"]\n`));
  await client.type(POLICY, ends('# 😀\nfunctions = { ignore = ["😀"], oops = 1 }\n'));
  await client.expectProblems(POLICY, ['error unknown-key: oops']);
});

test.each([
  '[functions.alloc]\njudged = true\noops = 1\n',
  'functions.alloc.oops = 1\n',
  'functions = { alloc = { judged = true, oops = 1 } }\n',
])('one mistake gives one diagnostic, on its own token: %j', async (text) => {
  const client = await start({ [POLICY]: text });
  await client.open(POLICY);
  await client.settle();
  expect(client.problems(POLICY)).toEqual(['error unknown-key: oops']);
});

test("patterns follow hotpath's rules, not a file glob's", async () => {
  const client = await start(shop({ [POLICY]: `${POLICY_TEXT}ignore = ["shop::pric?", "price"]\n` }));
  await client.expectProblems(SOURCE, PRICE);
  await client.replace(POLICY, '"price"', '"s*e"');
  await client.expectProblems(SOURCE, []);
});

test('anything inferred is a hint with a code and an off switch', async () => {
  const client = await start(shop({ [POLICY]: `${POLICY_TEXT}ignore = ["shop::gone"]\n` }));
  const hint = ['hint unmatched-pattern: "shop::gone"'];
  await client.open(POLICY);
  await client.expectProblems(POLICY, hint);
  expect(await client.actions(POLICY, 'shop::gone')).toMatchObject([{ diagnostics: [{ code: 'unmatched-pattern' }] }]);
  await client.configure({ advice: { disabledCodes: ['unmatched-pattern'] } });
  await client.expectProblems(POLICY, []);
  await client.configure({});
  await client.expectProblems(POLICY, hint);
  await client.configure({ advice: { enabled: false } });
  await client.expectProblems(POLICY, []);
});

const twins = () => new TestWorkspace({ ...under('one', shop()), ...under('two', shop({ [HEAD]: OTHER })) });

test('each finding is resolved from its own root, as folders come and go', async () => {
  const workspace = twins();
  const [one, two] = ['one', 'two'].map((name) => ({ uri: workspace.uri(name), name }));
  const client = await start(workspace, { initialize: { workspaceFolders: one && [one] } });
  const change = (event: object) =>
    client.connection.sendNotification('workspace/didChangeWorkspaceFolders', { event });
  await change({ added: [two], removed: [] });
  await client.expectProblems(`one/${SOURCE}`, PRICE);
  await client.expectProblems(`two/${SOURCE}`, RENDER);
  await change({ added: [], removed: [one] });
  await client.expectProblems(`one/${SOURCE}`, []);
  expect(client.problems(`two/${SOURCE}`)).toEqual(RENDER);
});

test('a root inside the folder is found from an opened file, and does not mark its twin', async () => {
  const client = await start(twins());
  await client.open(`one/${SOURCE}`);
  await client.open(`two/${SOURCE}`);
  await client.settle();
  expect(client.problems(`two/${SOURCE}`)).toEqual(RENDER);
  expect(await client.hints(`one/${SOURCE}`)).toEqual(['pub fn price() -> u32 { «▲ alloc +50%»']);
});

test('a finding that cannot be located is listed as such, on the policy', async () => {
  const client = await start(shop({ [SOURCE]: 'pub fn render() {}\n' }));
  await client.expectProblems(POLICY, ['error regression: 20']);
  expect(client.diagnostics(POLICY)[0]?.message).toContain('Not located');
});

test('target/ is seen without a watcher, also after it was cleaned', async () => {
  const client = await start(without(shop(), BASE, HEAD));
  const results = (head: string) => ({ 'target/hotpath/base.json': report(BEFORE), 'target/hotpath/head.json': head });
  await client.settle();
  client.workspace.write(results(report(AFTER)));
  await client.expectProblems(SOURCE, PRICE);
  client.workspace.remove('target');
  await client.expectProblems(SOURCE, []);
  client.workspace.write(results(OTHER));
  await client.expectProblems(SOURCE, RENDER);
});

test('a half-written report is an error that no older result stands in for, and a rename is a write', async () => {
  const client = await start(shop({ 'next.tmp': OTHER }), OUR_CLIENT);
  await client.expectProblems(SOURCE, PRICE);
  client.workspace.write({ [HEAD]: OTHER.slice(0, 200) });
  await vi.waitFor(
    () => expect(client.status).toMatchObject({ state: 'invalid', text: 'Invalid: results cannot be read' }),
    PATIENCE,
  );
  expect(client.problems(SOURCE)).toEqual([]);
  expect(client.diagnostics(HEAD)).toMatchObject([{ code: 'unreadable' }]);
  client.workspace.rename('next.tmp', HEAD);
  await client.expectProblems(SOURCE, RENDER);
  await client.settle();
  expect(client.status?.benchmarks[0]?.notices).toEqual([]);
  expect(client.diagnostics(HEAD)).toEqual([]);
});

test('only the newest load wins', async () => {
  const filler = Object.fromEntries(Array.from({ length: 60_000 }, (_, index) => [`other::f${index}`, 100]));
  const client = await start(shop(), OUR_CLIENT);
  await client.settle();
  client.workspace.write({ [HEAD]: report({ ...AFTER, ...filler }) });
  const slow = client.settle();
  await vi.waitFor(() => expect(client.status?.loading).toBe(true), { ...PATIENCE, interval: 1 });
  client.workspace.write({ [HEAD]: OTHER });
  await Promise.all([slow, client.settle()]);
  expect(client.problems(SOURCE)).toEqual(RENDER);
});

test('marks follow edits, in the buffer and on disk, and say when the function changed', async () => {
  const client = await start(shop());
  await client.expectProblems(SOURCE, PRICE);
  client.workspace.write({ [SOURCE]: `// Moved.\n\n${SOURCE_TEXT}` });
  await client.expectProblems(SOURCE, PRICE);
  await client.type(SOURCE, `// Moved again.\n${client.text(SOURCE)}fn half(`);
  await client.expectProblems(SOURCE, PRICE);
  await client.type(SOURCE, SOURCE_TEXT.replace('    1', '    1 + 1'));
  await client.settle();
  expect(await client.hints(SOURCE)).toEqual(['pub fn price() -> u32 { «▲ alloc +50% (changed since measured)»']);
  expect(client.diagnostics(SOURCE)[0]?.message).toContain('changed since');
});

test("the old side of a diff is skipped, and a policy's problems go when it closes", async () => {
  const client = await start(shop());
  const uri = client.workspace.uri(POLICY).replace('file:', 'git:');
  await client.connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'toml', version: 1, text: 'oops = 1' },
  });
  await client.settle();
  expect([...client.published.keys()]).toEqual([client.workspace.uri(SOURCE)]);
  await client.type(POLICY, 'oops = 1');
  await client.expectProblems(POLICY, ['error unknown-key: oops']);
  await client.close(POLICY);
  await client.expectProblems(POLICY, []);
});

test('a path in a result never leads outside the workspace', async () => {
  const outside = (text: string) => text.replaceAll(SOURCE, '../outside.rs');
  const files = under(
    'inside',
    without(shop({ [BASE]: outside(report(BEFORE)), [HEAD]: outside(report(AFTER)) }), SOURCE),
  );
  const workspace = new TestWorkspace({ ...files, 'outside.rs': SOURCE_TEXT });
  const client = await start(workspace, {
    initialize: { workspaceFolders: [{ uri: workspace.uri('inside'), name: 'inside' }] },
  });
  await client.settle();
  expect([...client.published.keys()]).toEqual([workspace.uri(`inside/${POLICY}`)]);
});

test('marks sit at the end of the signature line, with a switch that leaves Problems alone', async () => {
  const client = await start(shop());
  await client.open(SOURCE);
  await client.settle();
  expect(await client.hints(SOURCE)).toEqual(['pub fn price() -> u32 { «▲ alloc +50%»']);
  expect(await client.lenses(SOURCE)).toEqual([]);
  await client.configure({ marks: { findings: false } });
  expect(await client.hints(SOURCE)).toEqual([]);
  expect(client.problems(SOURCE)).toEqual(PRICE);
});
