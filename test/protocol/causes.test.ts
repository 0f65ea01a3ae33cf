import { utimesSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import type { Suspect } from '../../server/src/profile/model';
import { COMMANDS, SHOW_DOCUMENT } from '../../server/src/protocol/commands';
import { PANEL_METHODS, type PanelRequests } from '../../server/src/protocol/panel';
import { saveExplanation } from '../../server/src/workspace/profiles/store';
import { OUR_CLIENT, PATIENCE, type StartOptions, start, type TestClient } from '../support/lsp-client';
import { BEFORE, crlf, HEAD, POLICY, POLICY_TEXT, report, SOURCE, SOURCE_TEXT, shop } from '../support/lsp-fixtures';
import { type Files, TestWorkspace, under } from '../support/lsp-workspace';

const CLONE = 'lines.clone().len()';
const TEXT = SOURCE_TEXT.replace('    1', `    ${CLONE}`);
const FINDING = 'error regression: price';
const MARK = `${CLONE} «◆ cause: 0 B → 48.8 KB»`;
const PRICE = 'functions.alloc shop::price';

/** What `explain` stores when it finds the clone in `price`. */
function explain(root: string, file = SOURCE): void {
  const suspect: Suspect = {
    ...{ file, line: 2, text: `    ${CLONE}`, function: 'shop::price', base: 0, head: 50_000, delta: 50_000 },
    changed: true,
    kind: 'direct',
    path: [
      { function: 'shop::render', file, line: 6 },
      { function: 'shop::price', file, line: 2 },
      { function: 'Vec::clone' },
    ],
  };
  const explanation = { unit: 'bytes', totals: { base: 1e5, head: 1.5e5 }, scale: 1, suspects: [suspect], notes: [] };
  const functions = [{ name: 'all' }, { name: 'shop::render', file, line: 5 }, { name: 'shop::price', file, line: 1 }];
  saveExplanation(
    root,
    'default',
    { createdAt: new Date().toISOString(), entry: 'shop::price', cost: 'bytes', explanation },
    { unit: 'bytes', functions, function: [0, 1, 2], depth: [0, 1, 2], base: [1e5, 1e5, 0], head: [1.5e5, 1.5e5, 5e4] },
  );
}

async function explained(options: StartOptions = {}, changes: Files = {}) {
  const workspace = new TestWorkspace(shop({ [SOURCE]: TEXT, ...changes }));
  explain(workspace.root);
  const client = await start(workspace, options);
  await client.open(SOURCE);
  await client.settle();
  return client;
}

const causeMarks = async (client: TestClient) => (await client.hints(SOURCE)).filter((hint) => hint.includes('◆'));
const target = ({ workspace }: TestClient) => ({ rootUri: workspace.uri(), benchmark: 'default' });

async function panel<Type extends keyof PanelRequests>(
  client: TestClient,
  type: Type,
  params: PanelRequests[Type]['params'],
) {
  await client.settle();
  return client.connection.sendRequest<PanelRequests[Type]['result']>(PANEL_METHODS[type], params);
}

test('a suspect is marked in any client, and follows the disk', async () => {
  const workspace = new TestWorkspace(under('shop', shop({ [SOURCE]: TEXT })));
  workspace.git('init');
  const [source, capabilities] = [`shop/${SOURCE}`, { window: { showDocument: { support: true } } }];
  const client = await start(workspace, { initialize: { capabilities } });
  await client.open(source);
  await client.expectProblems(source, [FINDING]);

  explain(workspace.path('shop'), source);
  await client.expectProblems(source, [FINDING, `information cause: ${CLONE}`]);
  expect(client.diagnostics(source)[1]).toMatchObject({
    message: expect.stringMatching(/0 B → 48.8 KB .* Call path: shop::render → shop::price → Vec::clone/),
    relatedInformation: [{ message: 'shop::render', location: { range: { start: { line: 5 } } } }, {}],
  });
  expect(await client.hints(source)).toContain(MARK);
  expect(await client.lenses(source)).toMatchObject([{ command: { title: 'render → price → clone' } }]);
  expect((await client.actions(source, 'price'))[0]).toMatchObject({
    title: 'Explain this regression',
    command: { command: SHOW_DOCUMENT, arguments: [{ range: { start: { line: 1, character: 4 } } }] },
  });

  // It explains the results that were there before, and not these.
  const later = new Date(Date.now() + 60_000);
  utimesSync(workspace.path(`shop/${HEAD}`), later, later);
  await client.expectProblems(source, [FINDING]);
});

test('a mark follows edits, says when its own line was edited, and goes when it is not wanted', async () => {
  const client = await explained();
  const after = async (text: string) => client.type(SOURCE, text).then(() => causeMarks(client));
  expect(await after(crlf(`// One.\n${TEXT}// Two.\n${CLONE}\n`))).toEqual([MARK]);
  await vi.waitFor(() => expect(client.diagnostics(SOURCE)[1]?.range.start.line).toBe(2), PATIENCE);
  expect(await after(`// One.\n${TEXT.replace(CLONE, 'lines.len()')}// Two.\n`)).toEqual([
    'lines.len() «◆ cause: 0 B → 48.8 KB (edited since)»',
  ]);
  expect(await after(SOURCE_TEXT.replace('    3', `    3;\n        ${CLONE}`))).toEqual([MARK]);
  expect(await after(TEXT)).toEqual([MARK]);

  await client.configure({ marks: { suspects: false } });
  await client.expectProblems(SOURCE, [FINDING]);
  await client.configure({ marks: { suspects: true } });
  await client.type(POLICY, `${POLICY_TEXT}ignore = ["shop::price"]\n`);
  await client.expectProblems(SOURCE, []);
});

test('in a file that changed before the editor started, only a line that reads the same is marked', async () => {
  const client = await explained({}, { [SOURCE]: SOURCE_TEXT });
  expect(await causeMarks(client)).toEqual([]);
  await client.type(SOURCE, `// One.\n${TEXT}`);
  expect(await causeMarks(client)).toEqual([MARK]);

  client.workspace.write({ '.hotpath/default/.profiles/explanation.json': '{"type": "hotpath_lens_expl' });
  await client.settle();
  expect(await causeMarks(client)).toEqual([]);
});

test('Explain comes first and Ignore stays preferred, and only what is not explained needs profiling', async () => {
  const client = await explained(OUR_CLIENT, { [HEAD]: report({ price: 150, render: 100, parse: 130 }) });
  const actions = await client.actions(SOURCE, 'price');
  const argument = { ...target(client), entry: 'shop::price', section: 'functions.alloc' };
  expect(actions.slice(0, 2)).toMatchObject([
    { title: 'Explain this regression', command: { command: COMMANDS.explain, arguments: [argument] } },
    { title: 'Ignore `shop::price` in functions.alloc', isPreferred: true },
  ]);
  expect(actions.filter(({ isPreferred }) => isPreferred)).toHaveLength(1);
  expect(actions.at(-1)?.command).toMatchObject({ command: COMMANDS.measureAgain, arguments: [argument] });
  expect(await client.actions(SOURCE, CLONE)).toMatchObject([{ title: 'Measure again' }]);
  expect((await client.actions(SOURCE, 'render')).map(({ title }) => title)).not.toContain('Explain this regression');

  expect(await client.request('hotpathLens/regression', argument)).toMatchObject({
    isExplained: true,
    canProfile: false,
    cause: { uri: client.workspace.uri(SOURCE), range: { start: { line: 1 } } },
  });
  expect(await client.request('hotpathLens/regression', { ...argument, entry: 'shop::parse' })).toMatchObject({
    isExplained: false,
    entry: 'shop::parse',
    cost: 'bytes',
  });
});

test('the panel lists the suspects, and its flame graph leads to the source as it is now', async () => {
  const client = await explained(OUR_CLIENT);
  const { id } = await client.request('hotpathLens/regression', target(client));
  await client.type(SOURCE, `// One.\n${TEXT}`);
  const suspects = [{ rank: 1, place: 'src/lib.rs:3', cost: '0 B → 48.8 KB (+48.8 KB)', code: CLONE }];
  expect((await panel(client, 'detail', { benchmark: id, row: PRICE }))?.causes).toMatchObject({ found: { suspects } });
  expect(await panel(client, 'act', { benchmark: id, row: PRICE, action: 'explain' })).toMatchObject({
    command: { id: COMMANDS.explain, argument: { entry: 'shop::price' } },
  });
  expect(await panel(client, 'flame', { id })).toMatchObject({ canMeasureAgain: true, found: { suspects } });
  expect((await panel(client, 'frames', { id }))?.functions).toEqual([
    { name: 'all' },
    { name: 'shop::render', short: 'render', place: 'src/lib.rs:5' },
    { name: 'shop::price', short: 'price', place: 'src/lib.rs:1', ranks: [1] },
  ]);
  const lineOf = async (action: string) =>
    (await panel(client, 'act', { benchmark: id, action })).reveal?.range.start.line;
  expect([await lineOf('function 1'), await lineOf('function 2'), await lineOf('function 0')]).toEqual([
    5,
    2,
    undefined,
  ]);

  client.workspace.remove('.hotpath');
  expect(await panel(client, 'flame', { id })).toBeNull();
});

test('a single profile opens without trust, and what is no profile is refused', async () => {
  const files = shop({ 'stacks.txt': 'render (src/lib.rs:6);price (src/lib.rs:2) 30\nrender (src/lib.rs:6) 10\n' });
  const client = await start(files, {
    initialize: { initializationOptions: { clientCommands: true, trusted: false } },
  });
  const open = (file: string) => client.request('hotpathLens/openProfile', { uri: client.workspace.uri(file) });
  const id = await open('stacks.txt');
  expect(await panel(client, 'flame', { id })).toMatchObject({ title: 'stacks.txt' });
  const frames = await panel(client, 'frames', { id });
  expect([frames?.base, frames?.head]).toEqual([undefined, [40, 40, 30]]);
  const action = `function ${frames?.function[1]}`;
  expect((await panel(client, 'act', { benchmark: id, action })).reveal?.range.start.line).toBe(4);
  await expect(open(POLICY)).rejects.toThrow('hotpath/policy.toml');
});

test('a regression is gone only when its entry was compared again and held', async () => {
  const budget = '[[functions.budgets]]\nmatch = "shop::price"\nalloc = { avg = "110 B" }\n';
  const client = await start(shop({ [POLICY]: POLICY_TEXT + budget }), OUR_CLIENT);
  const { id: benchmarkId, regressions: both } = await client.request('hotpathLens/regression', target(client));
  const row: typeof both = both.filter((each) => !each.budget);
  async function after(files: Files, regressions = row, chosenBaseline?: string) {
    client.workspace.write(files);
    await client.settle();
    const said = await client.request('hotpathLens/recheck', { benchmarkId, regressions, chosenBaseline });
    return `${said.outcome}${said.isClean ? ', clean' : ''}: ${said.message}`;
  }
  const head = (changes: object) => ({ [HEAD]: report({ ...BEFORE, ...changes }) });

  expect(await after(head({ price: 140 }))).toMatch(/^remains: The regression is still there\. .*100 B → 140 B/);
  expect(await after(head({ price: 115 }), both)).toMatch(/^remains: Still there: 1 of the 2 regressions/);
  expect(await after(head({ price: 101 }), both)).toMatch(/^gone, clean: The 2 regressions are gone\./);
  expect(await after({}, row, 'HEAD')).toMatch(/^gone: The regression is gone, provided that `HEAD`/);
  expect(await after(head({ parse: 150 }))).toMatch(/^gone: .*still has 1 regression/);
  await client.type(POLICY, `${POLICY_TEXT}ignore = [`);
  expect(await after(head({}))).toMatch(/^gone: The regression may be gone, .*Warning: .*last valid/);
  await client.close(POLICY);
  expect(await after({ [HEAD]: report({ render: 101, parse: 100 }), [POLICY]: POLICY_TEXT })).toMatch(/^unknown/);
  expect(await after({ ...head({ price: 150 }), [POLICY]: `${POLICY_TEXT}ignore = ["*price"]\n` })).toMatch(
    /^unknown.*ignore/,
  );
  expect(await after({ [HEAD]: '{"type": "hotpath_report", "func' })).toMatch(/^unknown/);
});
