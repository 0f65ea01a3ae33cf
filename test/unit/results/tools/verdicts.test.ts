// From what tools write to the verdict, for the cases in which a reader and the judge must agree.
import { describe, expect, it } from 'vitest';
import { starterText } from '../../../../server/src/authoring/starter';
import { judge } from '../../../../server/src/judge/judge';
import { whyNotCompared } from '../../../../server/src/render/explain';
import { renderText } from '../../../../server/src/render/text';
import { metricValue } from '../../../../server/src/results/metric-value';
import type { Run } from '../../../../server/src/results/model';
import { pairRuns } from '../../../../server/src/results/pair';
import { baselineText } from '../../../../server/src/results/stored/baseline';
import { allocations, gated, judged, outcomes, policyOf, reportOf, savedAndLoaded } from '../../../support/judging';
import { entryOf, readFolderRun, readRun, toolFixture } from '../../../support/result-files';
import {
  dotnet,
  dotnetCase,
  hyperfine2,
  hyperfineCommand,
  oha,
  qlog,
  transferEvents,
} from '../../../support/tool-results';

const TIMING = '[benchmarks.timing]';
const files = async (gate: string, ...contents: unknown[]) =>
  gated(gate, ...(await Promise.all(contents.map((each) => readRun(each)))));
const starterFor = (run: Run) => starterText('gate', pairRuns(run, []));
const codesOf = ({ warnings }: { warnings: readonly { code: string }[] }) => warnings.map(({ code }) => code);

describe('pairing', () => {
  const job = (name: string, mean: number) => dotnetCase('Add', mean, { DisplayInfo: `Carts.Add: ${name}` });
  const [eight, nine] = ['Eight(Runtime=.NET 8.0)', 'Nine(Runtime=.NET 9.0)'];
  const key = (name: string) => `Shop.Carts.Add [${name}]`;
  const both = dotnet([job(eight, 200), job(nine, 100)]);

  it.each([
    ['a job is added', [job(eight, 100)], { [key(eight)]: 'regression', [key(nine)]: 'added' }],
    [
      'jobs get names',
      [job('Job-ASDFGH(Runtime=.NET 9.0)', 100), job('Job-QWERTY(Runtime=.NET 8.0)', 100)],
      { [key(eight)]: 'regression', [key(nine)]: 'unchanged' },
    ],
    [
      'the only job is renamed as another is added',
      [job('Old(Runtime=.NET 8.0)', 100)],
      { [key(eight)]: 'regression', [key(nine)]: 'added' },
    ],
  ])('holds when %s', async (_, cases, expected) => {
    expect(outcomes(await files(TIMING, dotnet(cases), both))).toEqual(expected);
  });

  it('holds when a job is removed', async () => {
    const judgement = await files(TIMING, both, dotnet([job(nine, 200)]));
    expect(outcomes(judgement)).toEqual({ 'Shop.Carts.Add': 'regression', [key(eight)]: 'removed' });
  });

  it('does not guess between jobs with the same settings', async () => {
    const twins = dotnet([job('A(Runtime=.NET 8.0)', 100), job('B(Runtime=.NET 8.0)', 200)]);
    expect(Object.values(outcomes(await files(TIMING, dotnet([job(eight, 100)]), twins)))).toEqual([
      'added',
      'added',
      'removed',
    ]);
  });

  it('holds when a parameter gets a second value', async () => {
    const sort = (n: string, mean: number) => hyperfineCommand('sort', { mean, stddev: 0.001, parameters: { n } });
    const judgement = await files(TIMING, { results: [sort('10', 1)] }, { results: [sort('99', 9), sort('10', 2)] });
    expect(outcomes(judgement)).toEqual({ 'sort [n=10]': 'regression', 'sort [n=99]': 'added' });
  });

  it('holds when a second load test joins the folder', async () => {
    const slow = oha({ latencyPercentiles: { p95: 1, p99: 1 } });
    const [base, head] = [
      await readFolderRun({ 'login.json': oha() }),
      await readFolderRun({ 'login.json': slow, 'search.json': oha() }),
    ];
    expect(outcomes(gated('[load.timing]', base, head))).toEqual({ login: 'regression', search: 'added' });
  });

  it('survives a saved baseline and a saved comparison', async () => {
    const saved = baselineText(await readRun(dotnet([job(eight, 100)])), 'default', {});
    const loaded = savedAndLoaded(await files(TIMING, saved, both), 'findings');
    expect(outcomes(judge(loaded, policyOf(TIMING, 'gate')))[key(eight)]).toBe('regression');
  });
});

describe('a custom reading that falls', () => {
  const falling = (gate: string, unit: string) =>
    files(gate, [{ name: 'r', unit, value: 500 }], [{ name: 'r', unit, value: 50 }]);

  it.each(['MB/s', 'ops/sec', 'req/min', 'ops/ms', 'rps', 'Mbps', 'FPS', 'frames per second'])(
    'regresses in %s',
    async (unit) => {
      expect(outcomes(await falling('[custom.reading]', unit))).toEqual({ r: 'regression' });
    },
  );

  it.each(['ms', 'ns/op', 'B/op', 'KB', 'steps', 'allocs/request'])('improves in %s', async (unit) => {
    expect(outcomes(await falling('[custom.reading]', unit))).toEqual({ r: 'improvement' });
  });

  it('improves when `lower_is_better` lists the rate', async () => {
    const gate = '[custom]\nhigher_is_better = ["*"]\nlower_is_better = ["r"]\n[custom.reading]';
    expect(outcomes(await falling(gate, 'errors/s'))).toEqual({ r: 'improvement' });
  });

  it.each(['ops/s', 'rps'])('breaks a bare limit in %s, also in a saved comparison', async (unit) => {
    const gate = '[[custom.budgets]]\nmatch = "r"\nreading = { value = 100 }';
    const judgement = await falling(gate, unit);
    for (const { verdict } of [judgement, judge(savedAndLoaded(judgement, 'findings'), policyOf(gate, 'gate'))])
      expect(verdict).toMatchObject({ budgetsBroken: 1, invalid: 0 });
  });
});

describe('repeated QUIC runs', () => {
  const scenario = (...runs: { ttfb?: number; lost?: number }[]) =>
    readFolderRun(
      Object.fromEntries(
        runs.map((run, index) => [`clean/${index}.qlog`, qlog('client', transferEvents('client', run))]),
      ),
    );
  const steady = () => scenario({}, {}, {}, {}, {});

  it('have their slowest run in either tail of goodput', async () => {
    const entry = entryOf(await scenario({}, {}, {}, {}, { ttfb: 950 }), 'quic.flow', 'clean');
    const values = ['goodput_p1', 'goodput_p50', 'goodput_p80', 'goodput_p99'].map(
      (name) => entry && metricValue(entry, name),
    );
    expect(values).toEqual([2000, 20_000, 20_000, 2000]);
  });

  it.each([
    [{ ttfb: 950 }, '`goodput` in 2 of 5'],
    [{ lost: 3 }, '`loss_percent` in 2 of 5'],
  ])('warn when two in five have %j', async (bad, said) => {
    const { state, warnings } = gated('[quic.flow]', await steady(), await scenario({}, {}, {}, bad, bad));
    expect([state, warnings]).toMatchObject([
      'passed_with_warnings',
      [{ code: 'uneven-runs', subject: 'clean', message: expect.stringContaining(said) }],
    ]);
  });

  it('do not warn of what the baseline has too', async () => {
    const lossy = (ttfb: number) => scenario({}, {}, {}, { ttfb, lost: 3 }, { ttfb, lost: 3 });
    expect(gated('[quic.flow]', await lossy(900), await lossy(950)).state).toBe('passed');
  });
});

describe('a list of threads that was cut', () => {
  const policy = '[threads]\nnames = ["worker"]\n[threads.alloc]\njudged = true';
  const report = (total_count: number, ...sizes: number[]) => ({
    type: 'hotpath_report',
    threads: {
      total_count,
      included_count: sizes.length,
      data: sizes.map((size) => ({ name: 'worker', alloc_bytes: `${size} B` })),
    },
  });

  it.each([
    ['more of them reach the list', report(26, 1000), report(26, 1000, 1000)],
    ['each doubled, and half fell out', report(26, 1000, 1000), report(26, 2000)],
    ['the sum fell', report(2, 1000, 1000), report(26, 1000)],
  ])('is incomplete when %s', (_, base, head) => {
    const judgement = judged(policy, base, head);
    expect([outcomes(judgement), judgement.incomplete.length, codesOf(judgement)]).toEqual([
      { worker: 'inconclusive' },
      1,
      ['truncated-list'],
    ]);
  });

  it('is judged where the missing threads are too small to matter', () => {
    expect(outcomes(judged(policy, report(26, 1000, 1), report(26, 9000, 1)))).toEqual({ worker: 'regression' });
    expect(judged(policy, report(26, 1000, 1), report(26, 1001, 1)).state).toBe('passed');
  });

  it('leaves a budget unchecked that the missing threads could break', () => {
    const budget = '[[threads.budgets]]\nmatch = "worker"\nalloc = { total = "4 KB" }';
    expect(codesOf(judged(budget, report(26, 1000)))).toContain('budget-not-checked');
    expect(codesOf(judged(budget, report(2, 1000)))).not.toContain('budget-not-checked');
  });
});

describe('the starting gate', () => {
  it('allows one failed request in half a million, and not one in a hundred', async () => {
    const failing = (count: number) => readRun(oha({ statusCodeDistribution: { 200: 500_000, 500: count } }));
    const base = await failing(0);
    expect(gated(starterFor(base), base, await failing(1)).verdict.regressed).toBe(false);
    expect(gated(starterFor(base), base, await failing(5000)).verdict.regressed).toBe(true);
  });

  it('judges what quinn logs', async () => {
    const run = await readRun(toolFixture('quinn-client.sqlog'));
    expect(outcomes(gated(starterFor(run), run, run))).toEqual({ all: 'unchanged' });
  });

  it("shows the tool's command", async () => {
    expect(starterFor(await readRun({ results: [hyperfineCommand('a')] }))).toContain('# command = ["hyperfine", ');
  });
});

describe('hyperfine', () => {
  const counting = (value: number, primary_metric = 'instructions') => {
    const run = { time_wall_clock: { value: 2, unit: 'second' }, instructions: { value }, exit_code: 0 };
    return { ...hyperfine2([{ command: 'app', measurements: [run, run, run] }]), primary_metric };
  };

  it('has its instructions judged', async () => {
    const gate = starterFor(await readRun(counting(1e6)));
    expect(outcomes(await files(gate, counting(1e6), counting(2e6)), 'benchmarks.icount')).toEqual({
      app: 'regression',
    });
  });

  it.each(['instructions', 'cpu_cycles'])('warns when its primary metric, %s, goes unjudged', async (metric) => {
    expect(codesOf(await files(TIMING, counting(1e6, metric), counting(2e6, metric)))).toEqual(['passed-over']);
  });

  it('in version 1 is not held to a section that it cannot measure', async () => {
    const timed = (mean: number) => ({ results: [hyperfineCommand('app', { mean })] });
    expect((await files(`${TIMING}\n[benchmarks.icount]`, timed(2), timed(2.01))).state).toBe('passed');
  });

  it('with one run has no bounds', async () => {
    const once = (mean: number) => ({ results: [{ command: 'app', mean, stddev: null, times: [mean] }] });
    const text = renderText(reportOf(await files(TIMING, once(1), once(1.2))), false);
    expect(text).toMatch(/% +no confidence bounds/);
    expect(text).not.toMatch(/within the confidence/);
  });
});

it("a regression with no place is not shown on the policy's line", () => {
  const judgement = judged('[functions.alloc]', allocations({ a: 100 }), allocations({ a: 900 }));
  const text = renderText(reportOf(judgement, { policyFile: 'hotpath/policy.toml' }), false);
  expect(text).toMatch(/regression +a .* not located/);
  expect(text).not.toContain('policy.toml:');
});

describe("hotpath's CPU samples", () => {
  const cpu = (samples: number) => ({
    type: 'hotpath_report',
    functions_cpu: { data: [{ name: 'a', samples, percent: '90.00%' }] },
  });

  it('are read, also alone', async () => {
    expect(entryOf(await readRun(cpu(900)), 'functions.cpu', 'a')).toMatchObject({
      share: 90,
      metrics: { samples: 900 },
    });
  });

  it('are never judged', () => {
    const report = (samples: number) => ({ ...allocations({ a: 100 }), ...cpu(samples) });
    const judgement = judged('[functions.alloc]', report(10), report(900));
    expect([judgement.state, whyNotCompared(judgement, 'functions.cpu')]).toEqual([
      'passed',
      expect.stringMatching(/no policy can judge/),
    ]);
    expect(() => policyOf('[functions.cpu]')).toThrow();
  });

  it('may be only a message', async () => {
    const run = await readRun({ ...allocations({ a: 100 }), functions_cpu: { message: 'no sampler' } });
    expect(run.tables.map(({ section }) => section)).toEqual(['functions.alloc']);
  });
});

it.each([
  ['0:00.00', TIMING, ['too-short']],
  ['0:00.04', TIMING, ['too-short']],
  ['0:00.06', TIMING, []],
  ['0:00.04', `${TIMING}\nmin_percent_change = 50`, []],
  ['0:00.00', `${TIMING}\nmin_change = "10 ms"`, []],
  ['0:00.00', '[benchmarks.memory]', []],
])("GNU time's %s on both sides, under %j, warns of %j", async (clock, gate, codes) => {
  const text = toolFixture('gnu-time.txt').replace('0:00.25', clock);
  expect(codesOf(await files(gate, text, text))).toEqual(codes);
});

describe("Divan's bench target that allocated nothing", () => {
  const line = (first: string, cell: string) => `${first} ${Array(4).fill(cell).join(' │ ')} │`;
  const target = (name: string, size?: string) =>
    [
      `${name} fastest │ slowest │ median │ mean │ samples │ iters`,
      `${line('╰─ sum', '20 ns')} 100 │ 100`,
      ...(size ? ['   alloc: │ │ │ │ │', `${line('    ', '1')} │`, `${line('    ', size)} │`] : []),
      '',
    ].join('\n');
  const other = target('other', '8 B');

  it.each([
    ['beside one that did', other, 'passed_with_warnings', ['new-allocations']],
    ['alone', '', 'invalid', []],
  ])('does not pass once it allocates, %s', async (_, rest, state, codes) => {
    const judgement = await files('[benchmarks.alloc]', rest + target('lean'), rest + target('lean', '80 B'));
    expect([judgement.state, codesOf(judgement)]).toEqual([state, codes]);
  });

  it('is not confused with a new one', async () => {
    expect((await files('[benchmarks.alloc]', other, other + target('new', '80 B'))).state).toBe('passed');
  });
});
