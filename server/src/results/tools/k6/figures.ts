import { amountOf, countOf } from '../../input/json';
import type { Measured } from '../../reading';
import { amountsOf, MILLISECOND } from '../amounts';
import { ladderOf, percentilesAmong } from '../percentiles';
import type { K6Metric, Trend } from './metric';

/** Finds a metric of the whole run, or of one selector. */
export type Lookup = (name: string) => K6Metric | undefined;

/** k6 shows a trend without samples as all zeros, and lets an upper limit on it pass. */
export function isEmpty({ stats, distribution }: Trend): boolean {
  const times = Object.entries(stats).filter(([name]) => name !== 'thresholds' && name !== 'count');
  return !distribution && times.every(([, value]) => value === 0);
}

export function timingOf({ name }: K6Metric, { stats, distribution, error }: Trend, requests?: number): Measured {
  const count = countOf(stats.count) ?? requests;
  const percentiles = Object.entries(stats).map(
    ([stat, value]) => [stat.replace(/^p\((.*)\)$/, (_, digits) => `p${Number(digits)}`), value] as const,
  );
  const { metrics, unreadable } = amountsOf(
    { avg: stats.avg, max: stats.max, p50: stats.med, ...percentilesAmong(percentiles) },
    MILLISECOND,
  );
  const ladder = distribution && ladderOf(distribution, count ?? 0, 99);
  return {
    count,
    metrics: { ...metrics, ...ladder },
    unreadable,
    rounding:
      error && ladder
        ? Object.fromEntries(Object.entries(ladder).map(([metric, value]) => [metric, value * error]))
        : undefined,
    distributions: distribution && { '': distribution },
    origin: { kind: 'k6', metric: name },
  };
}

export function flowOf(find: Lookup): Measured | undefined {
  const [requests, failed, checks, dropped] = ['http_reqs', 'http_req_failed', 'checks', 'dropped_iterations'].map(
    find,
  );
  const errorPercent = percentOf(failed, 'hits');
  const perSecond = requests?.counter?.perSecond;
  // k6 writes this counter only once it has dropped something, so a run that counts iterations and lacks it dropped none.
  const noneDropped = find('iterations') ? 0 : undefined;
  const amounts = amountsOf({
    requests_per_sec:
      perSecond === undefined || errorPercent === undefined
        ? undefined
        : (amountOf(perSecond) ?? Number.NaN) * (1 - errorPercent / 100),
    error_percent: errorPercent,
    failed_check_percent: percentOf(checks, 'misses'),
    dropped_iterations: dropped ? (dropped.counter?.count ?? null) : noneDropped,
  });
  const source = failed ?? checks ?? dropped ?? find('iterations');
  if (!source || (Object.keys(amounts.metrics).length === 0 && !amounts.unreadable)) return undefined;
  const count = countOf(requests?.counter?.count) ?? countOf(failed?.rate?.total);
  return { count, ...amounts, origin: { kind: 'k6', metric: source.name } };
}

/** Nothing where there were no samples, and NaN where the numbers make no sense. */
function percentOf(metric: K6Metric | undefined, side: 'hits' | 'misses'): number | undefined {
  if (!metric || metric.rate?.total === 0) return undefined;
  const [hits = Number.NaN, total = Number.NaN] = [countOf(metric.rate?.hits), countOf(metric.rate?.total)];
  // Multiplying first keeps 7 in 100 at exactly 7, which a limit of 7 must allow.
  return hits <= total ? (100 * (side === 'hits' ? hits : total - hits)) / total : Number.NaN;
}
