import type { Direction } from '../policy/catalogue';
import type { Entry } from '../results/model';
import { rankTest } from '../statistics/ranks';
import { FEWEST_ROUNDS } from '../statistics/sequential';
import { changeOf, isTwofold, type Movement, movementOf, reaches, worseDirection } from './crossing';
import { type MetricSides, medianOf, movementInRounds, signOf, thresholdOf } from './rounds';

/** Ranks ignore the drift between two processes, so they decide only shifts of about twofold or more. */
const LARGE_SHIFT = 1.8;
/** Most samples must have moved. A median can also jump between two modes that both sides have. */
const SUPERIORITY = 0.75;
/** As sure as the 95% bounds of the mean. */
const SIGNIFICANCE = 0.025;

/** How one metric moved, by the strongest rule that the results allow. Nothing when either side lacks it. */
export function judgeMetric(sides: MetricSides): Movement | undefined {
  const { rules, paired, metric, base, head } = sides;
  const movement = movementInRounds(sides) ?? movementOf(rules, paired.head, metric, base, head);
  if (!movement || !metric.spec.bounded || head.outliersRemoved) return movement;
  if (movement.rounds && movement.rounds.head.length >= FEWEST_ROUNDS) return movement;
  const regressed = movement.crossed === worseDirection(rules.resource, metric.spec, head) && !movement.doubt;
  return regressed ? movement : (largeShift(sides, movement) ?? movement);
}

/** One outlier on either side can stretch the mean's bounds, or move the mean itself, enough to hide a large shift. */
function largeShift(sides: MetricSides, mean: Movement): Movement | undefined {
  const { metric, base, head } = sides;
  const [before, after] = [medianOf(metric, base), medianOf(metric, head)];
  if (!before || !after || Math.max(after / before, before / after) < LARGE_SHIFT) return undefined;
  if (head.boundsOptional && !head.bounds && !isTwofold(before, after)) return undefined;
  const crossed: Direction = after > before ? 'up' : 'down';
  if (mean.crossed === crossed && !mean.doubt) return undefined;
  const [change, threshold] = [changeOf(before, after), thresholdOf(sides, crossed)];
  if (!reaches(Math.abs(change), threshold)) return undefined;

  // The baseline is moved by the threshold, and both sides are signed so that the shift is a rise.
  const sign = signOf(crossed);
  const isRate = metric.spec.unit === 'rate';
  const slower = (crossed === 'up') !== isRate;
  const scaled = (times: readonly number[], factor: number) =>
    times.map((time) => sign * factor * (isRate ? 1e9 / time : time));
  const { superiority, p } = rankTest(
    scaled(samplesOf(base, slower ? 'max' : 'min'), 1 + (sign * threshold) / 100),
    scaled(samplesOf(head, slower ? 'min' : 'max'), 1),
  );
  return superiority >= SUPERIORITY && p <= SIGNIFICANCE
    ? { change, crossed, values: [before, after], byRanks: true }
    : undefined;
}

/** Of very many samples, the whole percentiles. Samples that the file leaves out all count as its `extreme`. */
function samplesOf({ distributions, metrics, count = 0 }: Entry, extreme: 'min' | 'max'): readonly number[] {
  const distribution = distributions?.[''];
  if (distribution && distribution.rule !== 'table') return distribution.sorted;
  return Array.from(
    { length: Math.min(count, 99) },
    (_, below) => (distribution ? distribution.values[below + 1] : metrics[extreme]) ?? [],
  ).flat();
}
