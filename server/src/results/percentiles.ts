import { splitPercentile } from '../policy/catalogue';
import { percentileOf } from './metric-value';
import type { Distribution } from './model';

const WHOLE_SAMPLES = 1000;

const TABLE_PERCENTILES = [
  ...Array.from({ length: 101 }, (_, whole) => whole),
  ...[0.1, 2.5, 97.5, 99.1, 99.2, 99.3, 99.4, 99.5, 99.6, 99.7, 99.8, 99.9, 99.95, 99.99, 99.999],
];

/** Percentiles interpolate linearly, as k6 and BenchmarkDotNet do. */
export function distributionOf(sorted: ArrayLike<number>): Distribution {
  if (sorted.length <= WHOLE_SAMPLES) return { rule: 'linear', sorted: Array.from(sorted) };
  return tableOf(sorted.length, (rank) => sorted[rank] ?? Number.NaN);
}

/** The same in no more room than a table takes, for what is stored many times over. */
export function condensed(distribution: Distribution): Distribution {
  if (distribution.rule !== 'linear' || distribution.sorted.length <= TABLE_PERCENTILES.length) return distribution;
  return tableOf(distribution.sorted.length, (rank) => distribution.sorted[rank] ?? Number.NaN);
}

/** `valueAt` gives the sample with a zero-based rank. */
export function tableOf(count: number, valueAt: (rank: number) => number): Distribution {
  const values = TABLE_PERCENTILES.map((percentile) => {
    const position = (percentile / 100) * (count - 1);
    const below = valueAt(Math.floor(position));
    return [String(percentile), below + (valueAt(Math.ceil(position)) - below) * (position % 1)];
  });
  return { rule: 'table', values: Object.fromEntries(values) };
}

/** The stated values that are named like `p95`, in rising order. */
export function percentilesAmong(stated: readonly (readonly [string, unknown])[]): Record<string, unknown> {
  const percentiles = stated.filter(([name]) => splitPercentile(name)?.prefix === '');
  return Object.fromEntries(percentiles.sort(([a], [b]) => Number(a.slice(1)) - Number(b.slice(1))));
}

/** The percentiles worth listing. One past `alwaysUpTo` is listed only when a sample lies beyond it. */
export function ladderOf(distribution: Distribution, count: number, alwaysUpTo: number): Record<string, number> {
  const ladder: Record<string, number> = {};
  for (const percentile of [50, 75, 90, 95, 99, 99.9]) {
    const value = percentileOf(distribution, percentile);
    const isSupported = percentile <= alwaysUpTo || count >= Math.round(100 / (100 - percentile));
    if (value !== undefined && isSupported) ladder[`p${percentile}`] = value;
  }
  return ladder;
}
