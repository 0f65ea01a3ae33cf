import { mean, sampleStandardDeviation } from 'simple-statistics';
import { intervalOf } from '../statistics/estimates';
import { allAmountsOf, amountsOf, SECOND } from './amounts';
import { amountOf, countOf, numberOf } from './input/json';
import type { Interval } from './model';
import { distributionOf, ladderOf } from './percentiles';
import type { Case, Measured } from './reading';

/** A benchmark's statistics, as its file states them. */
interface StatedTiming {
  /** Nanoseconds in the file's unit. */
  readonly scale: number;
  readonly mean: unknown;
  readonly count?: unknown;
  readonly bounds?: readonly [low: unknown, high: unknown];
  readonly samples?: unknown;
  /** The tool's own `min`, `max` and percentiles, which take the place of those from the samples. */
  readonly more?: Readonly<Record<string, unknown>>;
}

export type Identity = Pick<Measured, 'origin' | 'parameters' | 'outliersRemoved' | 'boundsOptional' | 'rounding'>;

/** The `benchmarks.timing` part of a case, or its failure. */
export function timedCase(stated: StatedTiming, identity: Identity): Pick<Case, 'sections' | 'failure'> {
  const avg = amountOf(stated.mean, stated.scale);
  if (avg === undefined) return { sections: {}, failure: 'has no mean time that is a plain number' };
  const statedCount = countOf(stated.count);
  if (!statedCount && stated.count !== undefined) return { sections: {}, failure: 'has no readable number of samples' };

  // A trimmed list of samples gives no percentiles, but the tool's own statistics still stand.
  const samples = allAmountsOf(stated.samples, stated.scale);
  const count = statedCount ?? samples?.length;
  const sorted = samples?.length === count ? samples?.sort((a, b) => a - b) : undefined;
  const distribution = sorted && distributionOf(sorted);
  const ladder = distribution && ladderOf(distribution, sorted.length, 95);
  const sampled = amountsOf({ min: sorted?.[0], max: sorted?.at(-1), ...ladder });
  const { metrics, unreadable = [] } = amountsOf(stated.more ?? {}, stated.scale);
  for (const name of unreadable) delete sampled.metrics[name];
  if (!sorted && stated.samples !== undefined)
    unreadable.push(...['p90', 'p95', 'p99'].filter((name) => !(name in metrics)));
  const timing: Measured = {
    ...identity,
    count,
    metrics: { avg, ...sampled.metrics, ...metrics, ...amountsOf({ ops_per_sec: SECOND / avg }).metrics },
    unreadable: unreadable.length > 0 ? [...new Set(unreadable)] : undefined,
    bounds: boundsOf(avg, stated),
    distributions: distribution && { '': distribution },
  };
  return { sections: { 'benchmarks.timing': timing } };
}

/** The same from repeated times in nanoseconds, for a tool that may give only one. */
export function sampledCase(times: readonly unknown[], identity: Identity): Pick<Case, 'sections' | 'failure'> {
  const samples = allAmountsOf(times);
  const avg = samples && mean(samples);
  const spread =
    samples && samples.length > 1
      ? { samples, bounds: studentBounds(avg, sampleStandardDeviation(samples), samples.length) }
      : {};
  return timedCase({ scale: 1, mean: avg, count: times.length, ...spread }, { ...identity, boundsOptional: true });
}

function boundsOf(avg: number, { bounds, scale }: StatedTiming): Record<string, Interval> | undefined {
  const lowest = numberOf(bounds?.[0]);
  const high = amountOf(bounds?.[1], scale);
  if (lowest === undefined || high === undefined) return undefined;
  // Few samples can put the lower bound below zero, where no time can be. The rate then has no upper bound.
  const low = Math.max(0, lowest * scale);
  const hair = avg * 1e-9;
  if (low > avg + hair || high < avg - hair) return undefined;
  return Number.isFinite(SECOND / low)
    ? { avg: [low, high], ops_per_sec: [SECOND / high, SECOND / low] }
    : { avg: [low, high] };
}

/** The 95% Student-t interval of a mean, for tools that give none. One sample says nothing about spread. */
export function studentBounds(mean: unknown, deviation: unknown, samples: unknown): [number, number] | undefined {
  const [centre, spread, count] = [amountOf(mean), amountOf(deviation), countOf(samples)];
  if (centre === undefined || spread === undefined || count === undefined || count < 2) return undefined;
  return intervalOf({ value: centre, standardError: spread / Math.sqrt(count), freedom: count - 1 }, 0.025);
}
