import type { Unit } from '../../policy/catalogue';
import { BYTE_UNITS, DURATION_UNITS } from '../../policy/units';

const PLAIN = /^\d+(?:\.\d+)?(?:e[+-]?\d+)?$/;
const GROUPED = /^\d{1,3}(?:,\d{3})+(?:\.\d+)?$/;

/** hotpath's ways of saying that it has no value. */
function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || value === '-' || value === 'N/A';
}

/** A report's value in base units: nothing when it is absent, and NaN when it makes no sense. */
export function parseValue(value: unknown, unit: Unit): number | undefined {
  if (isAbsent(value)) return undefined;
  const amount =
    typeof value === 'string' ? parseText(value.trim(), unit) : typeof value === 'number' ? value : Number.NaN;
  return amount >= 0 && amount < Infinity ? amount : Number.NaN;
}

/**
 * Half a step of a value that was rounded for display, else 0. Rounded durations have two decimals and rounded sizes
 * are in KB or more; exact ones have three or more decimals, or are in ns or B.
 */
export function roundingOf(value: unknown, unit: Unit): number {
  if (typeof value !== 'string') return 0;
  if (unit === 'duration') {
    const space = value.indexOf(' ');
    const size = value[space - 3] === '.' ? (DURATION_UNITS.get(value.slice(space + 1)) ?? 1) : 1;
    return size > 1 ? size / 200 : 0;
  }
  if (unit !== 'bytes' && unit !== 'throughput') return 0;
  const name = value.slice(value.indexOf(' ') + 1);
  const size = BYTE_UNITS.get(name) ?? BYTE_UNITS.get(name.replace('/s', '')) ?? 1;
  return size > 1 ? size / 20 : 0;
}

function parseText(text: string, unit: Unit): number {
  if (unit === 'duration') return Math.round(withUnit(text, DURATION_UNITS));
  if (unit === 'bytes') return Math.round(withUnit(text, BYTE_UNITS));
  if (unit === 'throughput') return withUnit(text.replace(/\/s$/, ''), BYTE_UNITS);
  if (unit === 'percent') return digits(text.endsWith('%') ? text.slice(0, -1) : text);
  if (unit === 'rate') return digits(text.replace(/ ?\/s$/, ''));
  // The dashboard groups the digits of counts, which are the only values in which a comma cannot be a decimal mark.
  return digits(GROUPED.test(text) ? text.replaceAll(',', '') : text);
}

function withUnit(text: string, units: ReadonlyMap<string, number>): number {
  const space = text.lastIndexOf(' ');
  return digits(text.slice(0, Math.max(space, 0)).trimEnd()) * (units.get(text.slice(space + 1)) ?? Number.NaN);
}

function digits(text: string): number {
  return PLAIN.test(text) ? Number.parseFloat(text) : Number.NaN;
}

/** Gathers an entry's values. The rarely needed records are made only when they are. */
export class Measures {
  readonly metrics: Record<string, number> = {};
  rounding?: Record<string, number>;
  unreadable?: string[];
  blank?: string[];

  add(metric: string, unit: Unit, written: unknown): void {
    const value = parseValue(written, unit);
    if (value === undefined) {
      if (typeof written === 'string') this.blank = [...(this.blank ?? []), metric];
      return;
    }
    if (Number.isNaN(value)) {
      this.addUnreadable(metric);
      return;
    }
    this.metrics[metric] = value;
    const rounding = roundingOf(written, unit);
    if (rounding === 0) return;
    this.rounding ??= {};
    this.rounding[metric] = rounding;
  }

  addUnreadable(metric: string): void {
    this.unreadable = [...(this.unreadable ?? []), metric];
  }
}
