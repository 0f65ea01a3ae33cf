import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { allocations, fn } from '../support/judging';
import { TestWorkspace } from '../support/lsp-workspace';
import { ALLOC_POLICY, commit, committed } from '../support/measuring';

const HEAD = '.hotpath/shop/head.json';
const SAVED = 'hotpath/baselines/shop/baseline.json';
const costing = (bytes: number) => ({ [HEAD]: JSON.stringify(allocations({ 'shop::price': bytes })) });
const save = ({ root }: TestWorkspace, reason = 'Accepted') =>
  cli(root, ['baseline', 'save', '--benchmark', 'shop', '--reason', reason]);

test('small accepted steps show as one large one', () => {
  const workspace = committed({ 'hotpath/policy.toml': ALLOC_POLICY, ...costing(100) });
  const measured = workspace.git('rev-parse', 'HEAD');
  save(workspace, 'First');
  expect(JSON.parse(workspace.read(SAVED))).toMatchObject({
    version: 1,
    reason: 'First',
    commit: measured,
    date: expect.stringMatching(/^\d{4}-/),
    machine: expect.stringContaining(process.arch),
  });
  commit(workspace, costing(115));
  save(workspace);
  commit(workspace, costing(130));
  expect(cli(workspace.root, ['compare']).status).toBe(0);
  save(workspace);

  const { status, json } = cli(workspace.root, ['baseline', 'drift', '--check', '--format', 'json']);
  expect(status).toBe(1);
  expect(json().versions).toMatchObject([
    { reason: 'First', regressions: 0 },
    { regressions: 0, changes: [{ change: 15 }] },
    { saved_in: null, regressions: 1, changes: [{ key: 'shop::price', change: 30, step: expect.closeTo(13.04) }] },
  ]);
  expect(cli(workspace.root, ['baseline', 'drift']).stdout).toMatch(
    /shop::price .* 100 B +130 B +\+30% +\+13% +regression/,
  );
});

const changed = (example: string, change: (json: Record<string, object>) => object) =>
  JSON.stringify(change(JSON.parse(readFileSync(`examples/${example}`, 'utf8'))));

test.each([
  ['k6', changed('k6/results/head/summary.json', (json) => ({ ...json, setup_data: { token: 'PRIVATE' } }))],
  [
    'pytest',
    changed('pytest-benchmark/results/head.json', (json) => ({
      ...json,
      machine_info: { ...json.machine_info, node: 'PRIVATE' },
    })),
  ],
  [
    'hotpath',
    JSON.stringify({
      ...allocations([fn('a', '1 B', { location: { file: '/home/PRIVATE/a.rs', line: 1 } })]),
      meta: { ci: { actor: 'PRIVATE' } },
      user_metadata: { key: 'PRIVATE' },
    }),
  ],
])("nothing private in %s's results is saved", (_, results) => {
  const workspace = new TestWorkspace({ [HEAD]: results });
  expect(save(workspace).status).toBe(0);
  expect(workspace.read(SAVED)).not.toContain('PRIVATE');
});

test('a run with a failed case does not replace the baseline', () => {
  const results = [0, 1].map((code) => ({ command: `exit ${code}`, mean: 1, times: [1, 1], exit_codes: [code, code] }));
  const workspace = new TestWorkspace({ [HEAD]: JSON.stringify({ results }), [SAVED]: 'as it was' });
  const { status, stderr } = save(workspace);
  expect([status, workspace.read(SAVED)]).toEqual([1, 'as it was']);
  expect(stderr).toMatch(/cannot be used as a baseline.*exit 1/);
});

test('a baseline of format version 1 opens, is shown and judges', () => {
  const workspace = new TestWorkspace({
    [SAVED]: readFileSync('test/fixtures/stored/baseline-v1.json'),
    'hotpath/policy.toml': `${ALLOC_POLICY}metrics = ["avg"]\n[[functions.budgets]]\nmatch = "*"\nalloc = { avg = "1 KB" }\n`,
    ...costing(120),
  });
  const shown = cli(workspace.root, ['baseline', 'show']).stdout;
  expect(shown).toContain('- Reason: A \\*new\\* price list');
  expect(shown).toContain('| `shop::price` | avg | 100 B | below 120 B (threshold 20%); at most 1.0 KB (budget) |');
  expect(cli(workspace.root, ['compare', '--format', 'json']).json().verdict.regressions).toBe(1);
});

const holding = (bytes: Record<string, number>) => ({ [HEAD]: JSON.stringify(allocations(bytes)) });

test('drift follows an entry that came later, and a project that moved', () => {
  const workspace = committed({ 'hotpath/policy.toml': ALLOC_POLICY });
  const versions: Record<string, number>[] = [
    { a: 100, old: 1 },
    { a: 100, b: 100 },
    { a: 100, b: 115 },
    { a: 100, b: 130 },
  ];
  for (const bytes of versions) {
    workspace.write(holding(bytes));
    save(workspace);
    commit(workspace, { 'app/.keep': '' });
  }
  workspace.git('mv', 'hotpath', 'app');
  commit(workspace, {});
  const { status, json } = cli(workspace.path('app'), ['baseline', 'drift', '--check', '--format', 'json']);
  expect(status).toBe(1);
  expect(json().versions).toMatchObject([{}, { gone: ['old'] }, {}, { changes: [{ key: 'b', change: 30 }] }]);
});

test('drift that nothing judges does not pass its check', () => {
  const workspace = committed({ 'hotpath/policy.toml': '[[functions.budgets]]\nmatch = "*"\n', ...costing(100) });
  save(workspace);
  commit(workspace, costing(1000));
  save(workspace);
  const { status, stdout } = cli(workspace.root, ['baseline', 'drift', '--check']);
  expect([status, stdout]).toEqual([1, expect.stringContaining('judges no section')]);
  workspace.write({ 'hotpath/policy.toml': `${ALLOC_POLICY}ignore = ["*"]\n` });
  expect(cli(workspace.root, ['baseline', 'drift', '--check']).status).toBe(1);
});

test.each([
  ['GET payments.corp.example/pay', true],
  ['curl https://example.com', true],
  ['env API_TOKEN=abc true', true],
  ['GET 127.0.0.1:{port}/pay', false],
  ['tests/test_token.py::test_password_reset', false],
])('the name %s is pointed out: %s', (key, revealing) => {
  const { stderr } = save(new TestWorkspace(holding({ [key]: 1 })));
  expect(stderr.includes('check them before you commit')).toBe(revealing);
});

test("the head is saved from beside CI's comparison", () => {
  const workspace = new TestWorkspace({ 'hotpath/policy.toml': ALLOC_POLICY, ...costing(100) });
  workspace.write({ '.hotpath/shop/comparison.json': cli(workspace.root, ['compare', '--format', 'json']).stdout });
  expect(save(workspace).stdout).toContain(`Saved ${HEAD}`);
});

test('a version that a merge discarded is no part of the drift', () => {
  const workspace = committed({ 'hotpath/policy.toml': ALLOC_POLICY });
  const accept = (bytes: number) => {
    workspace.write(costing(bytes));
    save(workspace);
    commit(workspace, {});
  };
  workspace.git('branch', 'side');
  accept(100);
  workspace.git('checkout', 'side');
  accept(200);
  workspace.git('merge', '--no-edit', '--strategy-option=theirs', 'main');
  accept(150);
  const { status, json } = cli(workspace.root, ['baseline', 'drift', '--check', '--format', 'json']);
  expect([status, json().versions]).toMatchObject([1, [{}, { changes: [{ first: 100, value: 150 }] }]]);
});
