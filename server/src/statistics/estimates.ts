import { mean, sumNthPowerDeviations } from 'simple-statistics';

/** A mean, and what Student's t needs to say how sure it is. */
export interface Estimate {
  readonly value: number;
  readonly standardError: number;
  /** Degrees of freedom. With none, one value says nothing about spread. */
  readonly freedom: number;
}

/** The mean of all but the `trimmed` smallest and largest values, with Yuen's standard error. */
export function estimateMean(values: readonly number[], trimmed = 0): Estimate {
  const kept = values.toSorted((a, b) => a - b).slice(trimmed, values.length - trimmed);
  const [lowest, highest] = [kept[0] ?? Number.NaN, kept.at(-1) ?? Number.NaN];
  const winsorised = values.map((value) => Math.min(highest, Math.max(lowest, value)));
  const freedom = kept.length - 1;
  const standardError = Math.sqrt(sumNthPowerDeviations(winsorised, 2) / (kept.length * freedom));
  return { value: mean(kept), standardError, freedom };
}

/** The true value lies below the interval with probability `tail`, and as likely above it. 0.025 gives a 95% interval. */
export function intervalOf({ value, standardError, freedom }: Estimate, tail: number): [low: number, high: number] {
  const margin = freedom > 0 ? criticalValue(tail, freedom) * standardError : Number.POSITIVE_INFINITY;
  return [value - margin, value + margin];
}

const criticalValues = new Map<string, number>();

/** The quantile is found by iteration, and thousands of rows ask for the same one on every keystroke. */
function criticalValue(tail: number, freedom: number): number {
  const key = `${tail} ${freedom}`;
  const value = criticalValues.get(key) ?? -tQuantile(tail, freedom);
  criticalValues.set(key, value);
  return value;
}

/** The library is large, so it is loaded on first use. The judge cannot wait for an `import()`. */
function tQuantile(probability: number, freedom: number): number {
  return require('@stdlib/stats-base-dists-t-quantile')(probability, freedom);
}
