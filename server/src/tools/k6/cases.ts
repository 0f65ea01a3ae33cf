import { type Notice, note } from '../../common/notice';
import { someOf } from '../../common/wording';
import { amountsOf, MILLISECOND } from '../../results/amounts';
import { amountOf, countOf } from '../../results/input/json';
import { ladderOf, percentilesAmong } from '../../results/percentiles';
import { type Case, type Measured, NO_REQUESTS, type Reading, wholeLoadTest } from '../../results/reading';
import { isIncidental, type K6Metric, splitSelector, type Trend } from './metric';

const DURATION = 'http_req_duration';

/** A sub-metric of one of these is known by its selector alone. */
const REQUEST_METRICS = new Set([DURATION, 'http_req_failed', 'http_reqs', 'checks', 'dropped_iterations']);

export function k6Cases(metrics: readonly K6Metric[]): Pick<Reading, 'cases' | 'notices'> {
  const byName = new Map(metrics.map((metric) => [metric.name, metric]));
  const lookup =
    (selector?: string): Lookup =>
    (name) =>
      byName.get(selector === undefined ? name : `${name}{${selector}}`);
  const { whole, notices } = wholeRun(lookup());
  // With no good response, every part would only repeat the failure.
  if (whole?.failure) return { cases: [whole], notices: thresholdNotes(metrics) };

  const ofRequests = metrics.map(({ name }) => splitSelector(name)).filter(({ parent }) => REQUEST_METRICS.has(parent));
  const selectors = [...new Set(ofRequests.flatMap(({ selector }) => selector ?? []))];
  const trends = otherTrends(metrics, byName.has(DURATION));
  const timed = trends.filter(({ isTime }) => isTime !== false);
  const cases = [
    whole,
    ...selectors.sort().map((selector) => partOfRun(selector, lookup(selector))),
    ...timed.map((metric) => trendCase(metric.name, metric)),
  ];
  return {
    cases: cases.filter((item) => item !== undefined),
    notices: [
      ...notices,
      ...thresholdNotes(metrics),
      ...noteOn(
        metrics.filter(({ rate }) => rate?.total === 0),
        'no-samples',
        'No samples, so not measured',
      ),
      ...noteOn(
        trends.filter(({ isTime }) => isTime === false),
        'not-a-time',
        'Left out, because `new Trend(name, true)` did not mark them as times',
      ),
      ...noteOn(
        timed.filter(({ isTime }) => isTime === undefined),
        'assumed-unit',
        'Read as milliseconds, although this export does not say which trends are times',
      ),
    ],
  };
}

function wholeRun(find: Lookup): { whole?: Case; notices: Notice[] } {
  const duration = find(DURATION);
  const flow = flowOf(find);
  // A gRPC or browser test makes no HTTP requests.
  if (!duration && !find('http_reqs')) return flow ? wholeLoadTest(undefined, flow) : { notices: [] };
  if (!duration?.trend) return { whole: { sections: {}, failure: `has no readable \`${DURATION}\`` }, notices: [] };
  if (isEmpty(duration.trend) && flow?.metrics.error_percent !== 100) return { whole: NO_REQUESTS, notices: [] };
  const { whole, notices } = wholeLoadTest(timingOf(duration, duration.trend, requestsIn(find)), flow);
  if (!find('http_req_failed'))
    notices.push(
      note('errors-not-measured', 'There is no `http_req_failed`, so good responses cannot be told from bad ones.'),
    );
  if (!duration.trend.distribution && !('p(99)' in duration.trend.stats)) {
    notices.push(
      note(
        'metric-lacking',
        'The summary has no p99. Add `p(99)` to `summaryTrendStats`, or save the points with `--out json`.',
      ),
    );
  }
  return { whole, notices };
}

function partOfRun(selector: string, find: Lookup): Case | undefined {
  const duration = find(DURATION);
  const timed = duration && trendCase(selector, duration, requestsIn(find));
  const flow = timed?.failure ? undefined : flowOf(find);
  return flow ? { key: selector, sections: { ...timed?.sections, 'load.flow': flow } } : timed;
}

function trendCase(key: string, metric: K6Metric, count?: number): Case {
  if (!metric.trend || isEmpty(metric.trend)) {
    return {
      key,
      sections: {},
      failure: 'has no samples, so check that the script reaches it and spells its tags alike',
    };
  }
  return { key, sections: { 'load.timing': timingOf(metric, metric.trend, count) } };
}

function requestsIn(find: Lookup): number | undefined {
  return countOf(find('http_reqs')?.counter?.count);
}

function otherTrends(metrics: readonly K6Metric[], hasRequests: boolean): K6Metric[] {
  const trends = metrics.filter(({ name, trend }) => trend && splitSelector(name).parent !== DURATION);
  const wanted = trends.filter(({ name, thresholds }) => !isIncidental(name) || thresholds.length > 0);
  const chosen = hasRequests || wanted.length > 0 ? wanted : trends.filter(({ name }) => name === 'iteration_duration');
  return chosen
    .map((metric) => (isIncidental(splitSelector(metric.name).parent) ? { ...metric, isTime: true } : metric))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function thresholdNotes(metrics: readonly K6Metric[]): Notice[] {
  return metrics.flatMap(({ name, thresholds }) =>
    thresholds
      .filter(({ crossed }) => crossed)
      .map(({ expression }) =>
        note('own-threshold', `k6's own threshold \`${expression}\` on \`${name}\` was crossed.`),
      ),
  );
}

function noteOn(metrics: readonly K6Metric[], code: string, remark: string): Notice[] {
  return metrics.length > 0 ? [note(code, `${remark}: ${someOf(metrics.map(({ name }) => name))}.`)] : [];
}

/** Finds a metric of the whole run, or of one selector. */
type Lookup = (name: string) => K6Metric | undefined;

/** k6 shows a trend without samples as all zeros, and lets an upper limit on it pass. */
function isEmpty({ stats, distribution }: Trend): boolean {
  const times = Object.entries(stats).filter(([name]) => name !== 'thresholds' && name !== 'count');
  return !distribution && times.every(([, value]) => value === 0);
}

function timingOf({ name }: K6Metric, { stats, distribution, error }: Trend, requests?: number): Measured {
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

function flowOf(find: Lookup): Measured | undefined {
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
