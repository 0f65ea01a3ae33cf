import { BYTE_UNITS, DURATION_UNITS, formatBytes, formatChange, formatDuration, plain } from '../common/quantities';
import type { Unit } from './catalogue';

export { BYTE_UNITS, DURATION_UNITS, formatChange };

const TIME_LIMIT_UNITS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

/** Milliseconds, from text such as `90s`, `10 min` or `1h30m`. A number alone is refused, since its unit is a guess. */
export function readTimeLimit(text: string): number | undefined {
  const parts = [...text.matchAll(/\s*(\d+(?:\.\d+)?)\s*(ms|s|min|m|h)\s*/gy)];
  const total = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (TIME_LIMIT_UNITS[unit] ?? 0), 0);
  return total > 0 && parts.map(([part]) => part).join('') === text ? total : undefined;
}

/** A value as hotpath shows it: `1.50 µs`, `3.1 KB`, `12.30%`. */
export function formatValue(value: number, unit: Unit): string {
  switch (unit) {
    case 'duration':
      return formatDuration(value);
    case 'bytes':
      return formatBytes(value);
    case 'throughput':
      return `${formatBytes(value)}/s`;
    case 'rate':
      return `${plain(value)}/s`;
    case 'percent':
      return `${value.toFixed(2)}%`;
    default:
      return plain(value);
  }
}

/** A value with nothing rounded away, in nanoseconds or bytes. */
export function formatExact(value: number, unit: Unit): string {
  const suffix: Partial<Record<Unit, string>> = {
    duration: ' ns',
    bytes: ' B',
    throughput: ' B/s',
    rate: '/s',
    percent: '%',
  };
  return `${value}${suffix[unit] ?? ''}`;
}

/** Two values that are set against each other, with as many digits as it takes to tell them apart. */
export function formatApart(first: number, second: number, unit: Unit): [string, string] {
  const rounded: [string, string] = [formatValue(first, unit), formatValue(second, unit)];
  if (first === second || rounded[0] !== rounded[1]) return rounded;
  let decimals = 0;
  while (decimals < 20 && Math.abs(first - second) * 10 ** decimals < 1) decimals++;
  const format = (value: number) => formatExact(Number(value.toFixed(decimals)), unit);
  return [format(first), format(second)];
}
