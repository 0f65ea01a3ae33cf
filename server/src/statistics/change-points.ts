import { quickselect } from 'simple-statistics';
import { intervalOf } from './estimates';
import { rankTest } from './ranks';

/** Fewer values than this at a new level may be outliers. */
export const SHORTEST_LEVEL = 3;
/** A shorter interval cannot reach the critical value. */
const SHORTEST_INTERVAL = 16;
/** Student's t that two sides which do not overlap must also reach. */
const CLEAR_STEP = 6;

/**
 * Where the values move to a new level, as the index of the first value there. This is seeded binary segmentation
 * (Kovács, Bühlmann, Li and Munk, 2023) on van der Waerden's rank scores, so it assumes nothing about the shape of the
 * noise. About one series in 100 that has no step is given one.
 */
export function changePoints(values: readonly number[]): number[] {
  const cuts: number[] = [];
  const segments: [start: number, end: number][] = [[0, values.length]];
  for (const [start, end] of segments) {
    const segment = values.slice(start, end);
    const found = strongestCut(segment);
    if (found === undefined) continue;
    const cut = placeCut(segment, found) ?? found;
    cuts.push(start + cut);
    segments.push([start, start + cut], [start + cut, end]);
  }
  cuts.sort((a, b) => a - b);

  // A cut was placed while other steps were still in its segment. Now each is placed between its neighbours alone.
  const placed: number[] = [];
  for (const [index, cut] of cuts.entries()) {
    const start = placed.at(-1) ?? 0;
    const between = values.slice(start, cuts[index + 1]);
    const best = placeCut(between, cut - start);
    if (best !== undefined && (cuts.length === 1 || strongestCut(between) !== undefined)) placed.push(start + best);
  }
  return placed;
}

/** Whether there is a step at a place that is known beforehand, which takes less evidence than searching for one. */
export function stepsAt(values: readonly number[], cut: number): boolean {
  const { p } = rankTest(values.slice(0, cut), values.slice(cut));
  return Math.min(p, 1 - p) < 0.005 || clearCut(values, cut) !== undefined;
}

/** The median in linear time, since a history takes thousands of them. */
export function middleOf(values: readonly number[]): number {
  const copy = values.slice();
  const half = copy.length >> 1;
  quickselect(copy, half);
  const upper = copy[half] ?? Number.NaN;
  if (copy.length % 2 === 1) return upper;
  let lower = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < half; index++) lower = Math.max(lower, copy[index] ?? 0);
  return (lower + upper) / 2;
}

function strongestCut(values: readonly number[]): number | undefined {
  const sums = rankScoreSums(values);
  return rankCut(sums) ?? clearCut(values) ?? (hasTrend(sums) ? values.length >> 1 : undefined);
}

/** Whether the scores correlate with time. Many small steps need fewer values to show this than to show any one step. */
function hasTrend(sums: Float64Array): boolean {
  const count = sums.length - 1;
  if (count < 2 * SHORTEST_LEVEL) return false;
  let covariance = 0;
  for (let index = 1; index < count; index++) covariance += sums[index] ?? 0;
  const correlation = Math.abs(covariance) / Math.sqrt(((count - 1) * count * (count * count - 1)) / 12);
  const freedom = count - 2;
  const standardError = Math.sqrt(Math.max(0, 1 - correlation ** 2) / freedom);
  // Asking for the interval only where it may matter spares the quantile's iteration.
  return correlation > 3 * standardError && intervalOf({ value: correlation, standardError, freedom }, 0.0003)[0] > 0;
}

/** The largest CUSUM statistic in the whole, or in one of its overlapping halves, quarters and so on. */
function rankCut(sums: Float64Array): number | undefined {
  const count = sums.length - 1;
  // Both were fitted to simulated noise. The parts are many, so they must clear a higher bar than the whole.
  const critical = { whole: 3.95 - 4 / Math.sqrt(count), part: Math.sqrt(2 * Math.log(count)) + 1.15 };
  let [strongest, found] = [1, -1];
  for (let parts = 1; count / parts >= SHORTEST_INTERVAL; parts *= 2) {
    const bar = (parts === 1 ? critical.whole : critical.part) ** 2;
    for (let half = 0; half < 2 * parts - 1; half++) {
      const start = Math.floor((half * count) / (2 * parts));
      const length = Math.floor(((half + 2) * count) / (2 * parts)) - start;
      const offset = sums[start] ?? 0;
      const mean = ((sums[start + length] ?? 0) - offset) / length;
      for (let left = SHORTEST_LEVEL; left <= length - SHORTEST_LEVEL; left++) {
        const excess = (sums[start + left] ?? 0) - offset - left * mean;
        const needed = bar * left * (length - left);
        if (excess * excess * length <= strongest * needed) continue;
        strongest = (excess * excess * length) / needed;
        found = start + left;
      }
    }
  }
  return found < 0 ? undefined : found;
}

/** The running sum of each value's score, from 0. Equal values share the mean of their scores. */
function rankScoreSums(values: readonly number[]): Float64Array {
  const sorted = new Float64Array(values).sort();
  const byRank = normalScoreSums(values.length);
  const sums = new Float64Array(values.length + 1);
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? 0;
    const first = countBelow(sorted, value, false);
    const end = sorted[first + 1] === value ? countBelow(sorted, value, true) : first + 1;
    sums[index + 1] = (sums[index] ?? 0) + ((byRank[end] ?? 0) - (byRank[first] ?? 0)) / (end - first);
  }
  return sums;
}

function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const other = sorted[middle] ?? 0;
    if (other < value || (orEqual && other === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The series of a history mostly have one length, so the last table is kept. */
let lastScoreSums = new Float64Array(1);

/** The running sum of the normal scores of ranks 1 to `count`, scaled to a variance of 1. */
function normalScoreSums(count: number): Float64Array {
  if (lastScoreSums.length === count + 1) return lastScoreSums;
  // The library is large, so it is loaded on first use.
  const normalQuantile: (
    p: number,
    mean: number,
    sigma: number,
  ) => number = require('@stdlib/stats-base-dists-normal-quantile');
  const scores = Array.from({ length: count }, (_, rank) => normalQuantile((rank + 1) / (count + 1), 0, 1));
  const deviation = Math.sqrt(scores.reduce((sum, score) => sum + score * score, 0) / (count - 1));
  const sums = new Float64Array(count + 1);
  for (const [rank, score] of scores.entries()) sums[rank + 1] = (sums[rank] ?? 0) + score / deviation;
  lastScoreSums = sums;
  return sums;
}

/**
 * Ranks cannot prove a step among a few values, however large it is. This finds a cut whose sides do not overlap, and
 * lie far apart for their spread. Where both sides are constant, as exact counts are, two values make a level.
 */
function clearCut(values: readonly number[], only?: number): number | undefined {
  // Both sides have two values at least, so those at the two ends must already lie apart.
  const [starts, ends] = [values.slice(0, 2), values.slice(-2)];
  if (Math.max(...starts) >= Math.min(...ends) && Math.min(...starts) <= Math.max(...ends)) return undefined;
  const [before, after] = [runningSpread(values), runningSpread(values.toReversed())];
  let [strongest, found] = [CLEAR_STEP, -1];
  for (let cut = only ?? 2; cut <= (only ?? values.length - 2); cut++) {
    const [left, right] = [cut, values.length - cut];
    const rises = (before.highs[left] ?? 0) < (after.lows[right] ?? 0);
    if (!rises && (before.lows[left] ?? 0) <= (after.highs[right] ?? 0)) continue;
    const squares = (before.squares[left] ?? 0) + (after.squares[right] ?? 0);
    if (Math.min(left, right) < (squares === 0 ? 2 : SHORTEST_LEVEL)) continue;
    const error = Math.sqrt((squares / (values.length - 2)) * (1 / left + 1 / right));
    const t = Math.abs((after.means[right] ?? 0) - (before.means[left] ?? 0)) / error;
    if (t > strongest) [strongest, found] = [t, cut];
  }
  return found < 0 ? undefined : found;
}

/** The extremes, mean and sum of squared deviations of the first n values, for each n, by Welford's method. */
function runningSpread(values: readonly number[]) {
  const table = () => new Float64Array(values.length + 1);
  const [lows, highs, means, squares] = [table(), table(), table(), table()];
  let [low, high, mean, sum] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0, 0];
  for (let count = 1; count <= values.length; count++) {
    const value = values[count - 1] ?? 0;
    const offset = value - mean;
    mean += offset / count;
    sum += offset * (value - mean);
    lows[count] = low = Math.min(low, value);
    highs[count] = high = Math.max(high, value);
    means[count] = mean;
    squares[count] = sum;
  }
  return { lows, highs, means, squares };
}

/** Moves a cut to where the values lie closest to the medians of its two sides. Nothing when those are equal. */
function placeCut(values: readonly number[], cut: number): number | undefined {
  if (cut <= 0 || cut >= values.length) return undefined;
  const [before, after] = [middleOf(values.slice(0, cut)), middleOf(values.slice(cut))];
  if (before === after) return undefined;
  const margin = Math.min(SHORTEST_LEVEL, cut, values.length - cut);
  let [cost, least, best] = [0, Number.POSITIVE_INFINITY, cut];
  for (let left = 1; left <= values.length - margin; left++) {
    const value = values[left - 1] ?? 0;
    cost += Math.abs(value - before) - Math.abs(value - after);
    if (left >= margin && cost < least) [least, best] = [cost, left];
  }
  return best;
}
