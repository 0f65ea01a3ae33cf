import { InputError } from '../../common/input-error';
import { amountsOf, SECOND } from '../../results/amounts';
import { amountOf, at, countOf, isObject, membersOf } from '../../results/input/json';
import { percentilesAmong } from '../../results/percentiles';
import type { Reading } from '../../results/reading';
import { NO_REQUESTS, wholeLoadTest } from '../../results/reading';

/** Requests still open when a timed run ends. They did not fail. */
const DEADLINE = 'aborted due to deadline';

export function readOha(json: unknown): Reading {
  const responses = total(json, 'statusCodeDistribution', () => true);
  const good = total(json, 'statusCodeDistribution', (status) => /^[123]\d\d$/.test(status));
  const attempts = responses + total(json, 'errorDistribution', (error) => error !== DEADLINE);
  if (attempts === 0) return { format: 'oha', cases: [NO_REQUESTS] };

  const summary = (name: string) => at(json, 'summary', name);
  const percentiles = percentilesAmong(membersOf(at(json, 'latencyPercentiles')));
  const timing = amountsOf({ avg: summary('average'), max: summary('slowest'), ...percentiles }, SECOND);
  // oha's own rate counts failed attempts, so a server that is down would score best.
  const flow = amountsOf({
    requests_per_sec: good / (amountOf(summary('total')) ?? Number.NaN),
    error_percent: (100 * (attempts - good)) / attempts,
  });
  const { whole, notices } = wholeLoadTest({ count: responses, ...timing }, { count: responses, ...flow });
  return { format: 'oha', cases: [whole], notices };
}

function total(json: unknown, field: string, counts: (name: string) => boolean): number {
  const table = at(json, field);
  const numbers = membersOf(table)
    .filter(([name]) => counts(name))
    .map(([, count]) => countOf(count));
  if (!isObject(table) || !numbers.every((count) => count !== undefined)) {
    throw new InputError(`its \`${field}\` cannot be read, so failed requests cannot be told from good ones`);
  }
  return numbers.reduce((sum, count) => sum + count, 0);
}
