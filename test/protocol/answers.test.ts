import { expect, test } from 'vitest';
import { type AnswerWithReasonArgument, COMMANDS, type RevealPolicyArgument } from '../../server/src/protocol/commands';
import { OUR_CLIENT, type StartOptions, start } from '../support/lsp-client';
import {
  BASE,
  crlf,
  HEAD,
  POLICY,
  POLICY_TEXT,
  readings,
  recordedComparison,
  SOURCE,
  shop,
  without,
} from '../support/lsp-fixtures';
import type { Files } from '../support/lsp-workspace';

const IGNORED = `${POLICY_TEXT}ignore = ["shop::price"]\n`;
const BUDGET = '\n[[functions.budgets]]\nmatch = "shop::parse"\nalloc = { avg = "50 B" }\n';

async function inSource(files: Files, options?: StartOptions) {
  const client = await start(files, options);
  await client.open(SOURCE);
  await client.settle();
  return client;
}

test.each([
  ['reports', shop()],
  ['a recorded comparison', without(shop({ '.hotpath/diff.json': recordedComparison({ price: 150 }) }), BASE, HEAD)],
])(
  'with %s, the first fix ignores the name in its section, the finding goes, and undo brings it back',
  async (_, files) => {
    const client = await inSource(files);
    const [first, second, ...rest] = await client.actions(SOURCE, 'price');
    expect(first).toMatchObject({
      title: 'Ignore `shop::price` in functions.alloc',
      isPreferred: true,
      diagnostics: client.diagnostics(SOURCE),
    });
    expect(second?.title).toContain('every section of functions');
    expect([second, ...rest].filter((action) => action?.isPreferred || action?.command || !action?.edit)).toEqual([]);

    await client.apply(POLICY, first?.edit);
    expect(client.text(POLICY)).toBe(IGNORED);
    await client.expectProblems(SOURCE, []);
    await client.type(POLICY, POLICY_TEXT);
    await client.expectProblems(SOURCE, ['error regression: price']);
  },
);

test('an edit fits a closed policy that has a byte order mark and CRLF', async () => {
  const line = 'functions = { alloc = { judged = true, ignore = ["😀"] } }\n';
  const client = await inSource(shop({ [POLICY]: `\uFEFF${crlf(line)}` }));
  await client.apply(POLICY, (await client.actions(SOURCE, 'price'))[0]?.edit);
  expect(client.text(POLICY)).toBe(crlf(line.replace('"😀"', '"😀", "shop::price"')));
});

test('an edit is made against the unsaved buffer', async () => {
  const client = await inSource(shop());
  await client.type(POLICY, `# One more line.\n${POLICY_TEXT}`);
  await client.apply(POLICY, (await client.actions(SOURCE, 'price'))[0]?.edit);
  expect(client.text(POLICY)).toBe(`# One more line.\n${IGNORED}`);
});

test('no edit is offered against a policy that has errors', async () => {
  const client = await inSource(shop());
  await client.type(POLICY, `${POLICY_TEXT}ignore = [`);
  expect(await client.actions(SOURCE, 'price')).toEqual([]);
});

test('our client is told to reveal the new text, so that no hidden unsaved file is left', async () => {
  const client = await inSource(shop(), OUR_CLIENT);
  const first = (await client.actions(SOURCE, 'price')).find(({ isPreferred }) => isPreferred);
  await client.apply(POLICY, first?.edit);
  const { uri, range }: RevealPolicyArgument = first?.command?.arguments?.[0] ?? {};
  expect([first?.command?.command, uri]).toEqual([COMMANDS.revealPolicy, client.workspace.uri(POLICY)]);
  expect(client.textIn(POLICY, range)).toBe('ignore = ["shop::price"]');
});

test('a reason is asked for by our client, and kept as a comment', async () => {
  const client = await inSource(shop(), OUR_CLIENT);
  const action = (await client.actions(SOURCE, 'price')).find(
    ({ command }) => command?.command === COMMANDS.answerWithReason,
  );
  const { answer }: AnswerWithReasonArgument = action?.command?.arguments?.[0] ?? {};
  await client.apply(POLICY, (await client.request('hotpathLens/answer', { answer, reason: 'Cached\nlater' })).edit);
  expect(client.text(POLICY)).toContain('# Cached later');
  await client.expectProblems(SOURCE, []);
  await expect(client.request('hotpathLens/answer', { answer })).rejects.toThrow('no longer applies');
});

test('a broken budget offers no ignore, and raising its limit mends it', async () => {
  const client = await inSource(shop({ [POLICY]: POLICY_TEXT + BUDGET }));
  const actions = await client.actions(SOURCE, 'parse');
  expect(actions.filter(({ title }) => /ignore/i.test(title))).toEqual([]);
  await client.apply(POLICY, actions.find(({ title }) => title.startsWith('Raise the limit'))?.edit);
  await client.expectProblems(SOURCE, ['error regression: price']);
});

test('going to a budget works in any client that can show a document', async () => {
  const capabilities = { window: { showDocument: { support: true } } };
  const client = await inSource(shop({ [POLICY]: POLICY_TEXT + BUDGET }), { initialize: { capabilities } });
  const [goTo] = await client.actions(SOURCE, 'parse');
  await client.connection.sendRequest('workspace/executeCommand', goTo?.command);
  const params = { uri: client.workspace.uri(POLICY), selection: { start: client.position(POLICY, '[[') } };
  expect(client.received.find(({ method }) => method === 'window/showDocument')).toMatchObject({ params });
});

test('a function that was not flagged can be given a budget', async () => {
  const client = await inSource(shop());
  await client.apply(POLICY, (await client.actions(SOURCE, 'render')).find(({ title }) => /budget/.test(title))?.edit);
  expect(client.text(POLICY)).toContain('[[functions.budgets]]\nmatch = "shop::render"');
});

test('a finding that landed in a gate is answered there', async () => {
  const gate = 'hotpath/gate.toml';
  const client = await start({
    [gate]: '[custom.reading]\n',
    [BASE]: readings({ bundle: 100 }),
    [HEAD]: readings({ bundle: 200 }),
  });
  await client.open(gate);
  await client.settle();
  await client.apply(gate, (await client.actions(gate, '[custom'))[0]?.edit);
  expect(client.text(gate)).toBe('[custom.reading]\nignore = ["bundle"]\n');
  await client.expectProblems(gate, []);
});
