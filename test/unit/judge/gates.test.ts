import { describe, expect, test } from 'vitest';
import { problem } from '../../../server/src/common/notice';
import { passes } from '../../../server/src/judge/judge';
import type { Entry, Run } from '../../../server/src/results/model';
import { gated, outcomes, problemsOf, runOf, timed } from '../../support/judging';

const TIMING = '[benchmarks.timing]\n';
const times = (entries: Entry[], more: Partial<Run> = {}) => runOf('criterion', { 'benchmarks.timing': entries }, more);
const steady = times([timed('a', 100)]);
const reading = (value: number, more: Partial<Entry> = {}) =>
  runOf('custom', { 'custom.reading': [{ key: 'r', metrics: { value }, ...more }] });

describe('evidence', () => {
  test.each([
    ['separated bounds', timed('a', 130, 122, 138), 'regression'],
    ['bounds that only reach the threshold', timed('a', 130, 121, 139), 'inconclusive'],
    ['overlapping bounds', timed('a', 130, 90, 170), 'inconclusive'],
    ['a mean within the threshold', timed('a', 105, 1, 500), 'unchanged'],
    ['a sure improvement', timed('a', 50, 45, 55), 'improvement'],
    ['an unsure improvement', timed('a', 80, 60, 100), 'inconclusive'],
  ])('%s', (_, head, outcome) => {
    const judgement = gated(TIMING, times([timed('a', 100, 90, 110)]), times([head]));
    expect([outcomes(judgement).a, passes(judgement)]).toEqual([outcome, outcome !== 'regression']);
  });

  test('a case without bounds is a problem, unless confidence is none', () => {
    const head = times([{ key: 'a', metrics: { avg: 200 } }]);
    expect(problemsOf(gated(TIMING, steady, head))).toEqual([expect.stringContaining('no usable confidence bounds')]);
    expect(gated(`${TIMING}confidence = "none"`, steady, head).verdict).toMatchObject({ regressions: 1, invalid: 0 });
  });

  test('regress_against decides between several baselines', () => {
    const runs = [steady, times([timed('a', 200)]), times([timed('a', 200)])];
    expect(outcomes(gated(TIMING, ...runs)).a).toBe('inconclusive');
    expect(outcomes(gated(`${TIMING}regress_against = "any"`, ...runs)).a).toBe('regression');
  });

  test('an allowance must be exceeded too, also for operations per second', () => {
    const outcome = (metric: string, head: number) =>
      outcomes(gated(`${TIMING}metrics = ["${metric}"]\nmin_change = "50 ns"`, steady, times([timed('a', head)]))).a;
    expect([
      outcome('avg', 150),
      outcome('avg', 151),
      outcome('ops_per_sec', 150),
      outcome('ops_per_sec', 151),
    ]).toEqual(['unchanged', 'regression', 'unchanged', 'regression']);
  });

  test('higher_is_better turns the direction of rows and of bare limits', () => {
    const gate =
      '[custom]\nhigher_is_better = ["r"]\n[custom.reading]\n[[custom.budgets]]\nmatch = "r"\nreading = { value = 60 }';
    expect(gated(gate, reading(100), reading(50)).verdict).toMatchObject({ regressions: 1, budgetsBroken: 1 });
    expect(gated(gate, reading(100), reading(200)).verdict).toMatchObject({ improvements: 1, regressed: false });
  });

  test('different dimensions are never compared, with each other or with a limit', () => {
    const [size, time] = [
      reading(1, { unit: 'bytes', basis: 'size' }),
      reading(1, { unit: 'duration', basis: 'time' }),
    ];
    expect(problemsOf(gated('[custom.reading]', size, time))).toEqual([expect.stringContaining('cannot be compared')]);
    expect(problemsOf(gated('[[custom.budgets]]\nmatch = "r"\nreading = { value = "5 ms" }', size))).toEqual([
      expect.stringContaining('unit does not fit'),
    ]);
  });
});

describe('failing closed', () => {
  const two = times([timed('a', 100), timed('b', 100)]);
  const failed = times([timed('a', 100)], {
    notices: [problem('failed-case', '`b` failed.', { subject: 'b', resource: 'benchmarks' })],
  });
  const on = (cpu: string, runtime = '1') => times([timed('a', 100)], { conditions: { cpu, runtime } });
  test.each([
    ['an entry that head lacks', TIMING, [two, steady], 'not in head'],
    ['an entry that one baseline lacks', TIMING, [two, steady, two], 'one of the baselines'],
    ['an added entry, when asked', `on_added = "fail"\n${TIMING}`, [steady, two], 'new in head'],
    ['a failed case, once', `${TIMING}[[benchmarks.budgets]]\nmatch = "b"`, [two, failed], '`b` failed'],
    ['a failed case in the baseline', TIMING, [failed, two], 'In the baseline: `b` failed'],
    ['a written metric that was not measured', `${TIMING}metrics = ["avg", "p99"]`, [steady, steady], 'lack `p99`'],
    [
      'a limit that was not measured',
      '[[benchmarks.budgets]]\nmatch = "a"\ntiming = { p99 = "1 s" }',
      [steady],
      'not measured',
    ],
    [
      'a judged section that was not measured',
      `${TIMING}[benchmarks.alloc]`,
      [steady, steady].map((run): Run => ({ ...run, tool: 'benchmarkdotnet' })),
      'MemoryDiagnoser',
    ],
    ['no case in common', `on_missing = "list"\n${TIMING}`, [times([timed('z', 1)]), steady], 'no entry in common'],
    ['a lost entry under budgets alone', '[[benchmarks.budgets]]\nmatch = "a"', [two, steady], 'not in head'],
    ['a debug build', TIMING, [steady, { ...steady, conditions: { build: 'debug' } } as Run], 'debug build'],
    ['a debugger', TIMING, [{ ...steady, conditions: { debugger: true } }, steady], 'debugger'],
    ['another CPU', TIMING, [on('one'), on('two')], 'CPU differs'],
  ])('%s is a problem', (_, gate, runs, message) => {
    const judgement = gated(gate, ...runs);
    expect(problemsOf(judgement)).toEqual([expect.stringContaining(message)]);
    expect([judgement.check, passes(judgement, { check: true }), judgement.verdict.regressed]).toEqual([
      'failure',
      false,
      false,
    ]);
  });

  test.each([
    ['an added entry', TIMING, [steady, two]],
    ['a missing entry that is only listed', `on_missing = "list"\n${TIMING}`, [two, steady]],
    ['a failed case that its resource ignores', `[benchmarks]\nignore = ["b"]\n${TIMING}`, [two, failed]],
    ['another runtime', TIMING, [on('one', '1'), on('one', '2')]],
    ['another CPU that is only listed', `on_conditions = "list"\n${TIMING}`, [on('one'), on('two')]],
    [
      'what is meant for other tools',
      `${TIMING}[benchmarks.alloc]\n[load.timing]\n[[load.budgets]]\nmatch = "all"\n[[benchmarks.budgets]]\nmatch = "x"\nalloc = { avg = "0 B" }`,
      [steady, steady],
    ],
  ])('%s passes', (_, gate, runs) => expect(passes(gated(gate, ...runs))).toBe(true));

  test('a broken sanity rule on an ignored entry is a note, and no broken check', () => {
    const judgement = gated(
      '[benchmarks]\nignore = ["a"]\n[[benchmarks.budgets]]\nmatch = "a"\nsanity = true\ntiming = { avg = "1 ns" }',
      steady,
    );
    expect(judgement).toMatchObject({
      problems: [],
      budgets: { checks: [] },
      notes: [{ code: 'sanity-rule' }],
    });
  });

  test('when nothing applies, nothing was judged', () => {
    expect(gated('[load.timing]', steady, steady)).toMatchObject({
      verdict: { judged: false },
      notes: [{ code: 'nothing-applies' }],
    });
  });

  test('sides from different tools are not compared', () => {
    const judgement = gated(TIMING, { ...steady, tool: 'hyperfine' }, steady);
    expect([judgement.sections, passes(judgement)]).toEqual([[], false]);
  });
});

describe('a .NET library, measured as baseline, candidate, baseline', () => {
  const gate = `on_added = "fail"
[benchmarks.timing]
metrics = ["ops_per_sec"]
min_percent_change = 5
[benchmarks.alloc]
min_percent_change = 0
min_change = "0.5 B"
ignore = ["*.StartupBenchmarks.*"]
[[benchmarks.budgets]]
match = "*.Build100Handlers"
timing = { avg = { below = "50 ms" } }
[[benchmarks.budgets]]
match = "*.SendBenchmarks.Adapter"
relative_to = "*.SendBenchmarks.Raw"
timing = { ops_per_sec = "95%" }`;
  const [BUILD, RAW, ADAPTER] = [
    'N.StartupBenchmarks.Build100Handlers',
    'N.SendBenchmarks.Raw',
    'N.SendBenchmarks.Adapter',
  ];
  const run = ({ build = 48e6, raw = timed(RAW, 95, 94, 95), adapter = 100, sendBytes = 0, buildBytes = 9 } = {}) =>
    runOf('benchmarkdotnet', {
      'benchmarks.timing': [timed(BUILD, build), raw, timed(ADAPTER, adapter)],
      'benchmarks.alloc': [
        { key: BUILD, metrics: { avg: buildBytes } },
        { key: RAW, metrics: { avg: sendBytes } },
      ],
    });
  test.each([
    ['nothing changed, and the adapter at exactly 95%', {}, 0, 0],
    ['a lower bound of exactly the upper one over 0.95', { raw: timed(RAW, 110, 100, 120) }, 0, 0],
    ['a lower bound beyond that', { raw: timed(RAW, 110, 100.01, 120) }, 1, 0],
    ['one byte more', { sendBytes: 1 }, 1, 0],
    ['half a byte more', { sendBytes: 0.5 }, 0, 0],
    ['start-up allocating more', { buildBytes: 900 }, 0, 0],
    ['start-up at exactly 50 ms', { build: 50e6 }, 0, 1],
    ['the adapter under 95%', { adapter: 100.1 }, 0, 1],
  ])('%s', (_, changes, regressions, budgetsBroken) => {
    expect(gated(gate, run(), run(), run(changes)).verdict).toMatchObject({ regressions, budgetsBroken, invalid: 0 });
  });

  test('among several partners the one with the same parameters counts, and having none is a problem', () => {
    const relative = '[[benchmarks.budgets]]\nmatch = "slow*"\nrelative_to = "raw*"\ntiming = { avg = "200%" }';
    const sized = (name: string, size: number, avg: number) =>
      timed(`${name}(${size})`, avg, avg, avg, { parameters: `${size}` });
    const judgement = gated(
      relative,
      times([
        sized('raw', 1, 10),
        sized('raw', 2, 100),
        sized('slow', 1, 30),
        sized('slow', 2, 150),
        sized('slow', 3, 1),
      ]),
    );
    expect(judgement.budgets.checks.map(({ relativeTo, actual, broken }) => [relativeTo, actual, broken])).toEqual([
      ['raw(1)', 300, true],
      ['raw(2)', 150, false],
    ]);
    expect(problemsOf(judgement)).toEqual([expect.stringContaining('does not match exactly one entry')]);
  });
});

describe('an HTTP service under load', () => {
  const gate = `[load.timing]
metrics = ["p95", "p99"]
min_percent_change = 10
[[load.budgets]]
match = "all"
timing = { p95 = { below = "200 ms" }, p99 = { below = "500 ms" } }
flow = { requests_per_sec = 1000, error_percent = { below = 1 } }`;
  const run = ({ p99 = 300e6, requests_per_sec = 1000, error_percent = 0 } = {}) =>
    runOf('k6', {
      'load.timing': [{ key: 'all', count: 9, metrics: { p95: 100e6, p99 } }],
      'load.flow': [{ key: 'all', count: 9, metrics: { requests_per_sec, error_percent } }],
    });
  test.each([
    [{}, 0, 0],
    [{ p99: 330e6 }, 1, 0],
    [{ p99: 500e6 }, 1, 1],
    [{ requests_per_sec: 999, error_percent: 1 }, 0, 2],
  ])('%j', (changes, regressions, budgetsBroken) => {
    expect(gated(gate, run(), run(changes)).verdict).toMatchObject({ regressions, budgetsBroken, invalid: 0 });
  });
});

describe('an HTTP/3 transfer', () => {
  const gate = `[quic.flow]
metrics = ["goodput", "ttfb_p99"]
min_percent_change = 5
[[quic.budgets]]
match = "*"
sanity = true
flow = { min_rtt = { min = "45 ms", max = "60 ms" } }
[[quic.budgets]]
match = "clean*"
flow = { queueing_delay = "10 ms", lost_packets = 0, goodput = "500 KB", ttfb = "75 ms" }`;
  const run = ({ min_rtt = 50e6, goodput = 600_000, slowest = 60e6 } = {}) =>
    runOf('qlog', {
      'quic.flow': [
        {
          key: 'clean',
          count: 3,
          metrics: { min_rtt, goodput, ttfb: 55e6, queueing_delay: 1e6, lost_packets: 0 },
          distributions: { ttfb_: { rule: 'nearest-rank', sorted: [50e6, 55e6, slowest] } },
        },
      ],
    });
  test.each([
    ['a clean run', {}, { regressed: false, invalid: 0 }],
    ['one slow run', { slowest: 90e6 }, { regressions: 1, budgetsBroken: 0 }],
    ['less goodput', { goodput: 400_000 }, { regressions: 1, budgetsBroken: 1 }],
    [
      'a path that was not the one asked for, whose findings are withheld',
      { goodput: 400_000, min_rtt: 90e6 },
      { regressed: false, budgetsBroken: 0, invalid: 1 },
    ],
    ['no delay at all', { min_rtt: 1e6, goodput: 9e9 }, { improvements: 0, invalid: 1 }],
  ])('%s', (_, changes, verdict) => expect(gated(gate, run(), run(changes)).verdict).toMatchObject(verdict));
});

test.each([
  ['duration', 1],
  ['bytes', 0],
] as const)('a custom reading in %s from another CPU has %d problems', (unit, problems) => {
  const on = (cpu: string) =>
    runOf('custom', { 'custom.reading': [{ key: 'a', unit, metrics: { value: 1 } }] }, { conditions: { cpu } });
  expect(gated('[custom.reading]', on('one'), on('other')).problems).toHaveLength(problems);
});
