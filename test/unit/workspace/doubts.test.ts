import { symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { renderJson } from '../../../server/src/render/json';
import { saveBaseline } from '../../../server/src/service/baselines';
import { ProjectHost } from '../../../server/src/service/project';
import { reportOf } from '../../../server/src/service/report';
import { runBenchmark } from '../../../server/src/service/run';
import { type Request, selectAll, selectBenchmark } from '../../../server/src/service/select';
import { labelOf } from '../../../server/src/workspace/paths';
import { findRoot } from '../../../server/src/workspace/root';
import {
  AFTER,
  BASE,
  BEFORE,
  HEAD,
  POLICY,
  POLICY_TEXT,
  readings,
  recordedComparison,
  report,
  SOURCE,
  shop,
  without,
} from '../../support/lsp-fixtures';
import { type Files, TestWorkspace, under } from '../../support/lsp-workspace';
import { commit, committed, SCRIPTED } from '../../support/measuring';

const GATE = { 'hotpath/gate.toml': '[custom.reading]\n' };
const HOUR = 3600;

const pair = (prefix: string, key: string, head = 101): Files => ({
  [`${prefix}base.json`]: readings({ [key]: 100 }),
  [`${prefix}head.json`]: readings({ [key]: head }),
});

/** The files of `aged` are an hour older than the rest. */
function project(files: Files, aged: Files = {}): TestWorkspace {
  const workspace = new TestWorkspace({ ...files, ...aged });
  const then = Date.now() / 1000 - HOUR;
  for (const file of Object.keys(aged)) utimesSync(workspace.path(file), then, then);
  return workspace;
}

async function verdictIn({ root }: { root: string }, request: Request = {}) {
  const { judgement, policy } = await selectBenchmark(root, request);
  const warnings = judgement.warnings.map(({ code, message }) => `${code}: ${message}`);
  return {
    state: judgement.state,
    warnings,
    notes: judgement.notes.flatMap(({ code }) => (code === 'nested-policy' ? code : [])),
    policy: policy?.label,
  };
}

const warned = (pattern: RegExp) => ({ state: 'passed_with_warnings', warnings: [expect.stringMatching(pattern)] });
const PASSED = { state: 'passed', warnings: [] };

describe('what is passed over is named', () => {
  test.each<[string, Files, Files, RegExp]>([
    ['a second pair', pair('.hotpath/sort-', 'b'), pair('.hotpath/parse-', 'a', 200), /parse-head\.json/],
    ['a second pair of the same cases', pair('.hotpath/mac-', 'a'), pair('hotpath/linux-', 'a'), /linux-head\.json/],
    [
      "a second pair in a benchmark's folder",
      pair('.hotpath/api/x-', 'b'),
      pair('.hotpath/api/y-', 'a', 200),
      /y-head/,
    ],
    ['the same cases in that folder', pair('.hotpath/api/', 'a'), pair('.hotpath/api/mac-', 'a', 200), /mac-head/],
    ["that folder's own pair", pair('.hotpath/api/x-', 'b'), pair('.hotpath/api/', 'a', 200), /api\/head\.json`/],
    ['a benchmark with no head', pair('.hotpath/new/', 'a'), { '.hotpath/old/base.json': readings({ x: 1 }) }, /`old`/],
    ['other cases beside a run', pair('.hotpath/default/', 'b'), pair('hotpath/', 'a'), /`hotpath\/head\.json`/],
    ['a failing comparison', pair('.hotpath/', 'a'), { 'diff.json': recordedComparison({ price: 150 }) }, /diff\.json/],
    ['a broken head', pair('.hotpath/', 'a'), { 'hotpath/head.json': '[{"na' }, /`hotpath\/head\.json`/],
    ['a baseline with no head', pair('.hotpath/', 'a'), { '.hotpath/x-base.json': readings({ x: 1 }) }, /x-base\.json/],
    ['another benchmark', pair('.hotpath/new/', 'a'), pair('.hotpath/old/', 'a', 200), /--benchmark for `old`/],
    ['a misnamed gate', pair('.hotpath/', 'a'), { 'hotpath/gates.toml': '' }, /gates\.toml looks like a gate/],
    ['a misplaced gate', pair('.hotpath/', 'a'), { '.hotpath/gate.toml': '' }, /\.hotpath\/gate\.toml/],
    ["a misspelt benchmark's gate", pair('.hotpath/parser/', 'a'), { 'hotpath/parse-gate.toml': '' }, /parser-gate/],
    ["a loose pair's gate", pair('.hotpath/sort-', 'a'), { 'hotpath/sort-gate.toml': '' }, /sort-gate\.toml/],
  ])('%s', async (_, files, aged, named) => {
    const verdict = await verdictIn(project({ ...GATE, ...files }, aged));
    expect(verdict).toMatchObject(warned(/^passed-over: /));
    expect(verdict.warnings[0]).toMatch(named);
  });

  test.each<[string, Files, Files]>([
    ['a loose pair that a run replaces', pair('.hotpath/default/', 'a'), pair('hotpath/', 'a', 200)],
    ['an earlier run of the same cases', pair('.hotpath/', 'a'), { 'hotpath/monday.json': readings({ a: 5 }) }],
    [
      'a passing comparison',
      pair('.hotpath/', 'a'),
      { 'diff.json': recordedComparison({}).replace('"regressed":true', '"regressed":false') },
    ],
    [
      'a gate of a similar name, when the benchmark has its own',
      pair('.hotpath/api-v1/', 'a'),
      { 'hotpath/api-v1-gate.toml': '[custom.reading]', 'hotpath/api-v2-gate.toml': '' },
    ],
    ["another benchmark's gate", pair('.hotpath/api/', 'a'), { 'hotpath/soak-gate.toml': '' }],
    [
      'the configured results that a run replaces',
      { ...pair('.hotpath/api/', 'a'), 'hotpath/benchmarks.toml': '[api]\nbase = "r/base.json"\nhead = "r/head.json"' },
      pair('r/', 'a', 200),
    ],
  ])('but not %s', async (_, files, aged) => {
    expect(await verdictIn(project({ ...GATE, ...files }, aged))).toMatchObject(PASSED);
  });

  test('but not another gate, when the user names one', async () => {
    const gates = { 'hotpath/gate-ci.toml': '', 'hotpath/ci-gate.toml': '[custom.reading]' };
    const workspace = project({ ...gates, ...pair('.hotpath/', 'a') });
    expect(await verdictIn(workspace, { policy: workspace.path('hotpath/ci-gate.toml') })).toMatchObject(PASSED);
  });

  test('a benchmark whose head was never written fails --all', async () => {
    const { root } = project({ ...GATE, ...pair('.hotpath/new/', 'a'), '.hotpath/old/base.json': readings({ x: 1 }) });
    expect(await selectAll(root, {})).toMatchObject([
      { name: 'new' },
      { name: 'old', problem: { code: 'missing-head' } },
    ]);
  });

  test('a recorded verdict loses a doubt when its cause is gone', async () => {
    const workspace = project({ '.hotpath/diff.json': recordedComparison({ price: 150 }), 'hotpath/gates.toml': '' });
    const host = new ProjectHost(workspace.root);
    const doubts = async () => (await host.load()).benchmarks[0]?.recorded?.warnings.map(({ code }) => code);
    expect(await doubts()).toEqual(['passed-over']);
    workspace.remove('hotpath/gates.toml');
    expect(await doubts()).toEqual([]);
  });

  test.each([GATE, { [POLICY]: POLICY_TEXT }])(
    'the saved verdict on unreadable results stays invalid, case %#',
    async (rules) => {
      const workspace = project({ ...rules, '.hotpath/head.json': '[{"na' });
      const { root } = workspace;
      const saved = renderJson(reportOf(await selectBenchmark(root, {}), { from: root, rows: 'all', precise: false }));
      workspace.write({ 'saved.json': JSON.stringify(saved) });
      expect((await verdictIn(workspace, { comparison: workspace.path('saved.json') })).state).toBe('invalid');
    },
  );

  test('a baseline alone says that head is missing', async () => {
    await expect(verdictIn(project({ '.hotpath/base.json': report(BEFORE) }))).rejects.toThrow(
      /^Head is missing: .*\.hotpath\/base\.json/,
    );
  });
});

describe('a stale side is a warning', () => {
  const [base, head] = [readings({ a: 100 }), readings({ a: 101 })];

  test.each<[string, Files, Files, RegExp]>([
    [
      'a head from before its baseline',
      { '.hotpath/base.json': base },
      { '.hotpath/head.json': head },
      /Head .* older/,
    ],
    ['a second baseline from before head', pair('.hotpath/', 'a'), { '.hotpath/base-after.json': base }, /base-after/],
    [
      'a baseline that hides a newer one',
      { '.hotpath/api/head/r.json': head, '.hotpath/api/base.json': base },
      { '.hotpath/api/base/r.json': base },
      /api\/base\.json is newer than \.hotpath\/api\/base,/,
    ],
  ])('%s', async (_, files, aged, message) => {
    expect(await verdictIn(project({ ...GATE, ...files }, aged))).toMatchObject(warned(message));
  });

  test('a baseline that was saved after the one in use', async () => {
    const workspace = project(GATE, pair('.hotpath/api/', 'a'));
    const { overriddenBy } = await saveBaseline(workspace.root, { reason: 'Accepted' });
    expect(overriddenBy).toEqual(['.hotpath/api/base.json']);
    expect(await verdictIn(workspace)).toMatchObject(warned(/^stale-results: The baseline hotpath\/baselines\/api /));
  });

  test('but not the measured commit itself, made within the same second', async () => {
    const workspace = committed(without(shop(), BASE, HEAD));
    const git = { sha: workspace.git('rev-parse', 'HEAD') };
    workspace.write({ [BASE]: report(BEFORE), [HEAD]: report({ ...BEFORE, price: 101 }, { git }) });
    const second = Number(workspace.git('log', '-1', '--format=%ct'));
    for (const file of [BASE, HEAD]) utimesSync(workspace.path(file), second, second);
    expect(await verdictIn(workspace)).toMatchObject(PASSED);
  });

  test('results from before a commit that changed code, and not one that changed docs', async () => {
    const workspace = committed({ ...GATE, '.gitignore': '.hotpath', 'lib.js': '1' });
    workspace.write({ 'lib.js': '2', ...pair('.hotpath/', 'a') });
    commit(workspace, { 'README.md': 'What was measured is now committed.' });
    expect(await verdictIn(workspace)).toMatchObject(PASSED);
    commit(workspace, { 'lib.js': 'throw 1' });
    expect(await verdictIn(workspace)).toMatchObject(warned(/^stale-results: The code has changed .* `lib\.js`/));
  });

  test('results from before an edit, unless the baseline was measured last, with the edit stashed', async () => {
    const workspace = committed({ ...GATE, '.gitignore': '.hotpath', 'lib.js': '1' });
    workspace.write({ 'lib.js': '2', ...pair('.hotpath/', 'a') });
    const age = (file: string, seconds: number) =>
      utimesSync(workspace.path(file), Date.now() / 1000 + seconds, Date.now() / 1000 + seconds);
    for (const [at, file] of ['.hotpath/base.json', '.hotpath/head.json', 'lib.js'].entries()) age(file, 10 * (at + 1));
    expect(await verdictIn(workspace)).toMatchObject(warned(/^stale-results: The code has changed .* `lib\.js`/));
    age('.hotpath/base.json', 25);
    expect(await verdictIn(workspace)).toMatchObject(PASSED);
  });

  test('but not a commit that was amended to the same code', async () => {
    const workspace = committed(without(shop(), BASE, HEAD));
    const git = { sha: workspace.git('rev-parse', 'HEAD') };
    workspace.write({ '.hotpath/base.json': report(BEFORE), '.hotpath/head.json': report(BEFORE, { git }) });
    workspace.git('commit', '--amend', '-m', 'Reworded');
    expect(await verdictIn(workspace)).toMatchObject(PASSED);
    workspace.write({ [SOURCE]: '// Edited.' });
    workspace.git('commit', '--amend', '-am', 'Edited');
    expect(await verdictIn(workspace)).toMatchObject(warned(/^stale-results: Measured on commit/));
  });

  test('results from before a pull of commits that are older than they are', async () => {
    const workspace = committed({ [POLICY]: POLICY_TEXT, '.gitignore': '.hotpath', 'lib.rs': '1' });
    const measured = workspace.git('rev-parse', 'HEAD');
    workspace.write({
      '.hotpath/base.json': report(BEFORE),
      '.hotpath/head.json': report(BEFORE, { git: { sha: measured } }),
    });
    commit(workspace, { 'lib.rs': '2' });
    const writtenIn = (file: string, seconds: number) =>
      utimesSync(workspace.path(file), Date.now() / 1000 + seconds, Date.now() / 1000 + seconds);
    writtenIn('.hotpath/head.json', HOUR);
    expect(await verdictIn(workspace)).toMatchObject(PASSED);
    writtenIn('lib.rs', 2 * HOUR);
    expect(await verdictIn(workspace)).toMatchObject(warned(/^stale-results: The code has changed .* `lib\.rs`/));
  });
});

describe('what `run` measured', () => {
  const measure = ({ root }: TestWorkspace) =>
    runBenchmark(
      root,
      { command: [], against: 'HEAD' },
      { signal: new AbortController().signal, onStep: () => {}, onWarning: () => {} },
    );

  test('is stale exactly while the contents of the code differ', async () => {
    const workspace = committed(SCRIPTED);
    const measured = { 'lib.sh': 'echo 10 # Edited.\n', 'new.sh': '' };
    workspace.write({ ...measured, 'input.csv': '' });
    await measure(workspace);
    for (const edit of [
      { 'lib.sh': 'echo 99' },
      { 'lib.sh': SCRIPTED['lib.sh'] },
      { 'new.sh': 'echo 99' },
    ] as Files[]) {
      workspace.write({ ...measured, ...edit });
      expect(await verdictIn(workspace)).toMatchObject(
        warned(RegExp(`^stale-results: .* \`${Object.keys(edit)}\`\\.`)),
      );
    }
    workspace.write({ ...measured, 'verdict.json': '{}', 'README.md': 'Edited.' });
    expect(await verdictIn(workspace)).toMatchObject(PASSED);
    workspace.git('add', 'lib.sh', 'new.sh');
    workspace.git('commit', '--amend', '-m', 'Amended');
    expect(await verdictIn(workspace)).toMatchObject(PASSED);
    workspace.git('add', 'input.csv');
    expect(await verdictIn(workspace)).toMatchObject(PASSED);
  });

  test('is stale, and of no commit, when the code was edited meanwhile', async () => {
    const workspace = committed({ ...SCRIPTED, 'bench.sh': `${SCRIPTED['bench.sh']}echo '# Edited.' >> lib.sh\n` });
    const { warnings, comparison } = (await measure(workspace)).judgement;
    expect(warnings.at(-1)).toMatchObject({ code: 'stale-results', message: expect.stringContaining('while it was') });
    expect(comparison.head.uncommitted).toBe(true);
  });
});

test('sizes are not judged against a baseline that was saved from them, but may repeat in a later run', async () => {
  const workspace = project(GATE, { '.hotpath/api/head.json': readings({ a: 100 }) });
  await saveBaseline(workspace.root, { reason: 'First' });
  expect((await verdictIn(workspace)).warnings).toContainEqual(expect.stringMatching(/^same-results: .* saved from/));
  const later = Date.now() / 1000 + 10;
  utimesSync(workspace.path('.hotpath/api/head.json'), later, later);
  expect(await verdictIn(workspace)).toMatchObject(PASSED);
});

describe('a change does not pick its own rules', () => {
  const LOOSE = POLICY_TEXT.replace('= 20', '= 900');

  /** A branch that regresses `price`, with these changes to what `main` has. */
  function branch(changes: Files, onMain: Files = without(shop(), BASE, HEAD)): TestWorkspace {
    const workspace = committed(onMain);
    workspace.git('switch', '-c', 'work');
    commit(workspace, { [SOURCE]: '// Slower.', ...changes });
    workspace.write({ [BASE]: report(BEFORE), [HEAD]: report(AFTER) });
    return workspace;
  }

  test.each<[string, Files]>([
    ['a higher threshold', { [POLICY]: LOOSE }],
    ['an ignore', { [POLICY]: `${POLICY_TEXT}\nignore = ["*price"]\n` }],
    ['a file of its own', { 'hotpath/default-policy.toml': LOOSE }],
  ])('%s is named with what it lets through, and does not count under --policy-from', async (_, changes) => {
    const workspace = branch(changes);
    expect(await verdictIn(workspace)).toMatchObject(warned(/^rules-changed: .*price` \(functions\.alloc \+50%\)/));
    expect(await verdictIn(workspace, { policyFrom: 'main' })).toMatchObject({
      state: 'regressed',
      policy: expect.stringMatching(/^hotpath\/policy\.toml at \w{7}$/),
    });
  });

  test('whatever the default branch is called', async () => {
    const workspace = branch({ [POLICY]: LOOSE });
    workspace.git('branch', '--move', 'main', 'trunk');
    expect(await verdictIn(workspace)).toMatchObject(warned(/^rules-changed: /));
  });

  test('a finding that no longer fails the check is named too', async () => {
    const { warnings } = await verdictIn(branch({ [POLICY]: POLICY_TEXT.replace('"fail"', '"report"') }));
    expect(warnings).toEqual([expect.stringMatching(/^rules-changed: /)]);
  });

  test('a change to the rules that lets nothing through is no warning', async () => {
    const verdict = await verdictIn(branch({ [POLICY]: POLICY_TEXT.replace('= 20', '= 25') }));
    expect(verdict).toMatchObject({ state: 'regressed', warnings: [] });
  });

  test('the change that adds the policy is judged by it, with a warning', async () => {
    const workspace = branch({ [POLICY]: LOOSE }, { 'README.md': '' });
    expect(await verdictIn(workspace, { policyFrom: 'main' })).toMatchObject(warned(/^new-policy: `main` has no/));
  });

  test("deleting the policy, or a link to it, does not escape the target's", async () => {
    const workspace = new TestWorkspace({ ...without(shop(), POLICY), 'rules/strict.toml': POLICY_TEXT });
    symlinkSync('../rules/strict.toml', workspace.path(POLICY));
    workspace.git('init', '-b', 'main');
    commit(workspace, {});
    workspace.remove(POLICY);
    expect((await verdictIn(workspace, { policyFrom: 'main' })).state).toBe('regressed');
  });

  test('a broken policy on the target is a problem, and no reason to repeat a recorded verdict', async () => {
    const workspace = committed({ [POLICY]: 'oops = 1' });
    workspace.write({ [POLICY]: POLICY_TEXT, 'diff.json': recordedComparison({ price: 100 }) });
    const problems = [{ code: 'invalid-policy', message: expect.stringMatching(/policy\.toml at \w{7}:1/) }];
    const invalid = [{ judgement: { state: 'invalid', problems } }];
    expect(await selectAll(workspace.root, { policyFrom: 'main' })).toMatchObject(invalid);
    workspace.remove(POLICY);
    expect(await selectAll(workspace.root, { policyFrom: 'main' })).toMatchObject(invalid);
  });

  test('an unknown commit and a broken policy are errors', async () => {
    await expect(verdictIn(branch({}), { policyFrom: 'mian' })).rejects.toThrow('`mian` names no commit');
    await expect(verdictIn(branch({ [POLICY]: 'oops = 1' }), { policyFrom: 'main' })).rejects.toThrow('policy.toml:1');
  });
});

describe('the root', () => {
  test.each<[string, Files, string]>([
    ['is never above the git root', { 'hotpath/policy.toml': '', 'app/.git/HEAD': '' }, 'app'],
    ['is not made by a foreign file', { 'hotpath/package.json': '{"name": "hotpath"}', 'app/a.rs': '' }, 'app'],
    ['is made by a report of any name', { 'hotpath/monday.json': report(BEFORE), 'app/a.rs': '' }, '.'],
  ])('%s', (_, files, root) => {
    const workspace = new TestWorkspace(files);
    expect(labelOf(workspace.root, findRoot(workspace.path('app')))).toBe(root);
  });

  test("falls back to the repository's policy, and says that hotpath would not read its own", async () => {
    const workspace = new TestWorkspace({
      '.git/HEAD': '',
      [POLICY]: POLICY_TEXT,
      ...under('rust', without(shop(), POLICY)),
    });
    const nested = { root: workspace.path('rust') };
    expect(await verdictIn(nested)).toMatchObject({ state: 'regressed', policy: '../hotpath/policy.toml', notes: [] });
    workspace.write({ [`rust/${POLICY}`]: POLICY_TEXT });
    expect(await verdictIn(nested)).toMatchObject({ policy: POLICY, notes: ['nested-policy'] });
  });
});
