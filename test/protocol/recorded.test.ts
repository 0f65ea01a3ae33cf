import { expect, test } from 'vitest';
import { type StartOptions, start } from '../support/lsp-client';
import {
  AFTER,
  BASE,
  BEFORE,
  HEAD,
  POLICY,
  POLICY_TEXT,
  recordedComparison,
  report,
  SOURCE,
  shop,
  without,
} from '../support/lsp-fixtures';
import { type Files, under } from '../support/lsp-workspace';

const DIFF = '.hotpath/diff.json';
const REGRESSED = recordedComparison({ price: 150 });
const BUDGET = '[[functions.budgets]]\nmatch = "shop::parse"\nalloc = { avg = "50 B" }\n';
const BROKEN = JSON.stringify({
  verdict: { judged: true, regressed: true, regressions: 0, budgets_broken: 1 },
  result: { status: 'no_baseline' },
  budgets: {
    rules: 1,
    findings: [
      {
        resource: 'functions',
        rule: 0,
        pattern: 'shop::parse',
        message: 'keep it small',
        entity: { key: 'shop::parse' },
        check: { on: 'column', family: 'alloc', column: 'avg' },
        bound: 'max',
        unit: 'bytes',
        limit: '50 B',
        actual: '100 B',
        broken: true,
      },
    ],
  },
});

async function opened(files: Files, options?: StartOptions) {
  const client = await start(files, options);
  await client.open(SOURCE);
  await client.settle();
  return client;
}

const withBody = (body: string, policy?: string) =>
  without(shop({ [DIFF]: body, [POLICY]: policy ?? '' }), BASE, HEAD, policy ? '' : POLICY);

test('a broken budget that has no row is still marked, explained and answered', async () => {
  const client = await opened(withBody(BROKEN, BUDGET));
  expect(await client.hints(SOURCE)).toEqual(['pub fn parse() -> u32 { «✗ alloc avg 100 B, budget at most 50 B»']);
  expect(await client.hover(SOURCE, 'parse')).toContain('breaks its budget');
  expect((await client.actions(SOURCE, 'parse')).map(({ title }) => title)).toEqual([
    'Raise the limit on alloc avg to 100 B',
  ]);
});

test('a budget that broke in CI stays in Problems while the policy says nothing of it', async () => {
  const client = await opened(withBody(BROKEN, POLICY_TEXT));
  expect(client.diagnostics(SOURCE)[0]?.message).toContain('keep it small. It is shown as recorded in CI');
});

test.each([0, 1])(
  'a regression in a section that the policy lacks stays in Problems until fix %d ignores it',
  async (rank) => {
    const client = await opened(withBody(REGRESSED, '[functions.timing]\n'));
    expect(client.problems(SOURCE)).toEqual(['warning regression: price']);
    await client.apply(POLICY, (await client.actions(SOURCE, 'price'))[rank]?.edit);
    await client.expectProblems(SOURCE, []);
  },
);

test.each([
  ['a comparison', withBody(REGRESSED), 'min_percent_change = 20'],
  [
    'an embedded policy',
    without(shop({ [HEAD]: report(AFTER, { policy: { source: POLICY_TEXT } }) }), POLICY),
    '# Allocations decide',
  ],
])('with no policy file, the ignore creates one from %s', async (_, files, kept) => {
  const client = await opened(files, {
    initialize: { capabilities: { workspace: { workspaceEdit: { resourceOperations: ['create'] } } } },
  });
  const [create, write] = (await client.actions(SOURCE, 'price'))[0]?.edit?.documentChanges ?? [];
  expect(create).toEqual({ kind: 'create', uri: client.workspace.uri(POLICY) });
  const text = write && 'edits' in write && write.edits[0] && 'newText' in write.edits[0] ? write.edits[0].newText : '';
  expect(text).toContain(kept);
  await client.open(POLICY, text);
  await client.expectProblems(SOURCE, []);
});

test.each([
  [
    '[functions.timing]\r\n',
    '[functions.timing]\r\n\r\n[functions.alloc]\r\njudged = true\r\nmin_percent_change = 20\r\nmetrics = ["avg"]\r\nignore = ["shop::price"]\r\n',
  ],
  [
    'functions = { timing = {} } # Kept.',
    'functions = { timing = {}, alloc = { judged = true, min_percent_change = 20, metrics = ["avg"], ignore = ["shop::price"] } } # Kept.',
  ],
])('a section that only CI compared is added to %j as CI had it', async (before, after) => {
  const client = await opened(withBody(REGRESSED, before));
  await client.apply(POLICY, (await client.actions(SOURCE, 'price'))[0]?.edit);
  expect(client.text(POLICY)).toBe(after);
});

test('a report that CI could not read is in Problems, with no policy too', async () => {
  const body = {
    verdict: { judged: false, regressed: false, regressions: 0 },
    result: { status: 'unreadable', side: 'head', error: 'cut off' },
  };
  const client = await opened(withBody(JSON.stringify(body)));
  expect(client.diagnostics(DIFF).map(({ message }) => message)).toEqual([
    'hotpath could not read the head report: cut off.',
  ]);
});

test('a closed policy that turns invalid on disk stops judging, and says so', async () => {
  const client = await opened(shop());
  client.workspace.write({ [POLICY]: POLICY_TEXT.replace('min_percent_change', 'min_percent_chang') });
  await client.settle();
  expect([client.problems(SOURCE), client.diagnostics(HEAD).map(({ code }) => code)]).toEqual([[], ['not-judged']]);
});

test('a regression against a later baseline says so', async () => {
  const client = await opened(
    shop({ [BASE]: report({ ...AFTER, price: 140 }), 'hotpath/base-after.json': report(BEFORE) }),
  );
  expect(client.diagnostics(SOURCE)[0]?.message).toContain(
    '(+7.14%); threshold 20%, crossed against a later baseline.',
  );
});

test('a project in a subfolder is judged before any of its files is opened', async () => {
  const client = await start(under('crates/shop', shop()));
  await client.expectProblems(`crates/shop/${SOURCE}`, ['error regression: price']);
});

test('actions answer what was asked: the diagnostic, the token and the kind', async () => {
  const client = await opened(shop({ [POLICY]: POLICY_TEXT + BUDGET.replace('parse', 'price') }));
  const [budget] = client.diagnostics(SOURCE).filter(({ code }) => code === 'broken-budget');
  const ask = (context: object) =>
    client.ask<{ title: string }[]>('codeAction', SOURCE, { range: budget?.range, context });
  expect((await ask({ diagnostics: [budget] }))?.map(({ title }) => title)).toEqual([
    'Raise the limit on alloc avg to 150 B',
  ]);
  expect(await ask({ diagnostics: [], only: ['source.organizeImports'] })).toEqual([]);

  await client.type(POLICY, '[functions.alloc]\nmetrics = ["avgg", "p95.0"]\n');
  expect((await client.actions(POLICY, 'p95‸.0'))[0]?.title).toContain('p95');
  await client.type(POLICY, '[functions.alloc]\nmin_ca\njudged = true\n');
  await client.settle();
  expect(client.diagnostics(POLICY)[0]?.message).toContain('a key needs `=` and a value');
});
