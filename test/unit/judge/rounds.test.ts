import { describe, expect, test, vi } from 'vitest';
import { hyperfineRun, MACHINES, simulated } from '../../../bench/data/machine';
import { problem, withNotices } from '../../../server/src/common/notice';
import { judge } from '../../../server/src/judge/judge';
import type { Judgement } from '../../../server/src/judge/model';
import { explainRow } from '../../../server/src/render/explain';
import type { Run } from '../../../server/src/results/model';
import { measureInRounds, type RoundsPlan } from '../../../server/src/workspace/run/rounds';
import { bodyOf, gated, outcomes, policyOf, runOf, savedAndLoaded } from '../../support/judging';

const TIMING = '[benchmarks.timing]\n';
type Side = (round: number) => Run;

async function measured(rounds: RoundsPlan | RoundsPlan['rounds'], base: Side, head: Side, gate = TIMING) {
  const [policy, steps] = [policyOf(gate, 'gate'), [] as string[]];
  const sides = await measureInRounds(typeof rounds === 'object' ? rounds : { rounds }, {
    measure: async (side, round) => ({ base, head })[side](round),
    judge: (comparison) => judge(comparison, policy),
    onStep: (step) => steps.push(step),
  });
  return { ...sides, steps, judgement: gated(gate, sides.base, sides.head) };
}

/** A benchmark `a` whose samples lie close around these times, one for each round, over and over. */
const timing =
  (...times: number[]): Side =>
  (round) =>
    hyperfineRun({ a: around(times[(round - 1) % times.length] ?? 0) });
const around = (time: number, count = 10) => Array.from({ length: count }, (_, at) => time * (1 + (at - 4.5) / 1000));
const valued =
  (section: string, metric: string, ...values: number[]): Side =>
  (round) =>
    runOf('k6', { [section]: [{ key: 'a', metrics: { [metric]: values[(round - 1) % values.length] ?? 0 } }] });
const summary = (judgement: Judgement) => [outcomes(judgement).a, ...judgement.warnings.map(({ code }) => code)];

describe('a row in rounds', () => {
  test.each<[string, number, Side, string[]]>([
    ['is unchanged when the threshold is ruled out', 4, timing(103, 104, 102, 103), ['unchanged']],
    ['regresses when no change is ruled out', 4, timing(125, 124, 127, 126), ['regression']],
    ['improves in the same way', 4, timing(80, 81, 79, 80), ['improvement']],
    ['is open, with no warning, near the threshold', 4, timing(104, 111, 103, 110), ['inconclusive']],
    ['warns when it is open past the threshold', 4, timing(108, 116, 107, 115), ['inconclusive', 'open-row']],
    ['warns when it may be twice the threshold', 4, timing(85, 120, 90, 115), ['inconclusive', 'open-row']],
    ['does not warn of an open improvement', 4, timing(70, 95, 75, 90), ['inconclusive']],
    ['earns no green from three rounds', 3, timing(100), ['unchanged', 'few-rounds']],
    ['is open after one round', 1, timing(130), ['inconclusive', 'few-rounds', 'open-row']],
    ['warns only once of one round that shows no change', 1, timing(101), ['inconclusive', 'few-rounds']],
    ['needs only one round for a shift that no drift explains', 1, timing(300), ['regression', 'few-rounds']],
  ])('%s', async (_, rounds, head, expected) => {
    expect(summary((await measured(rounds, timing(100), head)).judgement)).toEqual(expected);
  });

  test('is paired, so what slows both sides of a round hides nothing', async () => {
    const { judgement } = await measured(4, timing(100, 200, 150, 300), timing(120, 241, 179, 362));
    const [section] = judgement.sections;
    expect(section?.rows[0] && explainRow(section, section.rows[0]).text).toMatch(
      /^Over 4 rounds, the median sample behind `avg` changed by \+20.1% \(95% interval \+19.* worse direction/,
    );
  });

  test('warns of a slow tail that the median hides, and measures on until that is sure', async () => {
    const head: Side = (round) => hyperfineRun({ a: [...around(100, 9), round % 2 ? 500 : 1000] });
    const { judgement } = await measured('auto', timing(100), head);
    expect([bodyOf(judgement).rounds, ...summary(judgement)]).toEqual([6, 'unchanged', 'slow-tail']);
  });

  test.each([
    ['min_change = "30 s"', 'unchanged'],
    ['min_change = "20 s"', 'regression'],
    ['[[benchmarks.overrides]]\nmatch = "a"\ntiming = { min_percent_change = 40 }', 'unchanged'],
    ['metrics = ["ops_per_sec"]\nmin_percent_change = 19', 'regression'],
    ['metrics = ["ops_per_sec"]\nmin_percent_change = 21', 'unchanged'],
  ])('is judged again, from a saved comparison, under %s', async (setting, outcome) => {
    const { judgement } = await measured(4, timing(100), timing(125, 125.1));
    const saved = savedAndLoaded(judgement, 'all');
    expect(summary(judge(saved, policyOf(TIMING + setting, 'gate')))).toEqual([outcome]);
  });

  test.each([
    ['a zero', [0], [0, 2, 2], 'regression'],
    ['zeros on both sides', [0], [0], 'unchanged'],
    ['an exact count', [10], [11], 'regression'],
    ['a count that varies', [10, 14], [16, 11], 'inconclusive'],
  ])('keeps the plain rule only where rounds add nothing: %s', async (_, before, after, outcome) => {
    const side = (values: number[]) => valued('load.flow', 'dropped_iterations', ...values);
    const { judgement } = await measured(4, side(before), side(after), '[load.flow]\nmetrics = ["dropped_iterations"]');
    expect(outcomes(judgement).a).toBe(outcome);
  });

  test('needs no bounds from the tool', async () => {
    const once = (time: number) => () => hyperfineRun({ a: [time] });
    expect((await measured(4, once(1), once(1.01))).judgement.state).toBe('passed');
  });

  test('is a problem, told once, when it failed in any round', async () => {
    const failed = (round: number) => [problem('failed-case', `It failed ${round} times.`, { subject: 'a' })];
    const head: Side = (round) => withNotices(timing(100)(round), round % 2 ? [] : failed(round));
    expect((await measured(5, timing(100), head)).judgement.problems).toMatchObject([
      { message: 'It failed 2 times.' },
    ]);
  });

  test('is a problem in a gate when some rounds lack it', async () => {
    const head: Side = (round) => hyperfineRun(round === 2 ? { b: around(1) } : { a: around(100) });
    const { judgement } = await measured(5, timing(100), head);
    expect(judgement.problems).toMatchObject([{ message: '`a` was measured on both sides in only 4 of 5 rounds.' }]);
  });
});

test.each([
  [[1, 9, 2, 1, 1], 0],
  [[1, 9, 9, 1], 1],
])('a budget holds the median of %j', async (times, broken) => {
  const gate = '[[benchmarks.budgets]]\nmatch = "a"\ntiming = { avg = "3 s" }';
  expect((await measured(times.length, timing(1), timing(...times), gate)).judgement.verdict.budgetsBroken).toBe(
    broken,
  );
});

test.each([
  ['rate', '', '{ min = 50 }'],
  ['number', '[custom]\nhigher_is_better = ["a"]\n', '50'],
  ['number', '', '{ max = 50 }'],
] as const)('a budget on a custom %s holds the worse middle round, case %#', async (unit, direction, limit) => {
  const gate = `${direction}[[custom.budgets]]\nmatch = "a"\nreading = { value = ${limit} }`;
  const side: Side = (round) =>
    runOf('custom', { 'custom.reading': [{ key: 'a', unit, metrics: { value: round % 2 === 0 ? 10 : 90 } }] });
  expect((await measured(4, side, side, gate)).judgement.verdict.budgetsBroken).toBe(1);
});

test('the rounds of two measurements, or of one side, are not paired', async () => {
  const [one, other] = [await measured(4, timing(1), timing(1)), await measured(4, timing(1), timing(1))];
  const rounds = (base: Run) => bodyOf(gated(TIMING, base, one.head)).rounds;
  expect([one.base, other.base, one.head].map(rounds)).toEqual([4, undefined, undefined]);
});

describe('auto', () => {
  test('takes turns to go first, names what is open, and stops at its limit', async () => {
    const { steps, judgement } = await measured({ rounds: 'auto', maxRounds: 5 }, timing(100), timing(104, 112));
    expect(steps.slice(0, 4).map((step) => step.split(', ')[1])).toEqual([
      'the baseline',
      'head',
      'head',
      'the baseline',
    ]);
    expect(steps.at(-1)).toBe('Round 5 of at most 5, head; still inconclusive: `a`');
    expect(judgement.notes).toMatchObject([{ message: 'benchmarks.timing: still inconclusive after 5 rounds: `a`.' }]);
  });

  test('starts no round that would end past the time limit', async () => {
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
    const head: Side = (round) => {
      now += round === 1 ? 5000 : 1000;
      return timing(100)(round);
    };
    const { judgement } = await measured({ rounds: 'auto', timeLimit: 7500 }, timing(100), head);
    clock.mockRestore();
    expect(judgement.warnings[0]?.message).toContain('after 3 rounds, when time ran out');
  });

  test('finds the one slower benchmark of 50 on a shared runner', async () => {
    const process = simulated(MACHINES.shared, 1);
    const times = Array.from({ length: 50 }, () => 1);
    const { judgement } = await measured(
      'auto',
      () => process(times),
      () => process(times.with(7, 1.25)),
    );
    expect(Object.entries(outcomes(judgement)).filter(([, outcome]) => outcome === 'regression')).toEqual([
      ['b7', 'regression'],
    ]);
  });
});

describe('without rounds', () => {
  const withOutlier = (time: number) => [...around(time, 9), 20];
  const outcome = (base: number[], head: number[], gate = TIMING, change = (run: Run) => run) =>
    outcomes(gated(gate, ...[base, head].map((a) => change(hyperfineRun({ a }))))).a;
  const withFields = (fields: object) => (run: Run) =>
    runOf(run.tool, { 'benchmarks.timing': run.tables[0]?.entries.map((entry) => ({ ...entry, ...fields })) ?? [] });

  test.each([
    ['in head hides no threefold slowdown', around(1), withOutlier(3), 'regression'],
    ['in head hides no twofold slowdown', around(1), withOutlier(2), 'regression'],
    ['in the baseline hides none either', withOutlier(1), around(2.5), 'regression'],
    ['hides no large improvement', around(3), withOutlier(1), 'improvement'],
    ['leaves in doubt what drift could explain', around(1), withOutlier(1.5), 'inconclusive'],
    ['alone is no regression', around(1), withOutlier(1), 'inconclusive'],
    ['among three samples proves nothing', [1, 1.01, 1.02], [3, 3.1, 20], 'inconclusive'],
  ])('an outlier %s', (_, base, head, expected) => {
    expect(outcome(base, head)).toBe(expected);
    expect(outcome(base, head, `${TIMING}metrics = ["ops_per_sec"]`)).toBe(expected);
  });

  test('a median that jumps between two modes is no shift', () => {
    const mixed = (slow: number) => [...around(1, 100 - slow), ...around(2, slow)];
    expect(outcome(mixed(48), mixed(52))).toBe('unchanged');
  });

  test('the threshold and the allowance hold for ranks too', () => {
    expect(outcome(around(1), withOutlier(2), `${TIMING}min_percent_change = 150`)).toBe('inconclusive');
    expect(outcome(around(1), withOutlier(2), `${TIMING}min_change = "1.5 s"`)).toBe('inconclusive');
  });

  test('a summary without samples can show it, and bounds without outliers keep their rule', () => {
    expect(outcome(around(1), withOutlier(3), TIMING, withFields({ distributions: undefined }))).toBe('regression');
    expect(outcome(around(1), withOutlier(3), TIMING, withFields({ outliersRemoved: true }))).toBe('inconclusive');
  });
});
