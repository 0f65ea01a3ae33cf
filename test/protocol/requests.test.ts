import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { TextDocumentEdit, TextEdit } from 'vscode-languageserver';
import { OUR_CLIENT, start } from '../support/lsp-client';
import {
  BASE,
  HEAD,
  POLICY,
  readings,
  recordedComparison,
  report,
  SOURCE,
  shop,
  without,
} from '../support/lsp-fixtures';
import { contentsOf } from '../support/measuring';

test('next and previous step through the findings and wrap around', async () => {
  const client = await start(shop({ [HEAD]: report({ price: 150, render: 100, parse: 200 }) }));
  await client.settle();
  const step = async (direction: 'next' | 'previous', from: string) => {
    const here = { uri: client.workspace.uri(SOURCE), position: client.position(SOURCE, from) };
    const found = await client.request('hotpathLens/adjacentFinding', { direction, ...here });
    return found && client.textIn(SOURCE, found.range);
  };
  expect(await step('next', 'price')).toBe('parse');
  expect(await step('next', 'parse')).toBe('price');
  expect(await step('previous', 'render')).toBe('price');
  expect(await step('previous', 'par‸se')).toBe('price');
  await client.replace(POLICY, '= 20', '= 500');
  expect(await step('next', 'price')).toBeNull();
});

test('a file opened by hand stands in for the latest until it is closed', async () => {
  const client = await start(shop({ 'old/run.json': report({ price: 100, render: 200, parse: 100 }) }));
  const { workspace } = client;
  await client.request('hotpathLens/openResults', {
    headUri: workspace.uri('old/run.json'),
    baseUris: [workspace.uri(BASE)],
  });
  expect(client.problems(SOURCE)).toEqual(['error regression: render']);
  await client.request('hotpathLens/reload', {});
  expect(client.problems(SOURCE)).toEqual(['error regression: render']);
  await client.request('hotpathLens/closeResults', {});
  expect(client.problems(SOURCE)).toEqual(['error regression: price']);
});

test('opening what is no result is refused by name, and nothing is lost', async () => {
  const client = await start(shop({ 'notes.json': '{"a": 1}' }));
  await client.settle();
  await expect(
    client.request('hotpathLens/openResults', { headUri: client.workspace.uri('notes.json') }),
  ).rejects.toThrow(/^notes\.json: /);
  expect(client.problems(SOURCE)).toEqual(['error regression: price']);
});

test("another tool's results get a starting gate, and an entry by which they are found again", async () => {
  const client = await start(
    { 'perf/old.json': readings({ bundle: 100 }), 'perf/new.json': readings({ bundle: 200 }) },
    OUR_CLIENT,
  );
  const { workspace } = client;
  const opened = await client.request('hotpathLens/openResults', {
    headUri: workspace.uri('perf/new.json'),
    baseUris: [workspace.uri('perf/old.json')],
  });
  expect(opened).toMatchObject({ dialect: 'gate', hasPolicy: false, needsEntry: true });

  const { benchmarkId } = opened;
  const starter = await client.request('hotpathLens/starter', { benchmarkId });
  expect(starter).toMatchObject({ uri: workspace.uri('hotpath/gate.toml'), exists: false });
  const { edit } = await client.request('hotpathLens/benchmarkEntry', { benchmarkId, name: 'size' });
  const [create, fill] = edit.documentChanges ?? [];
  expect(create).toMatchObject({ kind: 'create', uri: workspace.uri('hotpath/benchmarks.toml') });
  const entry = ((fill as TextDocumentEdit).edits[0] as TextEdit).newText;
  expect(entry).toBe('[size]\nbase = "perf/old.json"\nhead = "perf/new.json"\n');

  workspace.write({ 'hotpath/gate.toml': starter.text, 'hotpath/benchmarks.toml': entry });
  await client.request('hotpathLens/closeResults', {});
  expect(client.status).toMatchObject({ state: 'regressed', benchmarks: [{ name: 'size' }] });

  const again = await client.request('hotpathLens/openResults', { headUri: workspace.uri('perf/old.json') });
  await expect(client.request('hotpathLens/benchmarkEntry', { ...again, name: 'size' })).rejects.toThrow('already');
});

test('a starting policy can fail on the loaded results', async () => {
  const client = await start(without(shop(), POLICY));
  await client.settle();
  const { uri, text } = await client.request('hotpathLens/starter', {});
  expect(uri).toBe(client.workspace.uri(POLICY));
  await client.open(POLICY, text);
  await client.expectProblems(SOURCE, ['error regression: price']);
});

test('benchmark names come from results, benchmarks.toml and policy files', async () => {
  const client = await start(
    shop({ 'hotpath/benchmarks.toml': '[api]\ncommand = ["true"]\n', 'hotpath/soak-policy.toml': '' }),
  );
  await client.settle();
  expect(await client.request('hotpathLens/project', {})).toMatchObject({
    names: ['default', 'api', 'soak'],
    runnable: ['api'],
  });
});

test('a Criterion tree offers its baselines and not itself, and one is entered by name', async () => {
  const gate = '[benchmarks.timing]\nmin_percent_change = 50\n';
  const client = await start({ 'hotpath/gate.toml': gate, 'hotpath/benchmarks.toml': '' }, OUR_CLIENT);
  const { workspace } = client;
  cpSync('examples/criterion/results/criterion', workspace.path('target/criterion'), { recursive: true });
  const headUri = workspace.uri('target/criterion');
  expect(await client.request('hotpathLens/savedBaselines', { headUri })).toEqual(['main']);
  await expect(client.request('hotpathLens/openResults', { headUri, baseUris: [headUri] })).rejects.toThrow(
    'nothing could differ',
  );
  const { benchmarkId } = await client.request('hotpathLens/openResults', { headUri, savedBaseline: 'main' });
  await client.settle();
  expect(client.status).toMatchObject({
    text: '1 regression',
    benchmarks: [{ files: ['target/criterion (main)', 'target/criterion'] }],
  });
  await client.apply(
    'hotpath/benchmarks.toml',
    (await client.request('hotpathLens/benchmarkEntry', { benchmarkId })).edit,
  );
  expect(client.text('hotpath/benchmarks.toml')).toBe('[default]\nbase = "main"\nhead = "target/criterion"\n');
});

test('a fetched comparison replaces the last one only if it can be used', async () => {
  const client = await start(without(shop(), BASE, HEAD), OUR_CLIENT);
  const save = (text: string) => client.request('hotpathLens/saveComparison', { benchmark: 'default', text });
  const good = recordedComparison({ price: 150 });
  await save(recordedComparison({}));
  await save(good);
  const unreadable = JSON.stringify({ ...JSON.parse(good), result: { status: 'unreadable', side: 'head' } });
  for (const text of ['{"verdict":{}}', good.slice(0, 99), unreadable, report({ price: 1 })]) {
    await expect(save(text)).rejects.toThrow('earlier results were kept');
  }
  expect(contentsOf(client.workspace.path('.hotpath'))).toEqual({
    '.gitignore': '*\n',
    'comparison-default.json': `${good}\n`,
  });
});
