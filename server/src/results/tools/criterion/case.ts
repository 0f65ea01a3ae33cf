import { amountOf, at, listOf, textOf } from '../../input/json';
import type { Case } from '../../reading';
import { type Identity, timedCase } from '../timing';

/** A case from the contents of `benchmark.json`, `estimates.json` and, where it was kept, `sample.json`. */
export function criterionCase(benchmark: unknown, estimates: unknown, sample?: unknown): Case {
  // The keys were capitalised, and the sample was a pair of lists, before 0.3.3.
  const mean = at(estimates, 'mean') ?? at(estimates, 'Mean');
  const median = at(estimates, 'median') ?? at(estimates, 'Median');
  const stated = {
    scale: 1,
    mean: at(mean, 'point_estimate'),
    bounds: [at(mean, 'confidence_interval', 'lower_bound'), at(mean, 'confidence_interval', 'upper_bound')] as const,
    samples:
      sample === undefined
        ? undefined
        : perIteration(at(sample, 'times') ?? at(sample, 1), at(sample, 'iters') ?? at(sample, 0)),
    more: { p50: at(median, 'point_estimate') },
  };
  const [group, name, value] = ['group_id', 'function_id', 'value_str'].map((field) => textOf(at(benchmark, field)));
  return timedCase(stated, identityOf(group, name, value));
}

export function identityOf(group?: string, name?: string, value?: string): Identity {
  return { origin: group ? { kind: 'criterion', group, function: name, value } : undefined, parameters: value };
}

/** Criterion times batches, each with its own number of iterations. */
export function perIteration(totals: unknown, iterations: unknown): number[] {
  return listOf(totals).map(
    (total, index) => (amountOf(total) ?? Number.NaN) / (amountOf(at(iterations, index)) ?? Number.NaN),
  );
}
