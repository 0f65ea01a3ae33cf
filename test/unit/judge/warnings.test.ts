import { describe, expect, test } from 'vitest';
import { starterText } from '../../../server/src/authoring/starter';
import { note, problem, warning, withNotices } from '../../../server/src/common/notice';
import { judge, passes, withDoubts } from '../../../server/src/judge/judge';
import type { Judgement } from '../../../server/src/judge/model';
import { renderGithub, renderSarif } from '../../../server/src/render/annotations';
import { renderMarkdown } from '../../../server/src/render/markdown';
import { verdictText } from '../../../server/src/render/summary';
import { renderText } from '../../../server/src/render/text';
import { pairRuns } from '../../../server/src/results/pair';
import { readHotpathReport } from '../../../server/src/tools/hotpath/report';
import { readSavedComparison } from '../../../server/src/tools/saved-comparison/read';
import {
  allocations,
  asFromCloud,
  bodyOf,
  fn,
  gated,
  judged,
  listing,
  policyOf,
  reportOf,
  runOf,
  savedAndLoaded,
  timed,
} from '../../support/judging';

const INIT = starterText('policy');
const ALLOC = '[functions.alloc]\n';
const TIMING = '[benchmarks.timing]\n';

type Row = readonly [name: string, avg: number, calls?: number];
const rowsOf = (unit: string, rows: readonly Row[]) => {
  const whole = rows.reduce((sum, [, avg, calls = 10]) => sum + avg * calls, 0);
  return rows.map(([name, avg, calls = 10]) =>
    fn(name, `${avg} ${unit}`, {
      calls,
      total: `${avg * calls} ${unit}`,
      percent_total: `${((avg * calls * 100) / whole).toFixed(2)}%`,
    }),
  );
};
const bytes = (...rows: Row[]) => allocations(rowsOf('B', rows));
const cut = (...rows: Row[]) => allocations(rowsOf('B', rows), { total_count: 40 });
const ranFor = (nanoseconds: number) => allocations({ f: 100 }, { total_elapsed_ns: nanoseconds });
const optional = (more = '') =>
  `[[functions.budgets]]\nmatch = "g"\ncalls = { min = 0${more} }\nalloc = { avg = "1 KB" }\n`;
const profile = (time: number, calls = 10, more = {}) => ({
  ...bytes(['f', 900, calls]),
  functions_timing: listing(rowsOf('ns', [['f', time, calls]]), more),
});
const paused = (avg: number) => ({
  ...profile(100),
  functions_timing: listing([fn('f', `${avg} ns`, { p95: '110 ns' })]),
});
const times = (...entries: ReturnType<typeof timed>[]) => runOf('criterion', { 'benchmarks.timing': entries });
const codesOf = ({ warnings }: Judgement) =>
  warnings.map(({ code, subject }) => [code, subject].filter(Boolean).join(' '));

const ninefold = judged(INIT, profile(100), profile(900));

describe('the state', () => {
  const [base, worse] = [bytes(['f', 100]), bytes(['f', 200])].map(readHotpathReport);
  if (!base || !worse) throw new Error('Two runs were read.');
  const doubted = [warning('stale-results', 'It is old.')];
  const broken = [problem('damaged', 'It is cut off.')];
  const isNew = [warning('new-benchmark', 'It is new.')];
  const of = (...sides: Parameters<typeof pairRuns>) => judge(pairRuns(...sides), policyOf(ALLOC));

  test.each([
    ['passed', 'No regressions', of(base, [base], [note('any', 'Fine.')]), true, true],
    ['passed_with_warnings', 'Passed with 1 warning', of(base, [base], doubted), true, false],
    ['passed_with_warnings', 'Passed with 1 warning', of(base, [withNotices(base, doubted)]), true, false],
    ['passed_with_warnings', 'Passed with 1 warning', of(base, [], isNew), true, false],
    ['not_judged', 'Not judged, 1 warning', of(base, []), false, false],
    ['not_judged', 'Not judged', judge(pairRuns(base, [base]), undefined), false, false],
    ['regressed', '1 regression, 1 warning', of(worse, [base], doubted), false, false],
    ['invalid', 'Invalid, 1 problem, 1 regression', of(withNotices(worse, broken), [base]), false, false],
  ])('%s is headed "%s" in every format, case %#', (state, headline, judgement, plain, strict) => {
    const report = reportOf(judgement);
    expect([bodyOf(judgement).state, passes(judgement), passes(judgement, { strict: true })]).toEqual([
      state,
      plain,
      strict,
    ]);
    const sarif = JSON.stringify(renderSarif(report, '1'));
    for (const written of [
      verdictText(judgement),
      renderText(report, false),
      renderMarkdown(report),
      renderGithub(report),
      sarif,
    ])
      expect(written).toContain(headline);
    expect(renderMarkdown(report).includes('✅')).toBe(state === 'passed');
  });

  test('a warning names its function in every format, and leaves the check as hotpath has it', () => {
    const report = reportOf(ninefold, { placeOf: () => ({ file: 'src/f.rs', line: 3 }) });
    expect(renderText(report, false)).toMatch(/^warning: `f` .*\+800%/m);
    expect(renderMarkdown(report)).toMatch(/\*\*Warnings\*\*\n\n- `f` /);
    expect(renderGithub(report)).toMatch(/^::warning file=src\/f.rs,line=3,.*::`f` /m);
    expect(renderSarif(report, '1')).toMatchObject({
      runs: [{ results: [{ ruleId: 'unjudged-regression', level: 'warning' }] }],
    });
    const { warnings, check } = bodyOf(ninefold);
    expect([warnings, check]).toEqual([
      [{ code: 'unjudged-regression', key: 'f', message: expect.any(String) }],
      'success',
    ]);
  });
});

describe('a saved comparison', () => {
  const doubted = judge(withNotices(ninefold.comparison, [warning('same-code', 'Same code.')]), ninefold.policy);

  test.each(['findings', 'advisory', 'all'] as const)(
    'of %s keeps its warnings, once each, with or without a policy',
    (rows) => {
      for (const policy of [doubted.policy, undefined]) {
        const again = judge(savedAndLoaded(doubted, rows), policy);
        const twice = judge(savedAndLoaded(again, rows), policy);
        for (const each of [again, twice])
          expect([each.state, codesOf(each).sort(), each.notes]).toEqual([
            'passed_with_warnings',
            ['same-code', 'unjudged-regression f'],
            [],
          ]);
      }
    },
  );

  test.each(['findings', 'all'] as const)('of %s keeps a doubt that only the project could show, once', (rows) => {
    const doubts = [warning('stale-results', 'Measure again.')];
    const stale = withDoubts(judged(INIT, profile(100), profile(101)), doubts);
    const again = judge(savedAndLoaded(stale, rows), stale.policy);
    expect([again.state, codesOf(again)]).toEqual(['passed_with_warnings', ['stale-results']]);
    expect(codesOf(withDoubts(again, doubts))).toEqual(['stale-results']);
  });

  test("of hotpath's with no baseline is no plain pass", () => {
    const saved = readSavedComparison({
      verdict: { judged: true, regressed: false, regressions: 0 },
      result: { status: 'no_baseline' },
      budgets: { rules: 1, findings: [] },
    });
    const repeated = judge(saved, undefined);
    expect([repeated.state, codesOf(repeated)]).toEqual(['passed_with_warnings', ['no-baseline']]);
  });

  test('loses a warning on an entry that the policy has since come to ignore', () => {
    const ignoring = policyOf(INIT.replace('judged = false', 'judged = false\nignore = ["f"]'));
    expect(codesOf(judge(savedAndLoaded(doubted, 'findings'), ignoring))).toEqual(['same-code']);
  });

  test('from before there were warnings has one for what it called incomplete', () => {
    const {
      state: _,
      warnings: __,
      ...old
    } = bodyOf(judged(`${ALLOC}[sql.timing]\njudged = true`, profile(1), profile(1)));
    expect(codesOf(judge(readSavedComparison(old), undefined))).toEqual(['not-compared']);
  });

  test("of hotpath's gets the warnings that its rows show", () => {
    const { comparison } = judge(asFromCloud(ninefold, 'advisory'), undefined);
    const unwarned = { ...comparison, recorded: comparison.recorded && { ...comparison.recorded, notices: [] } };
    expect(codesOf(judge(unwarned, undefined))).toEqual(['unjudged-regression f']);
  });
});

test.each<[string, Judgement, string[]]>([
  ['an unjudged time that triples', judged(INIT, profile(100), profile(300)), ['unjudged-regression f']],
  ['one pause of a few milliseconds, which leaves p95 alone', judged(INIT, profile(100), paused(900_000)), []],
  ['slow calls that no pause explains', judged(INIT, profile(100), paused(900_000_000)), ['unjudged-regression f']],
  ['one that only doubles', judged(INIT, profile(100), profile(200)), []],
  ['one that triples against one baseline of two', judged(INIT, profile(100), profile(290), profile(300)), []],
  ['ten times the calls', judged(INIT, profile(100), profile(100, 100)), ['more-calls f']],
  ['faster code in a harness that runs for a fixed time', judged(INIT, profile(1000), profile(100, 100)), []],
  [
    'a move, and 30% more',
    judged(ALLOC, bytes(['x', 9], ['a::y', 100]), bytes(['x', 9], ['a::m::y', 130, 7])),
    ['renamed-and-worse a::m::y'],
  ],
  [
    'a rename, and twice as much',
    judged(ALLOC, bytes(['x', 9], ['y', 100]), bytes(['x', 9], ['z', 200])),
    ['renamed-and-worse z'],
  ],
  [
    'two renames alone',
    judged(ALLOC, bytes(['x', 99], ['a', 50], ['b', 900]), bytes(['x', 99], ['c', 900], ['d', 50])),
    [],
  ],
  [
    'a new function that dwarfs the rest',
    judged(ALLOC, bytes(['x', 9]), bytes(['x', 9], ['z', 900])),
    ['large-new-entry z'],
  ],
  ['a modest new function', judged(ALLOC, bytes(['x', 9]), bytes(['x', 9], ['z', 9])), []],
  [
    'lists that were cut above the floor',
    judged(ALLOC, cut(['x', 9]), cut(['x', 9])),
    ['truncated-list functions.alloc'],
  ],
  ['lists that trade rows below the floor', judged(ALLOC, cut(['x', 900], ['a', 1]), cut(['x', 900], ['b', 1])), []],
  [
    'an inconclusive row at 50%',
    gated(TIMING, times(timed('a', 100)), times(timed('a', 150, 90, 210))),
    ['possible-regression a'],
  ],
  ['one at 49%', gated(TIMING, times(timed('a', 100)), times(timed('a', 149, 90, 210))), []],
  ['one that looks better', gated(TIMING, times(timed('a', 100, 1, 200)), times(timed('a', 20))), []],
  [
    'one against the second baseline',
    gated(TIMING, times(timed('a', 900)), times(timed('a', 100)), times(timed('a', 900))),
    ['possible-regression a'],
  ],
  ...['ignore = ["*"]', 'min_calls = 11'].map((rule): [string, Judgement, string[]] => [
    rule,
    gated(TIMING + rule, times(timed('a', 1)), times(timed('a', 2))),
    ['nothing-could-fail benchmarks.timing'],
  ]),
  [
    'every row below the floor',
    judged(`[functions]\nmin_percent_total = 60\n${ALLOC}`, bytes(['a', 1], ['b', 1]), bytes(['a', 2], ['b', 2])),
    ['nothing-could-fail functions.alloc'],
  ],
  ['no judged section', judged(`${ALLOC}judged = false`, profile(1), profile(1)), ['nothing-could-fail']],
  [
    'no judged section, but a budget',
    judged(`${ALLOC}judged = false\n[[functions.budgets]]\nmatch = "f"`, profile(1), profile(1)),
    [],
  ],
  [
    'a copy as the baseline',
    gated(TIMING, times(timed('a', 1234.567891)), times(timed('a', 1234.567891))),
    ['same-results'],
  ],
  ['equal allocations', judged(ALLOC, bytes(['f', 123_456_789_123]), bytes(['f', 123_456_789_123])), []],
  ['a copy of a report of allocations alone', judged(ALLOC, ranFor(19_759_586), ranFor(19_759_586)), ['same-results']],
  ['equal allocations in two runs', judged(ALLOC, ranFor(19_759_586), ranFor(19_688_781)), []],
  ['equal allocations in two runs of a rounded time', judged(ALLOC, ranFor(19_700_000), ranFor(19_700_000)), []],
  ['only a budget that may match nothing, and does', judged(optional(), bytes(['f', 1])), ['nothing-could-fail g']],
  ['such a budget beside a judged section', judged(ALLOC + optional(), bytes(['f', 1]), bytes(['f', 1])), []],
  ['such a budget that forbids every call', judged(optional(', max = 0'), bytes(['f', 1])), []],
  [
    'two programs',
    judged(INIT, profile(1, 10, { caller_name: 'parse' }), profile(1, 10, { caller_name: 'render' })),
    ['unlike-work'],
  ],
  [
    'two Criterion benchmarks, as two versions of hotpath name them',
    judged(
      INIT,
      { ...profile(1), user_metadata: { criterion_benchmark: 'decode' } },
      { ...profile(1), meta: { criterion: { benchmark: 'encode' } } },
    ),
    ['unlike-work'],
  ],
  [
    'allocation tracking on one side',
    judged('[functions.timing]\njudged = true', { ...profile(1), functions_alloc: null }, profile(1)),
    ['unlike-work'],
  ],
])('%s', (_, judgement, codes) => {
  expect([judgement.state, codesOf(judgement)]).toEqual([codes.length > 0 ? 'passed_with_warnings' : 'passed', codes]);
});

test('an entry that leaps into a truncated list has the least that it can have grown', () => {
  const { warnings } = judged(ALLOC, cut(['x', 200], ['y', 100]), cut(['z', 100_000], ['x', 200]));
  expect(warnings.find(({ subject }) => subject === 'z')?.message).toContain('at least +99900%');
});

test('sides with no entry in common are a problem, unless another judged section has some', () => {
  const lock = (label: string) => ({ mutexes: listing([{ label, count: 1, wait_avg: '1 ns', acquire_avg: '1 ns' }]) });
  const moved = judged(
    `${ALLOC}[mutexes.timing]\njudged = true`,
    { ...profile(1), ...lock('a.rs:1') },
    { ...profile(1), ...lock('a.rs:2') },
  );
  expect([judged(ALLOC, bytes(['a', 1]), bytes(['b', 1])).state, moved.state]).toEqual([
    'invalid',
    'passed_with_warnings',
  ]);
});

test('of many entries the worst five are named, and the others counted', () => {
  const side = (factor: number) => times(...Array.from({ length: 20 }, (_, i) => timed(`b${i}`, 1 + factor * (i + 2))));
  const { warnings } = gated(`${TIMING}judged = false\n[[benchmarks.budgets]]\nmatch = "*"`, side(0), side(1));
  expect(warnings.map(({ subject, message }) => subject ?? message.slice(0, 15))).toEqual([
    'b19',
    'b18',
    'b17',
    'b16',
    'b15',
    '15 more entries',
  ]);
});
