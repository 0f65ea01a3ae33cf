import { expect, test } from 'vitest';
import { OUR_CLIENT, start } from '../support/lsp-client';
import {
  AFTER,
  BASE,
  BEFORE,
  HEAD,
  POLICY,
  POLICY_TEXT,
  readings,
  report,
  SOURCE,
  shop,
  without,
} from '../support/lsp-fixtures';

const BUDGET = '\n[[functions.budgets]]\nmatch = "shop::parse"\nalloc = { avg = "50 B" }\n';

test('a regression is published on its name in a closed file, with its figures and the line that decided', async () => {
  const client = await start(shop());
  await client.expectProblems(SOURCE, ['error regression: price']);
  const [{ message, relatedInformation: [related] = [] } = { message: '' }] = client.diagnostics(SOURCE);
  expect(message).toBe('`shop::price` regressed in functions.alloc: avg 100 B → 150 B (+50%); threshold 20%.');
  expect(related?.message).toBe('Decided by min_percent_change = 20.');
  expect(related?.location.uri).toBe(client.workspace.uri(POLICY));
  expect(related?.location.range.start).toEqual(client.position(POLICY, '20'));
});

test('a regression that does not fail the check is a warning, and a built-in threshold says so', async () => {
  const client = await start(shop({ [POLICY]: '[functions.alloc]\njudged = true\n' }));
  await client.expectProblems(SOURCE, ['warning regression: price']);
  expect(client.diagnostics(SOURCE)[0]?.relatedInformation?.[0]?.message).toContain('built-in min_percent_change');
});

test('an unsaved threshold flags a second function, and closing the buffer takes it back', async () => {
  const client = await start(shop(), OUR_CLIENT);
  await client.replace(POLICY, '= 20', '= 5');
  await client.expectProblems(SOURCE, ['error regression: price', 'error regression: render']);
  await client.settle();
  expect(client.status).toMatchObject({ state: 'regressed', text: '2 regressions' });
  await client.close(POLICY);
  await client.expectProblems(SOURCE, ['error regression: price']);
});

test('while the policy is invalid its last valid text stands, visibly, and links follow the edit', async () => {
  const client = await start(shop(), OUR_CLIENT);
  await client.settle();
  await client.replace(POLICY, '= 20', '= 5');
  await client.type(POLICY, `oops = 1\n${client.text(POLICY)}`);
  await client.settle();
  expect(client.problems(SOURCE)).toEqual(['error regression: price', 'error regression: render']);
  expect(client.diagnostics(SOURCE)[0]?.relatedInformation?.[0]?.location.range.start).toEqual(
    client.position(POLICY, '5\n'),
  );
  expect(client.status?.text).toBe('2 regressions, 1 warning (last valid policy)');
  expect((await client.lenses(POLICY))[0]?.command?.title).toContain('(last valid policy)');
});

test('a policy that was never valid judges nothing, and says why', async () => {
  const client = await start(shop({ [POLICY]: `${POLICY_TEXT}min_chnage = 5\n` }), OUR_CLIENT);
  await client.settle();
  expect(client.problems(SOURCE)).toEqual([]);
  expect(client.diagnostics(HEAD)).toMatchObject([
    { code: 'not-judged', message: expect.stringContaining('policy.toml:9: unknown field') },
  ]);
  expect(client.status).toMatchObject({ state: 'invalid', text: 'Invalid: the policy has errors' });
});

test('with no policy, results are not judged until one is created', async () => {
  const client = await start(without(shop(), POLICY), OUR_CLIENT);
  await client.settle();
  expect(client.status).toMatchObject({ state: 'not_judged', text: 'Not judged: no policy' });
  client.workspace.write({ [POLICY]: POLICY_TEXT });
  await client.expectProblems(SOURCE, ['error regression: price']);
});

test('the policy embedded in the head report is the last resort', async () => {
  const head = report(AFTER, { policy: { source: POLICY_TEXT, path: POLICY } });
  const client = await start(without(shop({ [HEAD]: head }), POLICY));
  await client.expectProblems(SOURCE, ['error regression: price']);
  expect(client.diagnostics(SOURCE)[0]?.message).toContain('embedded');
});

test('a broken budget is on its function, and one that matches nothing is on its rule', async () => {
  const client = await start(shop({ [POLICY]: POLICY_TEXT + BUDGET + BUDGET.replace('parse', 'gone') }));
  await client.expectProblems(SOURCE, ['error broken-budget: parse', 'error regression: price']);
  await client.expectProblems(POLICY, ['error broken-budget: "shop::gone"']);
});

test("a gate's findings without source, and its problems, land on its lines", async () => {
  const gate = 'hotpath/gate.toml';
  const client = await start({
    [gate]: '[custom.reading]\nmin_percent_change = 15\n',
    [BASE]: readings({ bundle: 100, lost: 5 }),
    [HEAD]: readings({ bundle: 200 }),
  });
  await client.settle();
  expect(client.diagnostics(gate)).toMatchObject([
    { code: 'regression', severity: 1, range: { start: { line: 1 } }, message: expect.stringContaining('bundle') },
    { code: 'problem', severity: 1, range: { start: { line: 0 } }, message: expect.stringContaining('lost') },
  ]);
});

test('Problems holds the worst findings up to the limit, and counts the rest', async () => {
  const client = await start(shop({ [HEAD]: report({ price: 150, render: 300, parse: 200 }) }));
  await client.configure({ problems: { limit: 2 } });
  await client.expectProblems(SOURCE, ['error regression: render', 'error regression: parse']);
  await client.settle();
  expect(client.diagnostics(POLICY)).toMatchObject([
    { code: 'not-listed', message: expect.stringContaining('1 more finding') },
  ]);
});

test("a benchmark's own policy wins, findings name their benchmark, and the status is the worst", async () => {
  const runs = (name: string) => ({
    [`.hotpath/${name}/base.json`]: report(BEFORE),
    [`.hotpath/${name}/head.json`]: report(AFTER),
  });
  const files = { ...runs('quick'), ...runs('soak'), 'hotpath/soak-policy.toml': POLICY_TEXT.replace('20', '60') };
  const client = await start(without(shop(files), BASE, HEAD), OUR_CLIENT);
  await client.settle();
  expect(client.diagnostics(SOURCE).map(({ message }) => message)).toEqual([expect.stringMatching(/^\[quick\] /)]);
  expect(client.status).toMatchObject({
    state: 'regressed',
    text: 'quick: 1 regression',
    benchmarks: [
      { name: 'quick', policy: POLICY, files: ['.hotpath/quick/base.json', '.hotpath/quick/head.json'] },
      { name: 'soak', policy: 'hotpath/soak-policy.toml', state: 'passed' },
    ],
  });
  await client.open(SOURCE);
  expect(await client.hints(SOURCE)).toEqual(['pub fn price() -> u32 { «quick: ▲ alloc +50%»']);
});

test('HOTPATH_POLICY_PATH names the policy, whatever it is called', async () => {
  const client = await start(shop({ 'ci/limits.toml': POLICY_TEXT.replace('20', '5') }), {
    env: { HOTPATH_POLICY_PATH: 'ci/limits.toml' },
  });
  await client.expectProblems(SOURCE, ['error regression: price', 'error regression: render']);
  await client.replace('ci/limits.toml', 'judged', 'jugded');
  await client.expectProblems('ci/limits.toml', ['error unknown-key: jugded']);
});
