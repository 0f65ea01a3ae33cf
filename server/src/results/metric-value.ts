import { type MetricSpec, SECTIONS, splitPercentile, type Unit } from '../policy/catalogue';
import type { Distribution, Entry, Round, Table } from './model';

/** A tail percentile is the bad tail: `goodput_p99` is what 99% of the runs reached, and `goodput_p1` is as low. */
const WORSE_WHEN_LOW = new Set(
  SECTIONS.flatMap(({ metrics }) => metrics)
    .filter(({ name, worse }) => worse === 'down' && name.endsWith('P'))
    .map(({ name }) => name.slice(0, -1)),
);

/** The entry's value for a policy metric, or nothing when it was not measured. */
export function metricValue(entry: Round, metric: string): number | undefined {
  const listed = entry.metrics[metric];
  if (listed !== undefined || !entry.distributions) return listed;
  const split = splitPercentile(metric);
  const distribution = split && entry.distributions[split.prefix];
  if (distribution?.rule === 'nearest-rank' && split && split.percentile > 50 && WORSE_WHEN_LOW.has(split.prefix))
    return percentileOf({ ...distribution, sorted: distribution.sorted.toReversed() }, split.percentile);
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
