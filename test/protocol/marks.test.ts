import { expect, test } from 'vitest';
import { OUR_CLIENT, start } from '../support/lsp-client';
import {
  BASE,
  HEAD,
  POLICY,
  POLICY_TEXT,
  recordedComparison,
  report,
  SOURCE,
  shop,
  without,
} from '../support/lsp-fixtures';

test('improvements and added functions get marks that settings turn off, and stay out of Problems', async () => {
  const client = await start(
    shop({ [BASE]: report({ price: 100, render: 100 }), [HEAD]: report({ price: 150, render: 50, parse: 7 }) }),
  );
  await client.open(SOURCE);
  await client.settle();
  expect(await client.hints(SOURCE)).toEqual([
    'pub fn price() -> u32 { «▲ alloc +50%»',
    'pub fn render() -> u32 { «▼ alloc -50%»',
    'pub fn parse() -> u32 { «alloc added»',
  ]);
  expect(client.problems(SOURCE)).toEqual(['error regression: price']);
  await client.configure({ marks: { improvements: false, added: false } });
  expect(await client.hints(SOURCE)).toEqual(['pub fn price() -> u32 { «▲ alloc +50%»']);
});

test('on a long line the mark moves to the name, or before code that is far to the right', async () => {
  const deep = ' '.repeat(32);
  const source = `pub fn price(order: &Order, catalog: &Catalog) -> u32 { 1 }\n\n\n\n${deep}pub fn render() -> u32 { 2 }\n`;
  const client = await start(shop({ [SOURCE]: source, [HEAD]: report({ price: 150, render: 50, parse: 100 }) }));
  const textDocument = { uri: client.workspace.uri(SOURCE) };
  await client.open(SOURCE);
  await client.settle();
  const range = { start: { line: 0, character: 0 }, end: { line: 5, character: 0 } };
  const marks = () => client.connection.sendRequest('textDocument/inlayHint', { textDocument, range });
  expect(await marks()).toMatchObject([
    { position: { line: 0, character: 'pub fn price'.length } },
    { position: { line: 4, character: deep.length } },
  ]);
  await client.configure({ marks: { position: 'lineEnd' } });
  expect(await marks()).toMatchObject([{ position: { character: source.indexOf('\n') } }, {}]);
});

test('a section that is not judged gets a quiet mark and no problem', async () => {
  const client = await start(
    shop({ [POLICY]: '[functions.alloc]\njudged = false\nmin_percent_change = 20\nmetrics = ["avg"]\n' }),
  );
  await client.open(SOURCE);
  await client.settle();
  expect(await client.hints(SOURCE)).toEqual(['pub fn price() -> u32 { «△ alloc +50%, not judged»']);
  expect(client.problems(SOURCE)).toEqual([]);
});

test('a lone report shows calls, cost and share', async () => {
  const client = await start(without(shop(), BASE));
  await client.open(SOURCE);
  await client.settle();
  expect((await client.hints(SOURCE))[0]).toBe('pub fn price() -> u32 { «1000 calls · alloc avg 150 B (25%)»');
  expect(await client.hover(SOURCE, 'price')).toContain('There is no baseline, so nothing was compared.');
});

test('CPU samples are shown on their function', async () => {
  const data = [{ name: 'shop::price', samples: 900, percent: '90.00%' }];
  const client = await start(shop({ [HEAD]: JSON.stringify({ type: 'hotpath_report', functions_cpu: { data } }) }));
  await client.open(SOURCE);
  await client.settle();
  expect((await client.hints(SOURCE))[0]).toContain('cpu samples 900 (90%)');
  expect(await client.hover(SOURCE, 'price')).toContain('no policy can judge it');
});

test('a hover says why a function was or was not flagged', async () => {
  const client = await start(shop({ [POLICY]: `${POLICY_TEXT}ignore = ["*::parse"]\n` }));
  await client.open(SOURCE);
  await client.settle();
  expect(await client.hover(SOURCE, 'price')).toMatch(/regression.*reaches `min_percent_change = 20`.*policy\.toml#L7/);
  expect(await client.hover(SOURCE, 'render')).toMatch(/unchanged.*less than `min_percent_change = 20`/);
  expect(await client.hover(SOURCE, 'parse')).toContain('ignore pattern `*::parse`');
  expect(await client.hover(SOURCE, 'u32')).toBe('');
});

test("a budget's message stays text in a hover", async () => {
  const budget =
    '[[functions.budgets]]\nmatch = "shop::parse"\nalloc = { avg = "1 B" }\nmessage = "[run](command:quit) <b>"\n';
  const client = await start(shop({ [POLICY]: POLICY_TEXT + budget }));
  await client.open(SOURCE);
  await client.settle();
  expect(await client.hover(SOURCE, 'parse')).toContain('\\[run\\](command:quit) \\<b\\>');
});

test('a client that can refresh marks and lenses is asked to after a policy edit', async () => {
  const workspace = { inlayHint: { refreshSupport: true }, codeLens: { refreshSupport: true } };
  const client = await start(shop(), { initialize: { capabilities: { workspace } } });
  await client.settle();
  client.received.length = 0;
  await client.replace(POLICY, '= 20', '= 5');
  await client.settle();
  const methods = client.received.map(({ method }) => method);
  expect(methods).toEqual(expect.arrayContaining(['workspace/inlayHint/refresh', 'workspace/codeLens/refresh']));
});

const recorded = () =>
  without(shop({ '.hotpath/diff.json': recordedComparison({ price: 190, render: 140, parse: 130 }) }), BASE, HEAD);

test('with a recorded verdict, Problems follow the preview and what regressed only in CI keeps a quiet mark', async () => {
  const client = await start(recorded(), OUR_CLIENT);
  await client.open(SOURCE);
  await client.replace(POLICY, '= 20', '= 50');
  await client.settle();
  expect(client.problems(SOURCE)).toEqual(['error regression: price']);
  expect(client.status?.text).toBe('3 regressions in CI, 1 with this policy');
  expect((await client.hints(SOURCE))[1]).toBe('pub fn render() -> u32 { «in CI: △ alloc +40%»');
});

test('a recorded regression that the preview cannot answer stays in Problems', async () => {
  const client = await start(recorded());
  await client.replace(POLICY, '["avg"]', '["p95"]');
  await client.settle();
  expect(client.problems(SOURCE)).toEqual([
    'warning regression: price',
    'warning regression: render',
    'warning regression: parse',
  ]);
  expect(client.diagnostics(SOURCE)[0]?.message).toContain('as recorded in CI');
  expect(client.diagnostics(POLICY)).toContainEqual(
    expect.objectContaining({ code: 'problem', message: expect.stringContaining('--full') }),
  );
});

test('with no policy, a recorded verdict is shown as recorded', async () => {
  const client = await start(without(recorded(), POLICY), OUR_CLIENT);
  await client.settle();
  expect(client.problems(SOURCE)).toHaveLength(3);
  expect(client.status).toMatchObject({ state: 'regressed', text: '3 regressions' });
});
