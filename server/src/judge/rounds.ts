import { median } from 'simple-statistics';
import { type Direction, TIMED_UNITS } from '../policy/catalogue';
import type { SectionRules } from '../policy/model';
import type { PairedSection } from '../results/comparison';
import { metricValue, unitIn } from '../results/metric-value';
import type { Entry, Round } from '../results/model';
import { pairedChange } from '../statistics/sequential';
import { changeOf, edgeOfAllowance, type JudgedMetric, type Movement, reaches, worseDirection } from './crossing';
import type { RoundFigures } from './model';

/** One metric of one entry, on the two sides that are compared. */
export interface MetricSides {
  readonly rules: SectionRules;
  readonly paired: PairedSection;
  readonly metric: JudgedMetric;
  readonly base: Entry;
  readonly head: Entry;
}

/** How a metric moved over the rounds. Nothing where rounds add nothing: for zeros, and for exact counts. */
export function movementInRounds(sides: MetricSides, figuresOf = robustFigures): Movement | undefined {
  const { rules, paired, metric, head } = sides;
  if (!paired.rounds) return undefined;
  const figures = figuresOf(sides);
  if (!hasSpread(sides, figures)) return undefined;
  const rounds = { ...figures, ...pairedChange(figures.base, figures.head, paired.rounds) };
  const { estimate: change, interval, confirmed } = rounds;
  const crosses = (way: Direction, percent: number) => reaches(signOf(way) * percent, thresholdOf(sides, way));
  const worse = worseDirection(rules.resource, metric.spec, head);
  const mayRegress = interval.some((end) => crosses(worse, end));
  const crossed = (['up', 'down'] as const).find((way) => crosses(way, change));
  const typical = median(figures.base);
  const moved = { change, rounds, values: [typical, typical * (1 + change / 100)] } as const;

  if (crossed && confirmed) {
    const rounded = !crosses(crossed, change - signOf(crossed) * roundingOf(sides));
    return { ...moved, crossed, doubt: rounded ? 'rounding' : undefined };
  }
  return crossed || mayRegress ? { ...moved, crossed, doubt: 'open' } : moved;
}

/** The robust figure of each round where every round has one, else the metric itself. */
export function robustFigures(sides: MetricSides): RoundFigures {
  const values = plainFigures(sides);
  if (!sides.metric.spec.bounded) return values;
  const medians = figuresBy(sides, 'median', (round) => medianOf(sides.metric, round));
  return medians.head.length === values.head.length ? medians : values;
}

export function plainFigures(sides: MetricSides): RoundFigures {
  return figuresBy(sides, 'value', (round) => metricValue(round, sides.metric.name));
}

/** The median sample, in the metric's unit. */
export function medianOf({ spec }: JudgedMetric, round: Round): number | undefined {
  const time = metricValue(round, 'p50');
  return time && spec.unit === 'rate' ? 1e9 / time : time;
}

/** The size in percent that a change must reach: `min_percent_change`, or more where `min_change` allows more. */
export function thresholdOf({ rules, paired, metric, base, head }: MetricSides, way: Direction): number {
  const threshold = rules.minPercentChange.value;
  const from = metricValue(base, metric.name);
  if (!rules.minChange || !from) return threshold;
  const unit = unitIn(metric.spec, paired.head, head);
  const allowed = Math.abs(changeOf(from, edgeOfAllowance(rules.minChange.value, metric.spec, unit, from, way)));
  // A change of exactly the allowance is still within it.
  return Math.max(threshold, allowed * (1 + 1e-9));
}

export function signOf(way: Direction): number {
  return way === 'up' ? 1 : -1;
}

function figuresBy(
  sides: MetricSides,
  figure: RoundFigures['figure'],
  of: (round: Round) => number | undefined,
): RoundFigures {
  const [base, head]: [number[], number[]] = [[], []];
  for (const [index, round] of sides.head.rounds?.entries() ?? []) {
    const other = sides.base.rounds?.[index];
    const [before, after] = [other && of(other), of(round)];
    if (before === undefined || after === undefined) continue;
    base.push(before);
    head.push(after);
  }
  return { figure, base, head };
}

/** A ratio needs values above zero. A size or count that repeats itself is exact, but no time is. */
function hasSpread({ paired, metric, head }: MetricSides, figures: RoundFigures): boolean {
  const unit = unitIn(metric.spec, paired.head, head);
  const sides = [figures.base, figures.head];
  if (unit === 'instructions' || !sides.every((side) => side.length > 0 && side.every((value) => value > 0)))
    return false;
  return TIMED_UNITS.includes(unit) || sides.some((side) => side.some((value) => value !== side[0]));
}

/** How much of a change, in percent, the rounding of the two sides could explain. */
function roundingOf({ metric: { name }, base, head }: MetricSides): number {
  const slack = (base.rounding?.[name] ?? 0) + (head.rounding?.[name] ?? 0);
  return slack && (slack / (metricValue(base, name) || slack)) * 100;
}
