import { someOf } from '../../../common/wording';
import { countOf } from '../../input/json';
import type { Case, Reading } from '../../reading';
import { NO_REQUESTS, wholeLoadTest } from '../load-test';
import { flowOf, isEmpty, type Lookup, timingOf } from './figures';
import { isIncidental, type K6Metric, splitSelector } from './metric';

const DURATION = 'http_req_duration';

/** A sub-metric of one of these is known by its selector alone. */
const REQUEST_METRICS = new Set([DURATION, 'http_req_failed', 'http_reqs', 'checks', 'dropped_iterations']);

export function k6Cases(metrics: readonly K6Metric[]): Pick<Reading, 'cases' | 'notes'> {
  const byName = new Map(metrics.map((metric) => [metric.name, metric]));
  const lookup =
    (selector?: string): Lookup =>
    (name) =>
      byName.get(selector === undefined ? name : `${name}{${selector}}`);
  const { whole, notes } = wholeRun(lookup());
  // With no good response, every part would only repeat the failure.
  if (whole?.failure) return { cases: [whole], notes: thresholdNotes(metrics) };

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
    notes: [
      ...notes,
      ...thresholdNotes(metrics),
      ...noteOn(
        metrics.filter(({ rate }) => rate?.total === 0),
        'No samples, so not measured',
      ),
      ...noteOn(
        trends.filter(({ isTime }) => isTime === false),
        'Left out, because `new Trend(name, true)` did not mark them as times',
      ),
      ...noteOn(
        timed.filter(({ isTime }) => isTime === undefined),
        'Read as milliseconds, although this export does not say which trends are times',
      ),
    ],
  };
}

function wholeRun(find: Lookup): { whole?: Case; notes: string[] } {
  const duration = find(DURATION);
  const flow = flowOf(find);
  // A gRPC or browser test makes no HTTP requests.
  if (!duration && !find('http_reqs')) return flow ? wholeLoadTest(undefined, flow) : { notes: [] };
  if (!duration?.trend) return { whole: { sections: {}, failure: `has no readable \`${DURATION}\`` }, notes: [] };
  if (isEmpty(duration.trend) && flow?.metrics.error_percent !== 100) return { whole: NO_REQUESTS, notes: [] };
  const { whole, notes } = wholeLoadTest(timingOf(duration, duration.trend, requestsIn(find)), flow);
  if (!find('http_req_failed'))
    notes.push('There is no `http_req_failed`, so good responses cannot be told from bad ones.');
  if (!duration.trend.distribution && !('p(99)' in duration.trend.stats)) {
    notes.push('The summary has no p99. Add `p(99)` to `summaryTrendStats`, or save the points with `--out json`.');
  }
  return { whole, notes };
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

function thresholdNotes(metrics: readonly K6Metric[]): string[] {
  return metrics.flatMap(({ name, thresholds }) =>
    thresholds
      .filter(({ crossed }) => crossed)
      .map(({ expression }) => `k6's own threshold \`${expression}\` on \`${name}\` was crossed.`),
  );
}

function noteOn(metrics: readonly K6Metric[], remark: string): string[] {
  return metrics.length > 0 ? [`${remark}: ${someOf(metrics.map(({ name }) => name))}.`] : [];
}
