import quantile from '@stdlib/stats-base-dists-t-quantile';
import { amountOf, countOf } from '../input/json';

/** The 95% Student-t interval of a mean, for tools that give none. One sample says nothing about spread. */
export function studentBounds(mean: unknown, deviation: unknown, samples: unknown): [number, number] | undefined {
  const [centre, spread, count] = [amountOf(mean), amountOf(deviation), countOf(samples)];
  if (centre === undefined || spread === undefined || count === undefined || count < 2) return undefined;
  const margin = (quantile(0.975, count - 1) * spread) / Math.sqrt(count);
  return [centre - margin, centre + margin];
}
