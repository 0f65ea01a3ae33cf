import { expect, test } from 'vitest';
import { MACHINES, simulated } from '../../../bench/data/machine';
import type { Run } from '../../../server/src/results/model';
import { readHotpathReport } from '../../../server/src/tools/hotpath/report';
import { calibrate } from '../../../server/src/tuning/calibrate';
import { allocations, fn, gated, policyOf, runOf, timed } from '../../support/judging';

const reports = (values: number[]) => values.map((price) => readHotpathReport(allocations({ price })));

test.each([
  [[100, 100, 100], 0, 1, false],
  [[1000, 1001, 1000], 0.1, 1, false],
  [[110, 105, 100], 10, 11, false],
  [[100, 114, 107], 14, 15, false],
  [[100, 107, 100], 7, 8, false],
  [[0, 144, 0], 100, 101, true],
])('%j has a noise of %d and suggests %d', (values, noise, suggested, tooNoisy) => {
  const { sections } = calibrate(reports(values), policyOf('[functions.alloc]'));
  expect(sections).toMatchObject([{ noise: expect.closeTo(noise), suggested, tooNoisy }]);
});

test('only what would be judged is noise', () => {
  const runs = [100, 102, 104].map((steady, index) => {
    const wild = `${10 ** (index + 1)} B`;
    const rows = [
      fn('steady', `${steady} B`, { p95: wild }),
      fn('ignored', wild),
      fn('small', wild, { percent_total: '0.10%' }),
      fn('rare', wild, { calls: 1 }),
      fn(`only in ${index}`, wild),
    ];
    return readHotpathReport(allocations(rows));
  });
  const policy = policyOf(
    '[functions]\nmin_percent_total = 1\n[functions.alloc]\nmetrics = ["avg"]\nmin_calls = 5\nignore = ["ignored"]\n[sql.timing]',
  );
  const { sections, notes } = calibrate(runs, policy);
  expect(sections).toMatchObject([{ noise: 4, entries: 1, noisiest: [{ key: 'steady', metric: 'avg' }] }]);
  expect(notes).toEqual([
    expect.stringMatching(/^Not every run measured `only in 0`/),
    'sql.timing: these runs hold no entry that it would judge.',
  ]);
});

test('a change within min_change is no noise, and one within the bounds is noise that needs no threshold', () => {
  const runs = [0, 1, 2].map((step) =>
    runOf('criterion', { 'benchmarks.timing': [timed('tiny', 1 + step), timed('long', 1000 + 40 * step, 500, 1500)] }),
  );
  const { sections } = calibrate(runs, policyOf('[benchmarks.timing]\nmin_change = "5 ns"', 'gate'));
  expect(sections).toMatchObject([{ noise: 8, suggested: 1 }]);
});

test('runs of different commits are not passed off as noise', () => {
  const runs = reports([1, 2, 3]).map((run, index) => ({ ...run, commit: `${index}`.repeat(40) }));
  expect(calibrate(runs, policyOf('[functions.alloc]')).notes).toEqual([expect.stringContaining('different commits')]);
});

const TIMING = '[benchmarks.timing]\n';
const TIMES = Array.from({ length: 10 }, () => 1);

test('unchanged runs pass at the suggested threshold and not below it, and it catches what it says', () => {
  const process = simulated(MACHINES.shared, 2);
  const runs = Array.from({ length: 5 }, () => process(TIMES));
  const [section] = calibrate(runs, policyOf(TIMING, 'gate')).sections;
  const { suggested = 0, catches = 0, rounds } = section ?? {};
  const regressions = (threshold: number, base: Run, head: Run) =>
    gated(`${TIMING}min_percent_change = ${threshold}`, base, head).verdict.regressions;
  const passes = (threshold: number) => runs.every((base) => runs.every((head) => !regressions(threshold, base, head)));
  expect([passes(suggested), passes(suggested - 1)]).toEqual([true, false]);

  const slower = TIMES.map(() => 1 + catches / 100);
  const caught = runs.reduce((sum, base) => sum + regressions(suggested, base, process(slower)), 0);
  expect(caught / 50).toBeGreaterThan(0.75);
  expect(rounds?.catches).toBeLessThan(25);
});

test('rounds are not advised for exact values, and an entry with its own threshold sets no other', () => {
  const runs = [0, 1, 2].map((step) =>
    runOf('criterion', { 'benchmarks.timing': [timed('a', 10), timed('b', 1 + step)] }),
  );
  const gate = `${TIMING}[[benchmarks.overrides]]\nmatch = "b"\ntiming = { min_percent_change = 300 }`;
  expect(calibrate(runs, policyOf(gate, 'gate')).sections).toMatchObject([
    { entries: 1, suggested: 1, catches: 2, rounds: undefined },
  ]);
});
