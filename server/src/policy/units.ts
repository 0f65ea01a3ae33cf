import type { Unit } from './catalogue';

/** Nanoseconds in each duration unit that hotpath reads. The micro sign is U+00B5. */
export const DURATION_UNITS: ReadonlyMap<string, number> = new Map([
  ['ns', 1],
  ['us', 1e3],
  ['µs', 1e3],
  ['ms', 1e6],
  ['s', 1e9],
]);

export const BYTE_UNITS: ReadonlyMap<string, number> = new Map([
  ['B', 1],
  ['KB', 2 ** 10],
  ['MB', 2 ** 20],
  ['GB', 2 ** 30],
  ['TB', 2 ** 40],
]);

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
      return scaled(value, DURATION_UNITS, 2);
    case 'bytes':
      return scaled(value, BYTE_UNITS, 1);
    case 'throughput':
      return `${scaled(value, BYTE_UNITS, 1)}/s`;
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

/** A signed percentage, with more decimals the smaller it is. */
export function formatChange(percent: number): string {
  const size = Math.abs(percent);
  const digits = size < 0.1 ? Number(size.toPrecision(2)) : Number(size.toFixed(size < 10 ? 2 : 1));
  return `${percent > 0 ? '+' : percent < 0 ? '-' : ''}${digits}%`;
}

function scaled(value: number, units: ReadonlyMap<string, number>, decimals: number): string {
  let name = '';
  let size = 1;
  units.forEach((unitSize, unitName) => {
    if (unitSize > 1 && Math.abs(value) < unitSize) return;
    name = unitName;
    size = unitSize;
  });
  return `${size === 1 ? plain(value) : (value / size).toFixed(decimals)} ${name}`;
}

function plain(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(Math.abs(value) < 10_000 ? 2 : 0)));
}
