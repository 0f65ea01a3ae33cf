import { describe, expect, test } from 'vitest';
import { messagesOf } from '../../../server/src/common/notice';
import { cellsOf } from '../../../server/src/judge/cells';
import { changeOf } from '../../../server/src/judge/crossing';
import { passes } from '../../../server/src/judge/judge';
import { matches } from '../../../server/src/policy/pattern';
import { allocations, fn, judged, listing, outcomes, problemsOf } from '../../support/judging';

const ALLOC = '[functions.alloc]\n';

function outcomeOf(policy: string, base: object | undefined, head: object | undefined) {
  const side = (row: object | undefined) =>
    allocations([fn('other', '1 B'), ...(row ? [fn('f', '100 B', { ...row })] : [])]);
  return outcomes(judged(policy, side(base), side(head))).f;
}

describe('the change of a cell', () => {
  test.each([
    [100, 150, 50],
    [100, 25, -75],
    [0, 0, 0],
    [0, 7, 100],
    [-10, -5, 50],
  ])('%d to %d is %d percent', (base, head, change) => expect(changeOf(base, head)).toBe(change));

  test.each([
    [100, 129, 29, 'regression'],
    [1000, 1161, 16.1, 'regression'],
    [100, 71, 29, 'improvement'],
    [100, 128, 29, 'unchanged'],
    [1_000_000_000_000, 1_289_999_999_999, 29, 'unchanged'],
    [100_000, 119_999, 20, 'unchanged'],
    [1_000_000, 1_000_001, 0, 'regression'],
    [100, 100, 0, 'unchanged'],
    [0, 0, 0, 'unchanged'],
    [0, 5, 100, 'regression'],
    [0, 5000, 101, 'unchanged'],
    [5000, 0, 101, 'unchanged'],
  ])('%d B to %d B under a threshold of %d is %s', (base, head, threshold, outcome) => {
    const judgement = judged(
      `${ALLOC}min_percent_change = ${threshold}`,
      allocations({ f: base }),
      allocations({ f: head }),
    );
    expect(outcomes(judgement)).toEqual({ f: outcome });
  });

  test('only a metric in `metrics` crosses', () => {
    expect(outcomeOf(ALLOC, {}, { p95: '900 B' })).toBe('unchanged');
    expect(outcomeOf(`${ALLOC}metrics = ["p95"]`, {}, { p95: '900 B' })).toBe('regression');
  });

  test('an average is taken as written, and an absent side gives no change', () => {
    const { sections } = judged(
      ALLOC,
      allocations([fn('f', '24 B', { total: '2400 B' })]),
      allocations([fn('f', '1 B', { total: '120 B' }), fn('new', '5 B')]),
    );
    const [section] = sections;
    const changes = section?.rows.map(({ pair }) =>
      cellsOf(section.paired, pair, section).map(({ change }) => change?.toFixed(2)),
    );
    expect(changes).toEqual([
      ['-95.83', '-95.00', '-95.83'],
      [undefined, undefined, undefined],
    ]);
  });

  test.each([
    ['1444', '2558', 2, '77.1'],
    ['452181', '813738', 2, '80.0'],
    ['59331', '61258', 2, '3.2'],
  ])('allocation counts are judged as numbers: %s to %s', (base, head, threshold, change) => {
    const counted = (value: string) => allocations([fn('f', value)], { profiling_mode: 'alloc-count' });
    const [row] =
      judged(`${ALLOC}min_percent_change = ${threshold}`, counted(base), counted(head)).sections[0]?.rows ?? [];
    expect([row?.outcome, row?.change?.toFixed(1)]).toEqual(['regression', change]);
  });
});

describe('the first outcome that fits', () => {
  const worse = { avg: '200 B' };
  const small = { percent_total: '1.99%' };
  test.each([
    ['a resource pattern', `[functions]\nignore = ["f*"]\n${ALLOC}`, {}, worse, 'ignored'],
    ['a section pattern', `${ALLOC}ignore = ["f"]`, {}, worse, 'ignored'],
    ["another section's pattern", `${ALLOC}[functions.timing]\nignore = ["f"]`, {}, worse, 'regression'],
    ['ignored before the floor', `${ALLOC}ignore = ["f"]`, small, small, 'ignored'],
    ['below the floor on both sides', ALLOC, small, { ...small, ...worse }, 'below_floor'],
    ['the floor reached on one side', ALLOC, small, { ...worse, percent_total: '2.00%' }, 'regression'],
    ['the floor reached in the baseline', ALLOC, {}, { ...small, ...worse }, 'regression'],
    ['a share of N/A', ALLOC, { percent_total: 'N/A' }, { ...worse, percent_total: '-' }, 'regression'],
    ['the floor before added', ALLOC, undefined, small, 'below_floor'],
    ['the floor before removed', ALLOC, small, undefined, 'below_floor'],
    ['added before too few calls', `${ALLOC}min_calls = 99`, undefined, {}, 'added'],
    ['removed', ALLOC, {}, undefined, 'removed'],
    ['too few calls on both sides', `${ALLOC}min_calls = 11`, {}, worse, 'too_few_calls'],
    ['enough calls on one side', `${ALLOC}min_calls = 11`, {}, { ...worse, calls: 11 }, 'regression'],
    ['a regression before an improvement', ALLOC, {}, { avg: '1 B', total: '120 B' }, 'regression'],
    ['more calls alone', ALLOC, {}, { calls: 20, total: '200 B' }, 'regression'],
    ['an improvement', ALLOC, {}, { avg: '50 B' }, 'improvement'],
  ])('%s', (_, policy, base, head, outcome) => expect(outcomeOf(policy, base, head)).toBe(outcome));

  test('a rename is one row added and one removed, and no regression', () => {
    const judgement = judged(ALLOC, allocations({ same: 1, old: 1 }), allocations({ same: 1, renamed: 900 }));
    expect(outcomes(judgement)).toEqual({ same: 'unchanged', renamed: 'added', old: 'removed' });
    expect(passes(judgement)).toBe(true);
  });
});

describe('values that are missing or doubtful', () => {
  test('a row with no readable metric is unchanged, with a warning', () => {
    const judgement = judged(ALLOC, allocations({ f: 1, g: 1 }), allocations([fn('f', 'N/A'), fn('g', '1 B')]));
    expect(outcomes(judgement).f).toBe('unchanged');
    expect(messagesOf(judgement.warnings).join()).toMatch(/only one side has values for `f`/);
  });

  test('a section with nothing but N/A is incomplete, and no problem', () => {
    const judgement = judged(ALLOC, allocations([fn('f', 'N/A')]), allocations([fn('f', 'N/A')]));
    expect(judgement).toMatchObject({
      problems: [],
      incomplete: [expect.stringContaining('no entry has a judged value')],
    });
  });

  test('a list of percentiles that cannot be read does not get the section skipped', () => {
    expect(outcomes(judged(ALLOC, allocations({ f: 1 }), allocations({ f: 9 }, { percentiles: ['95.0'] }))).f).toBe(
      'regression',
    );
  });

  test.each(['fast', '12 parsecs', '1,5 KB', '-3 B', '', true, {}])(
    'the value %j is a problem, never a pass',
    (avg) => {
      const judgement = judged(ALLOC, allocations({ f: 1 }), allocations([fn('f', '1 B', { avg })]));
      expect(problemsOf(judgement)).toEqual(['functions.alloc: `f` has a value for `avg` that cannot be read.']);
      expect([outcomes(judgement).f, passes(judgement)]).toEqual(['inconclusive', false]);
    },
  );

  test.each([
    ['1.0 KB', '1.2 KB', 'inconclusive'],
    ['1.0 KB', '1.4 KB', 'regression'],
    ['1.4 KB', '1.1 KB', 'inconclusive'],
    ['1024 B', '1229 B', 'regression'],
  ])('%s to %s is %s', (base, head, outcome) => {
    expect(outcomes(judged(ALLOC, allocations([fn('f', base)]), allocations([fn('f', head)]))).f).toBe(outcome);
  });

  test('a rounded time is judged when rounding cannot explain it, with a note on how to get exact ones', () => {
    const report = (avg: string) => ({ functions_timing: listing([fn('f', avg)]) });
    const judgement = judged(
      '[functions.timing]\njudged = true\nmin_percent_change = 7.5',
      report('179.28 µs'),
      report('235.30 µs'),
    );
    expect(outcomes(judgement).f).toBe('regression');
    expect(messagesOf(judgement.notes).join()).toContain('`hotpath-cloud`');
  });

  test('a key that is listed twice is a problem, and the last does not win', () => {
    const judgement = judged(
      ALLOC,
      allocations({ f: 1, g: 1 }),
      allocations([fn('f', '900 B'), fn('f', '1 B'), fn('g', '1 B')]),
    );
    expect(problemsOf(judgement)).toEqual([expect.stringContaining('`f` is listed more than once')]);
  });
});

describe('several baselines', () => {
  const timing = (value: number) => ({ functions_timing: listing([fn('f', `${value} ns`)]) });
  const TIMING = '[functions.timing]\njudged = true';
  test('allocations regress against any one, and the change shown is against the first', () => {
    const [row] =
      judged(ALLOC, allocations({ f: 200 }), allocations({ f: 100 }), allocations({ f: 200 })).sections[0]?.rows ?? [];
    expect([row?.outcome, row?.change]).toEqual(['regression', 0]);
  });
  test('that were not measured alike are a problem', () => {
    const counted = allocations([fn('f', '1')], { profiling_mode: 'alloc-count' });
    const reports = [allocations({ f: 1 }), counted, allocations({ f: 9 })].map((report) => ({
      ...report,
      ...timing(1),
    }));
    expect(problemsOf(judged(ALLOC + TIMING, ...reports))).toEqual([
      expect.stringContaining('measured in different ways'),
    ]);
  });
  test('that lack an entry are left out for it, with a note', () => {
    const judgement = judged(ALLOC, allocations({ g: 1 }), allocations({ f: 1, g: 1 }), allocations({ f: 9, g: 1 }));
    expect([outcomes(judgement).f, messagesOf(judgement.notes)]).toEqual([
      'regression',
      [expect.stringContaining('only the baselines that have it')],
    ]);
  });
  test('times must regress against every one', () => {
    expect(outcomes(judged(TIMING, timing(100), timing(110), timing(200))).f).toBe('regression');
    const noisy = judged(TIMING, timing(100), timing(190), timing(200));
    expect([outcomes(noisy).f, noisy.verdict.inconclusive, passes(noisy)]).toEqual(['inconclusive', 1, true]);
  });
});

describe('patterns', () => {
  test.each([
    ['app::*', 'app::', true],
    ['app::*', 'my_app::run', false],
    ['app::run', 'app::run_all', false],
    ['App::run', 'app::run', false],
    ['a.c', 'abc', false],
    ['a?c', 'abc', false],
    ['GET /users/{id}', 'GET /users/{id}', true],
    ['SELECT * FROM t*', 'SELECT id, name FROM t | - | -', true],
    ['SELECT 1', 'SELECT 1 | - | -', false],
    ['*', 'two\nlines', true],
    ['ab*ba', 'aba', false],
    ['a*b*b', 'ab', false],
    ['a**b', 'ab', true],
    [`${'*a'.repeat(200)}*b*`, 'a'.repeat(5000), false],
  ])('case %#', (pattern, key, matched) => expect(matches(pattern, key)).toBe(matched));
});
