import { describe, expect, test } from 'vitest';
import { estimateMean, intervalOf } from '../../../server/src/statistics/estimates';
import { deviationOf } from '../../../server/src/statistics/levels';
import { rankTest } from '../../../server/src/statistics/ranks';
import { looksUpTo, pairedChange } from '../../../server/src/statistics/sequential';

// The expected values are what SciPy 1.17.1 gives for the call that each test names.
const a = [10.2, 9.8, 10.1, 10.4, 9.9, 10.0, 10.3, 25, 9.7, 10.1];
const b = [10.6, 10.1, 10.9, 10.4, 11.2, 10.5, 3, 10.8];
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 7));

test('median_abs_deviation(a, scale="normal")', () => {
  expect(deviationOf(a.map((value) => value - 10.1))).toBeCloseTo(0.29652044370112063, 5);
});

test.each([
  [0.025, 8.165782977873686, 14.934217022126312],
  [0.0002, 3.3805412243794564, 19.71945877562054],
])('ttest_1samp(a, 0).confidence_interval(1 - 2 * %f)', (tail, low, high) => {
  expect(intervalOf(estimateMean(a), tail)).toEqual(near(low, high));
});

test('ttest_ind(a, zeros, equal_var=False, trim=0.1).confidence_interval()', () => {
  expect(intervalOf(estimateMean(a, 1), 0.025)).toEqual(near(9.885687727354554, 10.314312272645445));
});

test.each([
  [a, b, 0.73125, 0.054413888875338455],
  [b, a, 0.26875, 0.9547310164548484],
  [[1, 1, 2, 2], [2, 2, 3, 3, 3], 0.9, 0.024767306717813353],
  [[1, 2, 3, 4], [5, 6, 7, 8], 1, 0.015191410988288745],
  [[1, 1], [1, 1], 0.5, 1],
])('mannwhitneyu(after, before, alternative="greater", method="asymptotic") %#', (before, after, ...expected) => {
  const { superiority, p } = rankTest(before, after);
  expect([superiority, p]).toEqual(near(...expected));
});

describe('the sequential rule', () => {
  const base = [100, 104, 98, 121, 102, 99];
  const head = [112, 118, 108, 133, 117, 110];

  test('ttest_1samp(log(head / base), 0).confidence_interval()', () => {
    const { estimate, interval } = pairedChange(base, head, { tests: 1, looks: 1 });
    expect([estimate, ...interval]).toEqual(near(11.886830199187127, 9.93302884, 13.87535579));
  });

  test('asks for more evidence as tests and looks grow, here against p = 7.7e-6', () => {
    const confirmed = (tests: number, looks: number) => pairedChange(base, head, { tests, looks }).confirmed;
    expect([confirmed(1200, 5), confirmed(1400, 5), confirmed(1200, 6)]).toEqual([true, false, false]);
  });

  test('confirms nothing from one round', () => {
    const { interval, confirmed } = pairedChange([1], [9], { tests: 1, looks: 1 });
    expect([interval, confirmed]).toEqual([[-100, Number.POSITIVE_INFINITY], false]);
  });

  test('is not kept open by one disturbed round in nine', () => {
    const change = pairedChange([...base, 100, 101, 400], [...head, 113, 112, 111], { tests: 50, looks: 5 });
    expect(change).toMatchObject({ estimate: expect.closeTo(11.5, 0), confirmed: true });
  });

  test.each([
    [20, [4, 6, 9, 13, 20]],
    [10, [4, 6, 9, 10]],
    [4, [4]],
    [2, [2]],
  ])('looks at rounds that are fixed by the limit of %i', (limit, looks) => {
    expect(looksUpTo(limit)).toEqual(looks);
  });
});
