import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, cli } from '../support/cli';
import { AFTER, BASE, BEFORE, HEAD, POLICY, POLICY_TEXT, report, shop, without } from '../support/lsp-fixtures';
import { type Files, TestWorkspace } from '../support/lsp-workspace';

function compare(files: Files, ...args: string[]) {
  return cli(new TestWorkspace(files).root, ['compare', ...args]);
}

describe('the examples', () => {
  test.each([
    [
      'orders',
      /regression +orders::pricing::price_order +avg +263 B +483 B +\+83\.7% +src\/pricing\.rs:17 +fails the check/,
    ],
    ['criterion', /Baseline +results\/criterion \(main\)[\s\S]*regression +distinct_words .*benches\/words\.rs:\d+/],
    [
      'pytest-benchmark',
      /regression +tests\/test_contacts\.py::test_remove_unsubscribed .*tests\/test_contacts\.py:\d+/,
    ],
    ['go', /regression +example\.com\/report\.BenchmarkRender\/500_lines .*report_test\.go:19/],
    ['jmh', /regression +com\.example\.TagsBenchmark\.isValid.*TagsBenchmark\.java:17/],
    ['vitest', /regression +src\/basket\.bench\.js > basket > distinct products .*basket\.bench\.js:7/],
    ['hyperfine', /regression +top-paths .*not located/],
    ['k6', /regression +name:checkout +p99 .*load\.js:\d+/],
    ['quic', /regression +lossy +goodput/],
  ])('%s shows its regression and where it is', (example, line) => {
    const { status, stdout, stderr } = cli(`examples/${example}`, ['compare']);
    expect([status, stderr]).toEqual([1, '']);
    expect(stdout).toMatch(line);
    expect(stdout).not.toContain('problem');
  });

  test('rounded and truncated reports give the same regression, and say what they lack', () => {
    const body = cli('examples/orders', [
      'compare',
      '--base',
      'rounded/base.json',
      '--head',
      'rounded/head.json',
      '--format',
      'json',
    ]).json();
    expect(body.verdict).toMatchObject({ regressions: 1, invalid: 0 });
    expect(body.result.notes.join('\n')).toMatch(/rounded[\s\S]*truncated/);
  });
});

test('latest results that cannot be read are invalid in the JSON', () => {
  const { status, json } = compare(shop({ [HEAD]: report(AFTER).slice(0, 200) }), '--format', 'json');
  expect(status).toBe(1);
  expect(json()).toMatchObject({ state: 'invalid', problems: [{ message: expect.stringContaining(HEAD) }] });
});

describe('the exit status', () => {
  test('is 0 for a clean run, and with --check for a finding that does not fail the check', () => {
    expect(compare(shop({ [HEAD]: report(BEFORE) })).status).toBe(0);
    const lenient = shop({ [POLICY]: POLICY_TEXT.replace('fail_check = true', '') });
    expect([compare(lenient).status, compare(lenient, '--check').status, compare(shop(), '--check').status]).toEqual([
      1, 0, 1,
    ]);
  });

  test.each([
    [['--full', '--advisory']],
    [['--format', 'yaml']],
    [['--comparison', 'a', '--head', 'b']],
    [['stray']],
    [['--head', 'a', '--head', 'b']],
  ])('is 2 for %j', (args) => {
    expect(compare(shop(), ...args)).toMatchObject({ status: 2, stdout: '' });
  });

  test.each([
    ['no results', without(shop(), BASE, HEAD), [], /^No results were found in .*hotpath\/\*\.json/],
    ['a baseline alone', without(shop(), HEAD), [], /^Head is missing: .*hotpath\/base\.json/],
    ['an absent head', shop(), ['--head', 'nope.json'], /^nope\.json: there is no such file/],
    ['a cut-off head', shop({ [HEAD]: report(AFTER).slice(0, 200) }), [], /^hotpath\/head\.json: .*cut/],
    ['an absent policy', shop(), ['--policy', 'nope.toml'], /^nope\.toml: there is no such file/],
    [
      'an invalid policy',
      shop({ [POLICY]: '[functions.alloc]\nmin_chnage = 5\n' }),
      [],
      /^hotpath\/policy\.toml:2: unknown field `min_chnage`/,
    ],
    ['a run given as a comparison', shop(), ['--comparison', HEAD], /one run and not a comparison/],
    ['a benchmark name that is a path', shop(), ['--benchmark', '../x'], /is not a benchmark name/],
    [
      'an invalid benchmarks file',
      shop({ 'hotpath/benchmarks.toml': '[a]\nhaed = "x"\n' }),
      [],
      /^hotpath\/benchmarks\.toml:2: /,
    ],
  ])('is 1 with one sentence for %s', (_, files, args, sentence) => {
    const { status, stdout, stderr } = compare(files, ...args);
    expect([status, stdout, stderr.trimEnd().split('\n').length]).toEqual([1, '', 1]);
    expect(stderr).toMatch(sentence);
  });

  test('is 1 for an absent baseline, even where the budgets hold', () => {
    const files = shop({ [POLICY]: '[[functions.budgets]]\nmatch = "shop::price"\n' });
    const { status, stderr, json } = compare(files, '--base', 'gone.json', '--head', HEAD, '--format', 'json');
    expect([status, json().problems]).toEqual([1, [{ key: 'baseline', message: stderr.trim() }]]);
  });

  test('is 1 with no policy, and the results are shown as they are', () => {
    const { status, stdout, stderr } = compare(without(shop(), POLICY));
    expect([status, stderr]).toEqual([1, expect.stringContaining('hotpath-lens init')]);
    expect(stdout).toMatch(/shop::price +avg +100 B +150 B +\+50%/);
  });
});

describe('the policy that applies', () => {
  const threshold = (value: number) => `[functions.alloc]\nmin_percent_change = ${value}\n`;
  test('is the flag, the variable, the benchmark file, the shared file, then the embedded one', () => {
    const head = report(AFTER, { benchmark: 'ci', policy: { source: threshold(5) } });
    const workspace = new TestWorkspace(
      shop({
        [HEAD]: head,
        'flag.toml': threshold(1),
        'env.toml': threshold(2),
        'hotpath/ci-policy.toml': threshold(3),
        [POLICY]: threshold(4),
      }),
    );
    const used = (args: string[] = [], env = {}) =>
      cli(workspace.root, ['compare', '--format', 'json', ...args], { env }).json().result.sections[0].family
        .min_percent_change;
    const env = { HOTPATH_POLICY_PATH: 'env.toml' };
    expect([used(['--policy', 'flag.toml'], env), used([], env), used()]).toEqual([1, 2, 3]);
    workspace.remove('hotpath/ci-policy.toml');
    expect(used()).toBe(4);
    workspace.remove(POLICY);
    expect(used()).toBe(5);
  });

  test('is never passed over when it cannot be used', () => {
    expect(compare(shop({ 'hotpath/default-policy.toml': '' })).stderr).toContain(
      'default-policy.toml: the policy file is blank',
    );
  });
});

describe('saved comparisons', () => {
  test('load back with their verdict, and are judged again under the policy', () => {
    const workspace = new TestWorkspace(shop());
    workspace.write({
      'diff.json': cli(workspace.root, ['compare', '--full', '--format', 'json']).stdout,
      [POLICY]: POLICY_TEXT.replace('20', '5'),
    });
    expect(cli(workspace.root, ['compare']).stdout).toContain('1 regression in CI, 2 with this policy');
    workspace.remove(POLICY);
    expect(
      cli(workspace.root, ['compare', '--comparison', 'diff.json', '--format', 'json']).json().verdict.regressions,
    ).toBe(1);
  });

  test('keep the benchmark that they were judged as', () => {
    const saved = compare(
      shop({ [HEAD]: report(AFTER, { benchmark: 'default' }) }),
      '--benchmark',
      'nightly',
      '--format',
      'json',
    ).stdout;
    expect(compare({ 'diff.json': saved }, '--format', 'json').json().benchmark).toBe('nightly');
  });

  test('of format version 1 still open whole', () => {
    const saved = readFileSync('test/fixtures/stored/comparison-v1.json');
    const body = compare(
      { 'diff.json': saved, 'hotpath/gate.toml': JSON.parse(String(saved)).lens.policy.source },
      '--full',
      '--format',
      'json',
    ).json();
    expect(body).toMatchObject({
      verdict: { regressions: 1, invalid: 0 },
      lens: { runs: JSON.parse(String(saved)).lens.runs },
    });
  });

  test('from hotpath are held against the policy at their commit, where git has it', () => {
    const budget = (limit: string) =>
      `${POLICY_TEXT}[[functions.budgets]]\nmatch = "*"\nalloc = { avg = "${limit}" }\n`;
    const workspace = new TestWorkspace(shop({ [HEAD]: report(BEFORE), [POLICY]: budget('1 KB') }));
    for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) workspace.git(...step);
    const body = cli(workspace.root, ['compare', '--format', 'json']).json();
    const head = { commit_sha: workspace.git('rev-parse', 'HEAD'), policy_path: POLICY };
    workspace.write({ 'diff.json': JSON.stringify({ ...body, head, lens: undefined }) });
    expect(cli(workspace.root, ['compare', '--comparison', 'diff.json']).status).toBe(0);
    workspace.write({ [POLICY]: budget('50 B') });
    expect(cli(workspace.root, ['compare', '--comparison', 'diff.json'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('`--full`'),
    });
  });
});

test('with several benchmarks the latest is judged, and the others are named', () => {
  const runs = (name: string, head: string) => ({
    [`.hotpath/${name}/base.json`]: report(BEFORE),
    [`.hotpath/${name}/head.json`]: head,
  });
  const workspace = new TestWorkspace({
    [POLICY]: POLICY_TEXT,
    ...runs('old', report(AFTER)),
    ...runs('new', report(BEFORE)),
  });
  utimesSync(workspace.path('.hotpath/old/head.json'), 1, 1);
  expect(cli(workspace.root, ['compare'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^warning: .*--benchmark for `old`/m),
  });
  expect(cli(workspace.root, ['compare', '--benchmark', 'old']).status).toBe(1);
});

test("a benchmark's head keeps its local baseline when it is named alone, and a lone second baseline is a problem", () => {
  const files = {
    [POLICY]: POLICY_TEXT,
    'hotpath/baselines/ci/run.json': report(AFTER),
    '.hotpath/ci/head.json': report(AFTER),
  };
  expect(
    compare({ ...files, '.hotpath/ci/base.json': report(BEFORE) }, '--head', '.hotpath/ci/head.json').stdout,
  ).toContain('1 regression.');
  expect(compare({ ...files, '.hotpath/ci/base-after.json': report(AFTER) })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('.hotpath/ci/base: there is no such'),
  });
});

test('the file that the output goes to is not taken for the latest result', () => {
  const workspace = new TestWorkspace(shop());
  const output = openSync(workspace.path('comparison.json'), 'w');
  spawnSync(process.execPath, [CLI, 'compare', '--format', 'json'], {
    cwd: workspace.root,
    stdio: ['ignore', output, 'ignore'],
  });
  closeSync(output);
  expect(JSON.parse(workspace.read('comparison.json')).verdict.regressions).toBe(1);
});

test("a gate judges hotpath's results only when --policy names it", () => {
  const { root } = new TestWorkspace(shop({ 'x-gate.toml': '[functions.alloc]\nmin_change = "1 MB"' }));
  expect([
    cli(root, ['compare', '--policy', 'x-gate.toml']).status,
    cli(root, ['compare'], { env: { HOTPATH_POLICY_PATH: 'x-gate.toml' } }).status,
  ]).toEqual([0, 1]);
});

test('text is coloured only when asked or on a terminal', () => {
  const { root } = new TestWorkspace(shop());
  expect(cli(root, ['compare']).stdout).not.toContain('\x1b');
  expect(cli(root, ['compare'], { env: { FORCE_COLOR: '1' } }).stdout).toContain('\x1b[31m  regression');
});

test('inspect gives each entry in base units', () => {
  const { root } = new TestWorkspace(shop());
  const inspection = cli(root, ['inspect', HEAD, '--format', 'json']).json();
  expect(Object.keys(inspection)).toEqual(['format', 'conditions', 'entries', 'notes', 'problems']);
  expect(inspection.entries[0]).toEqual({
    resource: 'functions',
    key: 'shop::price',
    count: 1000,
    metrics: { 'alloc.avg': 150, 'alloc.p95': 150, 'alloc.total': 150_000 },
    bounds: {},
  });
  expect(cli(root, ['inspect', HEAD]).stdout).toMatch(/shop::price +1000 +150 B +146\.5 KB +150 B/);
});

describe('a declared benchmark', () => {
  const declared = {
    'hotpath/benchmarks.toml': '[api]\nhead = "out/new.json"\nbase = "out/old.json"\n',
    'hotpath/api-policy.toml': POLICY_TEXT,
    [POLICY]: '[functions.alloc]\nmin_percent_change = 1000\n',
    'out/old.json': report(BEFORE),
    'out/new.json': report(AFTER),
  };

  test.each([[['--base', 'out/old.json']], [['--base', 'out/old.json', '--head', 'out/new.json']]])(
    'keeps its own policy with %j',
    (args) => {
      const { status, json } = compare(declared, ...args, '--format', 'json');
      expect([status, json().benchmark]).toEqual([1, 'api']);
    },
  );

  test('that shares its head with another must be named', () => {
    const table = declared['hotpath/benchmarks.toml'];
    const shared = { ...declared, 'hotpath/benchmarks.toml': table + table.replace('api', 'loose') };
    const { status, stderr } = compare(shared, '--head', 'out/new.json');
    expect([status, stderr]).toEqual([1, expect.stringContaining('the head of `api`, `loose`')]);
  });

  test('does not lose its baseline to a typo in benchmarks.toml', () => {
    const broken = { ...declared, 'hotpath/benchmarks.toml': '[api]\nbsae = "out/old.json"\n' };
    const { status, stderr } = compare(broken, '--head', 'out/new.json', '--benchmark', 'api');
    expect([status, stderr]).toEqual([1, expect.stringContaining('benchmarks.toml:2')]);
  });
});

test('a run against its own file passes, and says so', () => {
  const { status, stdout } = compare(shop(), '--base', HEAD, '--head', HEAD);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^warning: .*also the baseline/m)]);
});

test('--strict fails a pass that has a warning', () => {
  const { status, json } = compare(shop(), '--base', HEAD, '--head', HEAD, '--strict', '--format', 'json');
  expect([status, json().state]).toEqual([1, 'passed_with_warnings']);
});
