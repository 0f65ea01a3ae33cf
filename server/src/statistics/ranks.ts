import { errorFunction } from 'simple-statistics';

export interface RankTest {
  /** The chance that a value of `after` exceeds one of `before`. Ties count half, so 0.5 is no difference. */
  readonly superiority: number;
  /** The one-sided p-value for "`after` tends to be larger". */
  readonly p: number;
}

/** The Mann-Whitney U test, by the normal approximation with corrections for ties and continuity. */
export function rankTest(before: readonly number[], after: readonly number[]): RankTest {
  const tally = new Map<number, { before: number; after: number }>();
  const countsOf = (value: number) => {
    const counts = tally.get(value) ?? { before: 0, after: 0 };
    tally.set(value, counts);
    return counts;
  };
  for (const value of before) countsOf(value).before++;
  for (const value of after) countsOf(value).after++;

  let [wins, smaller, ties] = [0, 0, 0];
  for (const [, counts] of [...tally].sort(([a], [b]) => a - b)) {
    const equal = counts.before + counts.after;
    wins += counts.after * (smaller + counts.before / 2);
    smaller += counts.before;
    ties += equal ** 3 - equal;
  }
  const [pairs, total] = [before.length * after.length, before.length + after.length];
  const deviation = Math.sqrt((pairs / 12) * (total + 1 - ties / (total * (total - 1))));
  const score = (wins - pairs / 2 - 0.5) / deviation;
  return { superiority: wins / pairs, p: deviation > 0 ? (1 - errorFunction(score / Math.SQRT2)) / 2 : 1 };
}
