import type { Case, Measured } from '../reading';

/** The case for a whole load test. Refused connections and error pages are quick, so they must not pass for speed. */
export function wholeLoadTest(
  timing: Measured | undefined,
  flow: Measured | undefined,
): { whole: Case; notes: string[] } {
  const errors = flow?.metrics.error_percent;
  if (errors === 100) {
    const failure = 'got no good response, so check that the server was up';
    return { whole: { sections: { 'load.flow': flow }, failure }, notes: [] };
  }
  const share = errors && Number(errors.toPrecision(3));
  const notes = share
    ? [`${share}% of the requests failed, and quick failures can make the latencies look better than they are.`]
    : [];
  return { whole: { sections: { 'load.timing': timing, 'load.flow': flow } }, notes };
}

export const NO_REQUESTS: Case = { sections: {}, failure: 'completed no request, so check that the server was up' };
