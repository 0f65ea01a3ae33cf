import { describe, expect, test } from 'vitest';
import { PANEL_METHODS, type PanelQuery, type PanelRequests } from '../../server/src/protocol/panel';
import { OUR_CLIENT, start } from '../support/lsp-client';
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
import type { Files } from '../support/lsp-workspace';

const PRICE = 'functions.alloc shop::price';

async function openPanel(files: Files) {
  const client = await start(files, OUR_CLIENT);
  async function ask<Type extends keyof PanelRequests>(type: Type, params: PanelRequests[Type]['params']) {
    await client.settle();
    return client.connection.sendRequest<PanelRequests[Type]['result']>(PANEL_METHODS[type], params);
  }
  const view = (query: Partial<PanelQuery> = {}) =>
    ask('view', { filter: { text: '', sort: 'severity', folds: {} }, start: 0, count: 50, ...query });
  async function results(query?: Partial<PanelQuery>) {
    const shown = await view(query);
    if (shown.kind !== 'results') throw new Error('The panel has no results.');
    return shown;
  }
  const benchmark = async () => (await results()).benchmark;
  return {
    client,
    view,
    results,
    header: async () => (await results()).header,
    detail: async (row: string) => ask('detail', { benchmark: await benchmark(), row }),
    act: async (action: string, row?: string, reason?: string) =>
      ask('act', { benchmark: await benchmark(), row, action, reason }),
  };
}

describe('the header', () => {
  test('follows an unsaved policy, and says when the last valid one stands', async () => {
    const { client, header, detail } = await openPanel(shop());
    expect(await header()).toMatchObject({ verdict: '1 regression', state: 'regressed', unsaved: false, alerts: [] });

    await client.replace(POLICY, '= 20', '= 5');
    expect(await header()).toMatchObject({ verdict: '2 regressions', policy: { text: POLICY }, unsaved: true });
    expect(client.received.map(({ method }) => method)).toContain(PANEL_METHODS.changed);

    await client.replace(POLICY, '= 5', '=');
    expect(await header()).toMatchObject({
      verdict: '2 regressions, 1 warning (last valid policy)',
      alerts: [{ lines: [expect.stringContaining('last valid')] }],
    });
    const row = await detail(PRICE);
    expect([row?.rule, row?.answers.map(({ action }) => action)]).toEqual([undefined, ['go-to-error']]);
  });

  test('a pass under a policy that is half typed is no clean pass, in the status bar, the picker or the copy', async () => {
    const { client, results, act } = await openPanel(shop({ [HEAD]: report(BEFORE) }));
    await client.replace(POLICY, '= 20', '= 21');
    expect((await results()).header.state).toBe('passed');
    await client.replace(POLICY, '= 21', '=');
    const { header, benchmarks } = await results();
    expect([header, benchmarks[0], client.status].map((each) => each?.state)).toEqual(
      Array(3).fill('passed_with_warnings'),
    );
    expect((await act('copy')).copy).toMatch(/Passed with 1 warning[\s\S]*last valid/);
  });

  test('shows a recorded verdict beside the preview', async () => {
    const recorded = { '.hotpath/diff.json': recordedComparison({ price: 150, render: 125 }) };
    const { client, header, detail, results } = await openPanel(without(shop(recorded), BASE, HEAD));
    await client.replace(POLICY, '= 20', '= 30');
    expect(await header()).toMatchObject({
      verdict: '2 regressions in CI, 1 with this policy',
      recorded: expect.stringContaining('preview'),
    });
    expect((await detail('functions.alloc shop::render'))?.why).toContain('In CI: regression.');

    await client.replace(POLICY, 'judged = true\nfail_check = true', 'judged = false');
    expect((await results()).slice.items).toMatchObject([
      { title: 'Found in CI only', counts: '2 regressions' },
      { label: 'Regression in CI', name: 'shop::price', tone: 'warning' },
      { label: 'Regression in CI', name: 'shop::render' },
      { rule: 'not judged' },
    ]);
  });

  test('says that a judged section was not measured', async () => {
    const { header } = await openPanel(shop({ [POLICY]: `${POLICY_TEXT}[functions.icount]\njudged = true\n` }));
    expect((await header()).alerts).toMatchObject([
      { title: '1 warning', lines: [expect.stringContaining('functions.icount')] },
    ]);
  });

  test('starts on the worst of several benchmarks, and takes another by name', async () => {
    const sides = (name: string, head: string) => ({
      [`.hotpath/${name}/base.json`]: report(BEFORE),
      [`.hotpath/${name}/head.json`]: head,
    });
    const files = shop({ ...sides('slow', report(AFTER)), ...sides('steady', report(BEFORE)) });
    const { results } = await openPanel(without(files, BASE, HEAD));
    const { header, benchmarks } = await results();
    expect(header.name).toBe('slow');
    expect(benchmarks.map(({ label }) => label).sort()).toEqual(['slow: 1 regression', 'steady: No regressions']);
    expect((await results({ benchmark: 'steady' })).header.state).toBe('passed');
  });

  test('without results, gives where it looked', async () => {
    const { view } = await openPanel(without(without(shop(), HEAD), BASE));
    expect(await view()).toMatchObject({
      kind: 'empty',
      searched: [{ places: expect.arrayContaining(['hotpath/*.json']) }],
    });
  });

  test('says once what it could not read, and leads to that file', async () => {
    const { client, results, act } = await openPanel(shop({ [HEAD]: '{"type": "hotpath_rep' }));
    const { header, hasRows } = await results();
    expect({ ...header, hasRows }).toMatchObject({ state: 'invalid', hasRows: false, alerts: [{ tone: 'error' }] });
    expect(header.alerts[0]?.title).toContain(HEAD);
    expect((await act(header.alerts[0]?.link?.action ?? '')).reveal?.uri).toBe(client.workspace.uri(HEAD));
  });

  test('no pass stands in a project whose benchmarks.toml is broken, and one without results is listed', async () => {
    const broken = { 'hotpath/benchmarks.toml': '[api', 'other/hotpath/benchmarks.toml': '[api' };
    const { client, results } = await openPanel(shop({ [HEAD]: report(BEFORE), ...broken }));
    expect((await results()).benchmarks.map(({ label }) => label)).toEqual([
      'default: Invalid: hotpath/benchmarks.toml cannot be read',
      'other: Invalid: hotpath/benchmarks.toml cannot be read',
    ]);
    expect(client.status?.state).toBe('invalid');
  });
});

describe('a chosen row', () => {
  test('has its source, and leads to its function and to the line that decided', async () => {
    const { client, detail, act } = await openPanel(shop());
    expect(await detail(PRICE)).toMatchObject({
      rule: { text: `${POLICY}:7` },
      source: { place: `${SOURCE}:1`, lines: ['pub fn price() -> u32 {', '    1', '}'] },
    });
    for (const [action, file, text] of [
      ['open', SOURCE, 'price'],
      ['rule', POLICY, '20'],
    ] as const) {
      const { reveal } = await act(action, PRICE);
      expect([reveal?.uri, reveal && client.textIn(file, reveal.range)]).toEqual([client.workspace.uri(file), text]);
    }
  });

  test('that is not located says why, and opens its rule', async () => {
    const { detail, act } = await openPanel(shop({ [SOURCE]: 'pub fn other() {}\n' }));
    const missing = expect.stringMatching(/^Not located\. \S/);
    expect((await detail(PRICE))?.source).toEqual({ missing });
    expect(await act('open', PRICE)).toEqual(await act('rule', PRICE));
    expect((await act('open', PRICE)).reveal?.uri).toMatch(/policy\.toml$/);
  });

  test('with no policy file is ignored in a new one', async () => {
    const head = JSON.stringify({ ...JSON.parse(report(AFTER)), meta: { policy: { source: POLICY_TEXT } } });
    const { detail, act } = await openPanel(without(shop({ [HEAD]: head }), POLICY));
    const [answer] = (await detail(PRICE))?.answers ?? [];
    expect(answer?.title).toContain('in a new hotpath/policy.toml');
    const { edit } = await act(answer?.action ?? '', PRICE);
    expect(edit?.documentChanges).toMatchObject([
      { kind: 'create' },
      { edits: [{ newText: `${POLICY_TEXT}ignore = ["shop::price"]\n` }] },
    ]);
  });

  test('is ignored with a reason, and the same click again changes nothing', async () => {
    const { client, header, act } = await openPanel(shop());
    const { edit, reveal } = await act('ignore-in-section', PRICE, 'Traded for speed');
    await client.apply(POLICY, edit);
    expect(client.text(POLICY)).toContain('# Traded for speed');
    expect(reveal && client.textIn(POLICY, reveal.range)).toContain('"shop::price"');
    expect((await header()).verdict).toBe('No regressions');
    expect(await act('ignore-in-section', PRICE)).toEqual({ message: expect.stringContaining('no longer applies') });
  });

  test('is copied as Markdown, as is the verdict', async () => {
    const { act } = await openPanel(shop());
    const { copy } = await act('copy', PRICE);
    expect(copy).toContain('**Regression**: `shop::price` (Function allocations, `src/lib.rs:1`)');
    expect(copy).toContain('| `avg` | 100 B | 150 B | +50% |');
    expect((await act('copy')).copy).toContain('default: 1 regression');
  });
});
