import { expect, test } from 'vitest';
import type { CompletionList, DocumentSymbol, FoldingRange, Location, TextEdit } from 'vscode-languageserver';
import { COMMANDS } from '../../server/src/protocol/commands';
import { OUR_CLIENT, start, type TestClient } from '../support/lsp-client';
import { POLICY, POLICY_TEXT, SOURCE, shop } from '../support/lsp-fixtures';

/** Types a text whose `‸` is the cursor, and accepts a completion there. */
async function accept(client: TestClient, typed: string, label: string): Promise<string> {
  await client.type(POLICY, typed.replace('‸', ''));
  const list = await client.ask<CompletionList>('completion', POLICY, { position: client.position(POLICY, typed) });
  const edit = list?.items.find((item) => item.label === label)?.textEdit as TextEdit;
  await client.apply(POLICY, { changes: { [client.workspace.uri(POLICY)]: [edit] } });
  return client.text(POLICY);
}

test('a misspelt key is an error that its fix mends', async () => {
  const client = await start({ [POLICY]: POLICY_TEXT });
  await client.replace(POLICY, 'metrics', 'metrcis');
  await client.expectProblems(POLICY, ['error unknown-key: metrcis']);
  await client.apply(POLICY, (await client.actions(POLICY, 'metrcis'))[0]?.edit);
  expect(client.text(POLICY)).toBe(POLICY_TEXT);
  await client.expectProblems(POLICY, []);
});

test('a setting turns unknown keys into warnings, and the policy then judges', async () => {
  const client = await start(shop({ [POLICY]: `${POLICY_TEXT}newer_key = 1\n` }));
  await client.open(POLICY);
  await client.expectProblems(POLICY, ['error unknown-key: newer_key']);
  await client.configure({ policy: { unknownKeys: 'warning' } });
  await client.expectProblems(POLICY, ['warning unknown-key: newer_key']);
  await client.expectProblems(SOURCE, ['error regression: price']);
});

test('settings are fetched from a client that offers them, and nonsense gets the default', async () => {
  const client = await start(
    { [POLICY]: `${POLICY_TEXT}newer_key = 1\n` },
    { initialize: { capabilities: { workspace: { configuration: true } } } },
  );
  await client.open(POLICY);
  client.connection.onRequest('workspace/configuration', () => [{ 'policy.unknownKeys': 'warning' }]);
  await client.connection.sendNotification('workspace/didChangeConfiguration', { settings: null });
  await client.expectProblems(POLICY, ['warning unknown-key: newer_key']);
  await client.configure({ policy: { unknownKeys: 7 } });
  await client.expectProblems(POLICY, ['error unknown-key: newer_key']);
});

test('a policy saved as UTF-16 is an error although the editor can show it', async () => {
  const client = await start({ [POLICY]: Buffer.from(`\uFEFF${POLICY_TEXT}`, 'utf16le') });
  await client.open(POLICY, POLICY_TEXT);
  await client.settle();
  expect(client.problems(POLICY)).toEqual(['error encoding: pr_check = "fail"']);
  client.workspace.write({ [POLICY]: POLICY_TEXT });
  await client.expectProblems(POLICY, []);
});

test('completion offers keys, and names from the results', async () => {
  const client = await start(shop());
  await client.settle();
  expect(await accept(client, '[functions.alloc]\nmin_per‸', 'min_percent_change')).toBe(
    '[functions.alloc]\nmin_percent_change = 20',
  );
  expect(await accept(client, '[functions]\nignore = ["shop::pr‸"]', 'shop::price')).toBe(
    '[functions]\nignore = ["shop::price"]',
  );
});

test('hover, outline and folding', async () => {
  const client = await start({ [POLICY]: POLICY_TEXT });
  await client.open(POLICY);
  expect(await client.hover(POLICY, 'min_percent_change')).toContain('functions.alloc.min\\_percent\\_change');
  const symbols = await client.ask<DocumentSymbol[]>('documentSymbol', POLICY);
  expect(symbols?.map(({ name }) => name)).toEqual(['pr_check', 'functions.alloc']);
  expect(await client.ask<FoldingRange[]>('foldingRange', POLICY)).toMatchObject([{ startLine: 3, endLine: 7 }]);
});

test.each([
  ['our client', OUR_CLIENT, { command: COMMANDS.showSection, arguments: [{ section: 'functions.alloc' }] }],
  ['another client', {}, { command: '' }],
])("a section's effect is a lens in %s", async (_, options, command) => {
  const client = await start(shop(), options);
  await client.open(POLICY);
  await client.settle();
  expect(await client.lenses(POLICY)).toMatchObject([
    { range: { start: { line: 3 } }, command: { title: '1 regression, 2 unchanged', ...command } },
  ]);
});

test('patterns show their matches and lead to them, and limits show their headroom', async () => {
  const text = `${POLICY_TEXT}ignore = ["shop::p*"]\n[[functions.budgets]]\nmatch = "shop::render"\nalloc = { avg = "220 B" }\n`;
  const client = await start(shop({ [POLICY]: text }));
  await client.open(POLICY);
  await client.settle();
  expect(await client.hints(POLICY)).toEqual([
    expect.stringMatching(/^ignore = \["shop::p\*" «.*\b2\b/),
    expect.stringMatching(/^match = "shop::render" «.*\b1\b/),
    expect.stringMatching(/^alloc = \{ avg = "220 B" «.*110 B.*50%/),
  ]);
  const found = await client.ask<Location[]>('definition', POLICY, { position: client.position(POLICY, 'shop::p*') });
  expect(found?.map(({ range }) => client.textIn(SOURCE, range))).toEqual(['price', 'parse']);
});

test('benchmarks.toml is validated too', async () => {
  const file = 'hotpath/benchmarks.toml';
  const client = await start({ [file]: '[api]\nhaed = "out.json"\n' });
  await client.open(file);
  await client.expectProblems(file, ['error unknown-key: haed']);
});
