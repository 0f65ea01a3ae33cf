import type { MetricSpec, Unit } from '../policy/catalogue';
import { BYTE_UNITS, DURATION_UNITS } from '../policy/units';

/** `percent` is a relative limit, `count` a whole number, and a unit without a spelling of its own a plain number. */
export interface LimitShape {
  readonly unit: Unit;
  readonly bound: 'min' | 'max';
  /** The value itself must not be the limit. */
  readonly strict?: boolean;
}

/** The tightest limit of three digits that the value meets, as a policy writes it. */
export function limitFor(value: number, { unit, bound, strict }: LimitShape): string | number {
  const units =
    unit === 'duration' ? DURATION_UNITS : unit === 'bytes' || unit === 'throughput' ? BYTE_UNITS : undefined;
  // Of two spellings of one unit the first is taken, which is the one in ASCII.
  const [name, size] = [...(units ?? [])].reduce(
    (best, each) => (each[1] > best[1] && each[1] <= value ? each : best),
    [units?.keys().next().value ?? '', 1],
  );
  const isCount = unit === 'count' || unit === 'calls';
  const scaled = value / size;
  const digitsStep = scaled === 0 ? 1 : 10 ** (Math.floor(Math.log10(Math.abs(scaled))) - 2);
  const step = isCount ? 1 : units && size === 1 ? Math.max(1, digitsStep) : digitsStep;
  // Twelve digits drop the error of the division, which would cost a whole step.
  const steps = Number((scaled / step).toPrecision(12));
  const outward = bound === 'max' ? 1 : -1;
  let amount = Number(((bound === 'max' ? Math.ceil(steps) : Math.floor(steps)) * step).toPrecision(15));
  const inBaseUnits = units ? Math.round(amount * size) : amount;
  const room = (inBaseUnits - value) * outward;
  if (strict ? room <= Math.abs(value) * 1e-12 : room < -Math.abs(value) * 4 * Number.EPSILON) {
    amount = Number((amount + outward * step).toPrecision(15));
  }
  if (value >= 0) amount = Math.max(0, amount);
  return units ? `${amount} ${name}` : unit === 'percent' ? `${amount}%` : amount;
}

/** The unit in which an absolute limit on the metric is written, given the one that its values have. */
export function writtenUnit(metric: MetricSpec, unit: Unit): Unit {
  return metric.plainLimit || unit === 'percent' ? 'number' : unit;
}
