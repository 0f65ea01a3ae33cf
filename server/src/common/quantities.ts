// How amounts are written. The flame graph has too many frames to be sent as text, so the panel shares this.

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

export function formatDuration(nanoseconds: number): string {
  return scaled(nanoseconds, DURATION_UNITS, 2);
}

export function formatBytes(bytes: number): string {
  return scaled(bytes, BYTE_UNITS, 1);
}

/** A cost in the unit of a profile. */
export function formatCost(cost: number, unit: string): string {
  if (unit === 'nanoseconds') return formatDuration(cost);
  return unit === 'bytes' ? formatBytes(cost) : `${Math.round(cost).toLocaleString('en')} ${unit}`;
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

export function plain(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(Math.abs(value) < 10_000 ? 2 : 0)));
}
