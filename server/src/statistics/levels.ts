import { middleOf } from './change-points';

/** A stretch of a series between steps. It is flat, or it drifts in a straight line. */
export interface Level {
  readonly start: number;
  /** One past its last index. */
  readonly end: number;
  /** The fitted value at its first index, and at its last. */
  readonly first: number;
  readonly last: number;
}

/** In squared deviations: what one more level must gain, and what a slope must gain. */
const PENALTY = { level: 8, slope: 11 };
/** No value costs more than one that is three deviations out. */
const LARGEST_LOSS = 9;

/** The medians between the cuts. */
function flatLevels(values: readonly number[], cuts: readonly number[]): Level[] {
  return [0, ...cuts].map((start, index) => {
    const end = cuts[index] ?? values.length;
    const middle = middleOf(values.slice(start, end));
    return { start, end, first: middle, last: middle };
  });
}

/**
 * The levels between the cuts. A search for steps cuts a slow drift into stairs, which would blame innocent commits, so
 * stairs that a straight line fits as well are joined into one drifting level.
 */
export function levelsOf(values: readonly number[], cuts: readonly number[]): Level[] {
  const stairs = flatLevels(values, cuts);
  if (stairs.length === 1) return stairs;
  const noise = noiseAround(values, stairs);
  if (noise === 0) return stairs;
  const lossOf = (level: Level) => {
    let loss = 0;
    for (let index = level.start; index < level.end; index++) {
      loss += Math.min(LARGEST_LOSS, (((values[index] ?? 0) - valueAt(level, index)) / noise) ** 2);
    }
    return loss;
  };

  // The cheapest way to describe the first n stairs, for each n.
  const best = [{ cost: 0, levels: [] as Level[] }];
  for (const [last, stair] of stairs.entries()) {
    const extended = (first: number, level: Level, penalty: number) => ({
      cost: (best[first]?.cost ?? 0) + lossOf(level) + penalty,
      levels: [...(best[first]?.levels ?? []), level],
    });
    let cheapest = extended(last, stair, PENALTY.level);
    for (let first = last - 1; first >= 0; first--) {
      const joined = extended(first, lineThrough(stairs.slice(first, last + 1)), PENALTY.level + PENALTY.slope);
      if (joined.cost < cheapest.cost) cheapest = joined;
      // A line that fits this badly is not saved by making it longer.
      else if (joined.cost > cheapest.cost + 4 * PENALTY.slope) break;
    }
    best.push(cheapest);
  }
  return best.at(-1)?.levels ?? stairs;
}

export function valueAt({ start, end, first, last }: Level, index: number): number {
  return first === last ? first : first + ((last - first) * (index - start)) / (end - 1 - start);
}

export function drifts({ first, last }: Level): boolean {
  return first !== last;
}

/** What is left of each value when its level is taken away. */
export function residualsOf(values: readonly number[], levels: readonly Level[]): number[] {
  const residuals = values.slice();
  for (const level of levels) {
    for (let index = level.start; index < level.end; index++)
      residuals[index] = (values[index] ?? 0) - valueAt(level, index);
  }
  return residuals;
}

export function noiseAround(values: readonly number[], levels: readonly Level[]): number {
  return deviationOf(residualsOf(values, levels));
}

/** The standard deviation of residuals around 0, from their median size. */
export function deviationOf(residuals: readonly number[]): number {
  const sizes = residuals.slice();
  for (let index = 0; index < sizes.length; index++) sizes[index] = Math.abs(sizes[index] ?? 0);
  return middleOf(sizes) * 1.4826;
}

/** The least-squares line through the middles of the stairs, each weighted by its length. */
function lineThrough(stairs: readonly Level[]): Level {
  const [start, end] = [stairs[0]?.start ?? 0, stairs.at(-1)?.end ?? 0];
  const centre = (start + end - 1) / 2;
  let [mean, covariance, variance] = [0, 0, 0];
  for (const stair of stairs) {
    const weight = (stair.end - stair.start) / (end - start);
    const offset = (stair.start + stair.end - 1) / 2 - centre;
    mean += weight * stair.first;
    covariance += weight * offset * stair.first;
    variance += weight * offset * offset;
  }
  const rise = (covariance / variance) * (centre - start);
  return { start, end, first: mean - rise, last: mean + rise };
}
