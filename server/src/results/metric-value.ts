import { type MetricSpec, splitPercentile, type Unit } from '../policy/catalogue';
import type { Distribution, Entry, Round, Table } from './model';

/** The entry's value for a policy metric, or nothing when it was not measured. */
export function metricValue(entry: Round, metric: string): number | undefined {
  const listed = entry.metrics[metric];
  if (listed !== undefined || !entry.distributions) return listed;
  const split = splitPercentile(metric);
  const distribution = split && entry.distributions[split.prefix];
  return distribution && percentileOf(distribution, split.percentile);
}

export function percentileOf(distribution: Distribution, percentile: number): number | undefined {
  if (distribution.rule === 'table') return distribution.values[String(percentile)];
  const { sorted } = distribution;
  if (distribution.rule === 'nearest-rank') {
    // The allowance keeps 99.9% of 1000 at rank 999 although the product is a hair above it.
    return sorted[Math.max(0, Math.ceil((percentile * sorted.length) / 100 - 1e-9) - 1)];
  }
  const position = (percentile / 100) * (sorted.length - 1);
  const below = sorted[Math.floor(position)];
  const above = sorted[Math.ceil(position)];
  return below === undefined || above === undefined ? undefined : below + (above - below) * (position % 1);
}

/** The unit that a metric has in these results, which may differ from the catalogue's. */
export function unitIn(metric: MetricSpec, table: Table | undefined, entry?: Entry): Unit {
  if (metric.unitFromEntry) return entry?.unit ?? metric.unit;
  return metric.unit === 'bytes' && table?.mode === 'alloc-count' ? 'count' : metric.unit;
}
