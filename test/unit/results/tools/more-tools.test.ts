// The fixtures are what the real tools wrote for the programs in test/fixtures/benchmarks.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { starterText } from '../../../../server/src/authoring/starter';
import { judge } from '../../../../server/src/judge/judge';
import { parsePolicy } from '../../../../server/src/policy/parse';
import type { Run } from '../../../../server/src/results/model';
import { pairRuns } from '../../../../server/src/results/pair';
import { entryOf, keysOf, readFolderRun, readRun, toolFixture } from '../../../support/result-files';

const TIMING = 'benchmarks.timing';
const ALLOC = 'benchmarks.alloc';
const example = (path: string) => readFileSync(`examples/${path}`, 'utf8');
const failed = (run: { problems: readonly { key: string }[] }) => run.problems.map(({ key }) => key);

/** What is wrong with a file, whether it is refused or read in part. */
function complaintOn(text: string): Promise<string> {
  return readRun(text).then(
    ({ problems, warnings }) => [...problems, ...warnings].map(({ message }) => message).join('\n'),
    (error: Error) => error.message,
  );
}

function underStarterGate(base: Run, head: Run) {
  const comparison = pairRuns(head, [base]);
  const { policy } = parsePolicy(starterText('gate', comparison), { dialect: 'gate' });
  const { state, sections, warnings } = judge(comparison, policy);
  const outcomes = sections.flatMap(({ rows }) => rows.map(({ outcome }) => outcome));
  return { state, outcomes, warnings: warnings.map(({ code }) => code) };
}

const verdictOn = async (base: unknown, head: unknown) => underStarterGate(await readRun(base), await readRun(head));
const goRun = (...lines: string[]) => `goos: linux\ngoarch: amd64\npkg: p\n${lines.join('\n')}\nPASS\nok  \tp\t1.0s\n`;
const goTimes = (...times: number[]) => goRun(...times.map((time) => `BenchmarkA-4 \t100\t${time} ns/op`));

describe('a time with no bounds', () => {
  it.each([
    [105, 'unchanged', 'passed', []],
    [115, 'inconclusive', 'passed_with_warnings', ['no-bounds']],
    [199, 'inconclusive', 'passed_with_warnings', ['no-bounds']],
    [200, 'regression', 'regressed', []],
    [80, 'inconclusive', 'passed', []],
    [50, 'improvement', 'passed', []],
  ])('from 100 to %d is %s', async (time, outcome, state, warnings) => {
    expect(await verdictOn(goTimes(100), goTimes(time))).toEqual({ state, outcomes: [outcome], warnings });
  });

  it('counts for no more than two samples with wide bounds', async () => {
    expect((await verdictOn(goTimes(100, 140), goTimes(300, 420))).state).toBe('regressed');
    expect((await verdictOn(goTimes(100, 140), goTimes(150, 420))).outcomes).toEqual(['inconclusive']);
  });

  it('is not doubled by rounding', async () => {
    const libtest = (time: number) => `test a ... bench: ${time} ns/iter (+/- 0)\n`;
    expect(await verdictOn(libtest(1), libtest(2))).toMatchObject({
      outcomes: ['inconclusive'],
      warnings: ['no-bounds'],
    });
    expect((await verdictOn(libtest(10), libtest(20))).state).toBe('regressed');
  });

  it('is not doubled by one pause', async () => {
    const paused = toolFixture('divan.txt');
    const calm = paused.replace('16.06 ms', '26.06 µs').replace('183.6 µs', '23.61 µs');
    expect(await verdictOn(calm, paused)).toMatchObject({ state: 'passed_with_warnings', warnings: ['no-bounds'] });
    expect((await verdictOn(calm, paused.replace('23.63 µs', '183.1 µs'))).state).toBe('regressed');
  });
});

describe('Go', () => {
  it.each(['go.txt', 'go.jsonl'])('%s has the same keys with two CPUs as with one', async (name) => {
    const run = await readRun(toolFixture(name));
    const keys = ['Fill/size-1', 'Fill/size-8', 'Talks'].map((each) => `example.com/sums.Benchmark${each}`);
    expect(keysOf(run, TIMING)).toEqual(keys);
    expect(entryOf(run, ALLOC, keys[1])?.metrics).toEqual({ avg: 64, allocs: 1 });
    expect(failed(run)).toEqual(['example.com/sums.BenchmarkFill/bad_input']);
  });

  it('keeps the suffixes of `-cpu 1,2`, and numbers that are part of a name', async () => {
    for (const names of [['A', 'A-2'], ['A/size-8', 'A/size-16'], ['A/size-1']]) {
      const run = await readRun(goRun(...names.map((name) => `Benchmark${name} \t1\t5 ns/op`)));
      expect(keysOf(run, TIMING)).toEqual(names.map((name) => `p.Benchmark${name}`));
    }
  });

  it('judges the number of allocations by value', async () => {
    const allocating = (count: number) => goRun(`BenchmarkA \t1\t5 ns/op\t64 B/op\t${count} allocs/op`);
    expect((await verdictOn(allocating(4), allocating(5))).outcomes).toEqual(['unchanged', 'regression']);
  });

  it('fails on a skip only where the baseline has the benchmark', async () => {
    const line = (name: string) => `Benchmark${name} \t1\t5 ns/op`;
    const skipping = goRun(line('A'), '--- SKIP: BenchmarkB');
    expect((await verdictOn(skipping, skipping)).state).not.toBe('invalid');
    expect((await verdictOn(goRun(line('A'), line('B')), skipping)).state).toBe('invalid');
  });

  it('names the benchmark that panicked', async () => {
    const text =
      'pkg: p\nBenchmarkA-2 \t1\t5 ns/op\nBenchmarkB-2 \tpanic: boom\n\nexit status 2\nFAIL\tp\t0.1s\nFAIL\n';
    expect(failed(await readRun(text))).toEqual(['p.BenchmarkB']);
  });
});

describe('JMH', () => {
  const row = (score: number, scoreUnit: string, scoreError: unknown = score / 100) => ({
    benchmark: 'a.B.c',
    mode: 'avgt',
    params: { z: '1', a: 'x' },
    primaryMetric: { score, scoreError, scoreConfidence: [score * 0.99, score * 1.01], scoreUnit },
  });

  it('reads real results, and takes its own allocations for none', async () => {
    const run = await readRun(example('jmh/results/head.json'));
    const key = (method: string) => `com.example.TagsBenchmark.${method}(tag=web) [avgt]`;
    expect(entryOf(run, TIMING, key('isValid'))).toMatchObject({ count: 10, bounds: { avg: expect.any(Array) } });
    expect(entryOf(run, ALLOC, key('normalise'))?.metrics).toEqual({ avg: 0 });
  });

  it('turns a rate into a time, by its unit', async () => {
    const entry = entryOf(await readRun([row(4, 'ops/ms')]), TIMING, 'a.B.c(a=x, z=1) [avgt]');
    expect(entry?.metrics.avg).toBe(250_000);
    expect((await verdictOn([row(4, 'ops/ms')], [row(3, 'ops/ms')])).outcomes).toEqual(['regression']);
    expect((await verdictOn([row(4, 'ops/ms')], [row(6000, 'ops/s')])).outcomes).toEqual(['improvement']);
    expect((await verdictOn([row(4, 'ms/op', 'NaN')], [row(6, 'ms/op', 'NaN')])).outcomes).toEqual(['inconclusive']);
  });
});

describe('Google Benchmark', () => {
  const text = toolFixture('google-benchmark.json');
  const rows: Record<string, unknown>[] = JSON.parse(text.replaceAll('NaN', 'null')).benchmarks;

  it('takes repetitions for samples, and statistics for no case', async () => {
    const run = await readRun(text);
    expect(keysOf(run, TIMING)).toEqual([
      'BM_Sum<int>/8',
      'BM_Sum<int>/64',
      'BM_Sum<double>/8',
      'wide/8',
      'BM_Root/of_two',
    ]);
    expect(failed(run)).toEqual(['Store/Open']);
    const mean = rows.find(({ name }) => name === 'BM_Sum<double>/8_mean')?.real_time;
    expect(entryOf(run, TIMING, 'BM_Sum<double>/8')?.metrics.avg).toBeCloseTo(Number(mean) * 1000);
  });

  it('gets the same bounds from the statistics alone', async () => {
    const only = await readRun({ context: {}, benchmarks: rows.filter((each) => each.run_type === 'aggregate') });
    const upper = (run: Run) => entryOf(run, TIMING, 'wide/8')?.bounds?.avg?.[1];
    expect(upper(only)).toBeCloseTo(Number(upper(await readRun(text))));
  });

  it('never takes a skip for an improvement', async () => {
    const file = (second: object) => ({
      context: {},
      benchmarks: [
        { name: 'a', real_time: 5 },
        { name: 'b', ...second },
      ],
    });
    const verdict = await verdictOn(file({ real_time: 5 }), file({ real_time: 0, skipped: true }));
    expect(verdict).toMatchObject({ state: 'invalid', outcomes: ['unchanged', 'removed'] });
  });
});

describe('Vitest', () => {
  it('keys on file, group and name, wherever the project lies', async () => {
    const text = example('vitest/results/head.json');
    const run = await readRun(text.replace('"filepath": "', '"filepath": "/checkout/'));
    const [stated] = JSON.parse(text).files[0].groups[0].benchmarks;
    const entry = entryOf(run, TIMING, 'src/basket.bench.js > basket > distinct products');
    expect(entry?.metrics.avg).toBeCloseTo(stated.mean * 1e6);
    expect(JSON.stringify(run)).not.toContain('checkout');
  });

  it("reads version 5's report, with a benchmark that threw", async () => {
    const run = await readRun(toolFixture('vitest-5.json'));
    expect(entryOf(run, TIMING, 'sums.bench.js > lists > sorting > sort')).toMatchObject({ count: 1008 });
    expect(failed(run)).toEqual(['sums.bench.js > lists > broken']);
  });
});

describe('Rust', () => {
  it("reads Divan's tree, with allocations and without throughput", async () => {
    const run = await readRun(`running 0 tests\n\ntest result: ok.\n\n${toolFixture('divan.txt')}`);
    const keys = ['squares::10', 'squares::1000', 'plain numbers::add', 'plain numbers::grow'].map(
      (key) => `timed::${key}`,
    );
    expect(keys.map((key) => entryOf(run, TIMING, key)?.metrics.avg)).toEqual([239.2, 183_600, 28.9, 239.3]);
    expect(keys.map((key) => Object.values(entryOf(run, ALLOC, key)?.metrics ?? {}))).toEqual([
      [80, 1],
      [8000, 1],
      [0, 0],
      [24, 2],
    ]);
    expect(run.problems).toEqual([]);
  });

  it('refuses to choose among appended runs of Divan', async () => {
    expect(await complaintOn(toolFixture('divan.txt').repeat(2))).toMatch(/appears 2 times, so keep one run/);
  });

  it('warns of a second harness in one output', async () => {
    const { warnings } = await readRun(toolFixture('gungraun.txt') + toolFixture('divan.txt'));
    expect(warnings).toMatchObject([{ code: 'passed-over', message: expect.stringContaining('Gungraun') }]);
  });

  it('reads libtest, with commas, decimals and a failure', async () => {
    const run = await readRun(toolFixture('libtest.txt'));
    expect(entryOf(run, TIMING, 'lists::squares')?.metrics.avg).toBe(103_952.38);
    expect(failed(run)).toEqual(['lists::broken']);
  });

  it("reads Gungraun's lines, pretty documents and folder alike", async () => {
    const text = toolFixture('gungraun.txt');
    const [few, many] = text
      .trim()
      .split('\n')
      .map((line) => JSON.stringify(JSON.parse(line), null, 2));
    const run = await readRun(text);
    expect(entryOf(run, 'benchmarks.icount', 'counted::lists::squares::many')?.metrics).toEqual({ total: 81_561 });
    expect(entryOf(run, ALLOC, 'counted::lists::squares::few')?.metrics).toEqual({ avg: 80, allocs: 1 });
    expect(await readRun(`running 0 tests\n${few}\n${many}\n`)).toEqual(run);
    expect(
      await readFolderRun({ 'a/summary.json': few, 'a/callgrind.a.out': 'totals: 5', 'b/summary.json': many }),
    ).toEqual(run);
    expect((await verdictOn(text, text.replaceAll('81561', '84000'))).state).toBe('regressed');
    expect(await complaintOn(text.replaceAll('"Left"', '"Right"'))).toMatch(/only the previous run's values/);
  });
});

describe('Lighthouse', () => {
  const report = (lcp: unknown, requestedUrl = 'http://localhost:1/shop?page=2') => {
    const real = JSON.parse(toolFixture('lighthouse.json'));
    real.audits['largest-contentful-paint'].numericValue = lcp;
    return { ...real, requestedUrl };
  };
  const runs = (...times: number[]) =>
    readFolderRun(Object.fromEntries(times.map((time) => [`${time}.json`, report(time)])));

  it('keys on the path, so that host and port may differ', async () => {
    const run = await readRun(toolFixture('lighthouse.json'));
    expect(entryOf(run, 'pages.timing', '/shop?page=2')?.metrics.tbt).toBe(3_300_500_000);
    expect((await verdictOn(report(1000), report(2500, 'https://preview.test/shop?page=2'))).state).toBe('regressed');
    expect((await verdictOn(report(1000), report(1300))).warnings).toEqual(['no-bounds']);
  });

  it('takes several reports for repeated runs, but not those of two sites', async () => {
    expect(underStarterGate(await runs(990, 1000, 1010), await runs(1290, 1300, 1310)).state).toBe('regressed');
    const mixed = await readFolderRun({ 'a.json': report(1), 'b.json': report(1, 'http://other.test/shop?page=2') });
    expect(mixed.problems[0]?.message).toMatch(/several hosts/);
  });

  it('does not pass a failed audit or a page that did not load', async () => {
    expect((await verdictOn(report(1000), report(undefined))).state).toBe('invalid');
    expect((await verdictOn(report(1000), { ...report(1), runtimeError: { code: 'NO_FCP' } })).state).toBe('invalid');
  });
});

it('size-limit is judged by value, and a bundle that was not built is a failure', async () => {
  const run = await readRun(toolFixture('size-limit.json'));
  expect(entryOf(run, 'bundles.size', 'app')?.metrics).toEqual({ size: 2904 });
  expect(failed(run)).toEqual(['gone']);
  expect((await verdictOn([{ name: 'app', size: 100 }], [{ name: 'app', size: 111 }])).state).toBe('regressed');
});

describe('GNU time', () => {
  const text = toolFixture('gnu-time.txt');

  it("is read after the program's own output, in both forms of the clock", async () => {
    const run = await readRun(`done${text}`);
    expect(entryOf(run, TIMING)?.metrics.avg).toBe(250e6);
    expect(entryOf(run, 'benchmarks.memory')?.metrics).toEqual({ peak_rss: 1520 * 1024 });
    expect(entryOf(await readRun(text.replace('0:00.25', '1:02:03')), TIMING)?.metrics.avg).toBe(3723e9);
    expect(entryOf(await readRun(text.repeat(3)), TIMING)?.count).toBe(3);
  });

  it('does not time a command that failed', async () => {
    expect(await complaintOn(text.replace('Exit status: 0', 'Exit status: 2'))).toMatch(/exited with status 2/);
    expect(await complaintOn(`Command terminated by signal 9\n${text}`)).toMatch(/signal 9/);
  });
});

describe('a file that cannot be judged says why', () => {
  const files = [
    ...['go/results/head.txt', 'jmh/results/head.json', 'vitest/results/head.json'].map((path) => [
      path,
      example(path),
    ]),
    ...[
      'go.jsonl',
      'google-benchmark.json',
      'divan.txt',
      'gungraun.txt',
      'lighthouse.json',
      'size-limit.json',
      'gnu-time.txt',
    ].map((name) => [name, toolFixture(name)]),
    ['libtest.txt', toolFixture('libtest.txt').replace(/test result.*/s, '')],
  ];

  it.each(files)('%s, cut off', async (_, text = '') => {
    for (const share of [0.4, 0.55, 0.7, 0.85])
      expect(await complaintOn(text.slice(0, Math.floor(text.length * share))), `at ${share}`).toMatch(
        /cut off|failed \(/,
      );
  });

  it.each([
    ['# p [p.test]\n./a_test.go:5:2: undefined: x\nFAIL\tp [build failed]\nFAIL\n', 'undefined: x'],
    ['FAIL\tp [build failed]\nFAIL\n', 'build failed'],
    [
      '{"ImportPath":"p","Action":"build-output","Output":"./a.go:5:2: undefined: x\\n"}\n{"Action":"output","Package":"p","Output":"FAIL\\tp [build failed]\\n"}\n',
      'undefined: x',
    ],
    ['   Compiling a v0.1.0\nerror[E0425]: cannot find value `x`\nerror: could not compile `a`\n', 'E0425'],
    [
      '[INFO] Scanning\n[ERROR] COMPILATION ERROR :\n[ERROR] /a/B.java:[3,9] cannot find symbol\n',
      'cannot find symbol',
    ],
    ["sums.cc:3:1: error: 'x' does not name a type\n", 'does not name a type'],
  ])('a build error: %j', async (text, cause) => {
    expect(await complaintOn(text)).toMatch(new RegExp(`build error .*${cause}`));
  });

  it("a tool's table for the console", async () => {
    expect(await complaintOn('Benchmark    Time    CPU   Iterations\nBM_A  5 ns  5 ns  100\n')).toContain(
      '--benchmark_out',
    );
    expect(await complaintOn('# JMH version: 1.37\n')).toContain('-rf json');
  });
});

it.each([
  ['0', '0.001', 'inconclusive'],
  ['0.001', '0.003', 'inconclusive'],
  ['0.3', '0.9', 'regression'],
])("Divan's last digit is a picosecond, so from %s ns to %s ns is %s", async (before, after, outcome) => {
  const table = (time: string) =>
    `b     fastest │ slowest │ median │ mean │ samples │ iters\n╰─ a  0 ns │ 1 ns │ ${time} ns │ ${time} ns │ 100 │ 100\n`;
  expect((await verdictOn(table(before), table(after))).outcomes).toEqual([outcome]);
});
