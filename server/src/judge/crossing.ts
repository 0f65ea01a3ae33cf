import type { Direction, MetricSpec, Unit } from '../policy/catalogue';
import type { Quantity, SectionRules, Setting } from '../policy/model';
import { matches } from '../policy/pattern';
import type { RecordedRow, RecordedSection } from '../results/comparison';
import { metricValue, unitIn } from '../results/metric-value';
import type { Entry, Table } from '../results/model';
import type { Doubt, JudgedRow } from './model';

/** A metric as the policy names it (`p95`), with its catalogue row (`P`). */
export interface JudgedMetric {
  readonly name: string;
  readonly spec: MetricSpec;
}

export interface Movement extends Pick<JudgedRow, 'rounds' | 'byRanks'> {
  readonly change: number;
  /** What `change` is between, where that is not the metric's own two values. */
  readonly values?: readonly [base: number, head: number];
  readonly crossed?: Direction;
  /** Set when it crossed, but the evidence does not bear that out, or when rounds leave it open. */
  readonly doubt?: Doubt;
}

/** As much of an entry as its direction depends on. */
export type Directed = Pick<Entry, 'key' | 'unit' | 'worse'>;

/** The gate's word comes first. Otherwise a drop is worse for a custom reading that is a rate. */
export function worseDirection(
  rules: SectionRules['resource'] | undefined,
  metric: MetricSpec,
  entry: Directed,
): Direction {
  if (!metric.unitFromEntry) return metric.worse;
  const listed = (patterns: readonly Setting<string>[] = []) => patterns.some(({ value }) => matches(value, entry.key));
  if (listed(rules?.lowerIsBetter)) return 'up';
  const isRate = entry.unit === 'rate' || entry.unit === 'throughput';
  return isRate || listed(rules?.higherIsBetter) ? 'down' : (entry.worse ?? metric.worse);
}

/** How one metric moved from one baseline to head. Nothing when either side lacks it. */
export function movementOf(
  rules: SectionRules,
  table: Table | undefined,
  metric: JudgedMetric,
  base: Entry,
  head: Entry,
): Movement | undefined {
  const before = metricValue(base, metric.name);
  const after = metricValue(head, metric.name);
  if (before === undefined || after === undefined) return undefined;
  const change = changeOf(before, after);
  const threshold = rules.minPercentChange.value;
  if (!reaches(Math.abs(change), threshold)) return { change };
  if (
    rules.minChange &&
    withinAllowance(rules.minChange.value, metric.spec, unitIn(metric.spec, table, head), before, after)
  )
    return { change };

  const crossed = change > 0 ? 'up' : 'down';
  const sign = Math.sign(change);
  if (needsBounds(rules, metric)) {
    // The bounds that make the move smallest: for a rise, the baseline's upper one and head's lower one.
    const from = base.bounds?.[metric.name]?.[sign > 0 ? 1 : 0];
    const to = head.bounds?.[metric.name]?.[sign > 0 ? 0 : 1];
    if (from !== undefined && to !== undefined) {
      const separated = exceeds(sign * changeOf(from, to), threshold) || samplesLieApart(base, head, threshold);
      return separated ? { change, crossed } : { change, crossed, doubt: 'bounds' };
    }
    if (!head.boundsOptional || !isTwofold(before, after) || isMedianUnmoved(base, head, threshold))
      return { change, crossed, doubt: 'no-bounds' };
  }
  const from = before + sign * (base.rounding?.[metric.name] ?? 0);
  const to = after - sign * (head.rounding?.[metric.name] ?? 0);
  return reaches(sign * changeOf(from, to), threshold) ? { change, crossed } : { change, crossed, doubt: 'rounding' };
}

/** Noise seldom doubles or halves a time, so that needs no bounds. */
export function isTwofold(before: number, after: number): boolean {
  return compareAmounts(Math.max(before, after), 2 * Math.min(before, after)) >= 0;
}

/** Two or three samples give very wide bounds. They must not count for less than one sample, which gives none. */
function samplesLieApart(base: Entry, head: Entry, threshold: number): boolean {
  if (!head.boundsOptional) return false;
  const [faster, slower] = (base.metrics.avg ?? 0) < (head.metrics.avg ?? 0) ? [base, head] : [head, base];
  const [from, to] = [faster.metrics.max, slower.metrics.min];
  if (from === undefined || to === undefined) return false;
  return to > from && isTwofold(from, to) && reaches(changeOf(from, to), threshold);
}

/** One pause of the machine can double the mean of many short samples. */
function isMedianUnmoved(base: Entry, head: Entry, threshold: number): boolean {
  const [before, after] = [base, head].map(({ count = 0, metrics }) => (count > 2 ? metrics.p50 : undefined));
  return before !== undefined && after !== undefined && !reaches(Math.abs(changeOf(before, after)), threshold);
}

export function needsBounds(rules: SectionRules, metric: JudgedMetric): boolean {
  return metric.spec.bounded === true && rules.confidence.value === 'separated';
}

/** A saved comparison's changes have two decimals. */
const RECORDED_ROUNDING = 0.005;

/** The same for a saved comparison's row, whose display strings are too coarse to compute a change from. */
export function recordedMovement(
  rules: SectionRules,
  section: RecordedSection,
  metric: JudgedMetric,
  row: RecordedRow,
): Movement | undefined {
  const change = row.changes[metric.name];
  if (change === undefined) return undefined;
  const threshold = rules.minPercentChange.value;
  const askedAlike =
    threshold === section.minPercentChange &&
    section.metrics.includes(metric.name) &&
    (row.outcome === 'regression' || row.outcome === 'improvement' || row.outcome === 'unchanged');
  const tooClose = Math.abs(Math.abs(change) - threshold) < RECORDED_ROUNDING;
  if (tooClose && askedAlike) return { change, crossed: row.crossed[metric.name] };
  if (change === 0 || !(tooClose || Math.abs(change) > threshold)) return { change };
  return { change, crossed: change > 0 ? 'up' : 'down' };
}

function withinAllowance(allowance: Quantity, metric: MetricSpec, unit: Unit, before: number, after: number): boolean {
  const scale = scaleOf(allowance, metric, unit);
  if (!scale) return false;
  const [from, to] = [scale(before), scale(after)];
  return compareAmounts(Math.max(from, to), Math.min(from, to) + allowance.amount) <= 0;
}

/** The furthest that a value may move one way within `min_change`. */
export function edgeOfAllowance(
  allowance: Quantity,
  metric: MetricSpec,
  unit: Unit,
  value: number,
  way: Direction,
): number {
  const scale = scaleOf(allowance, metric, unit);
  if (!scale) return value;
  const inverted = scale !== unscaled;
  const moved = scale(value) + allowance.amount * ((way === 'up') === inverted ? -1 : 1);
  return scale(inverted ? Math.max(0, moved) : moved);
}

const unscaled = (value: number) => value;

/** Takes a value into the allowance's unit, and back. Nothing where the allowance does not apply. */
function scaleOf(allowance: Quantity, metric: MetricSpec, unit: Unit): typeof unscaled | undefined {
  // A rate of operations is one over a time, so a time's allowance holds for it too.
  if (allowance.unit === 'duration' && unit === 'rate' && metric.bounded) return (rate) => 1e9 / rate;
  return fitsUnit(allowance, unit) ? unscaled : undefined;
}

/** Whether a written amount is of the kind that a value in `unit` can be held against. */
export function fitsUnit(quantity: Quantity, unit: Quantity['unit']): boolean {
  const kind = (of: Quantity['unit']) =>
    of === 'duration' ? of : of === 'bytes' || of === 'throughput' ? 'size' : 'plain';
  return kind(quantity.unit) === kind(unit);
}

/** The change in percent. Growth from zero is 100, as hotpath has it. */
export function changeOf(base: number, head: number): number {
  if (base === 0) return Math.sign(head) * 100;
  return ((head - base) / Math.abs(base)) * 100;
}

/** Whether a change is as large as the threshold. 100 to 129 reaches 29, although it computes as 28.999999999999996. */
export function reaches(size: number, threshold: number): boolean {
  return size > 0 && size >= threshold - floatError(threshold);
}

function exceeds(size: number, threshold: number): boolean {
  return size > threshold + floatError(threshold);
}

/** Compares two amounts that went through unit conversions, which leave equal ones a few bits apart. */
export function compareAmounts(first: number, second: number): number {
  const difference = first - second;
  return Math.abs(difference) <= Math.abs(second) * 4 * Number.EPSILON ? 0 : Math.sign(difference);
}

function floatError(percent: number): number {
  return (100 + percent) * 8 * Number.EPSILON;
}
