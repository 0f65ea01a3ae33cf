import { InputError } from '../../common/input-error';
import { note } from '../../common/notice';
import { DURATION_UNITS } from '../../policy/units';
import type { Content } from '../../results/input/content';
import { amountOf, at, type JsonObject, listOf, membersOf, textOf } from '../../results/input/json';
import { CUT_OFF, eachRecord } from '../../results/input/records';
import type { Case, Reading } from '../../results/reading';
import { type Identity, timedCase } from '../../results/timing';

export function readCritcmp(json: unknown): Reading {
  const cases = membersOf(at(json, 'benchmarks')).map(([key, item]) => ({
    ...criterionCase(at(item, 'criterion_benchmark_v1'), at(item, 'criterion_estimates_v1')),
    key,
  }));
  return { format: 'critcmp', cases };
}

export function readLoneEstimates(json: unknown): Reading {
  if ((at(json, 'std_dev') ?? at(json, 'StdDev')) === undefined) {
    throw new InputError("it holds Criterion's relative changes, not times, so name the `criterion` folder instead");
  }
  return {
    format: 'criterion-estimates',
    cases: [criterionCase(undefined, json)],
    notices: [
      note(
        'unnamed-case',
        'An `estimates.json` does not name its benchmark. Read the `criterion` folder to get names and samples.',
      ),
    ],
  };
}

/** The output of `cargo criterion --message-format=json`. What the benchmarks themselves print is passed over. */
export async function readCriterionMessages(content: Content): Promise<Reading> {
  const cases: Case[] = [];
  const take = (message: JsonObject) => {
    if (message.reason !== 'benchmark-complete') return true;
    const key = textOf(message.id);
    if (key) cases.push(readCase(key, message));
    return key !== undefined;
  };
  const { fault, isCutOff } = await eachRecord(content, take, { skipsText: true });
  const faults = [...(fault ? [fault] : []), ...(isCutOff ? [CUT_OFF] : [])];
  return { format: 'cargo-criterion', cases, faults };
}

function readCase(key: string, message: JsonObject): Case {
  const scale = DURATION_UNITS.get(textOf(message.unit) ?? '');
  if (!scale) return { key, sections: {}, failure: 'is not measured in a unit of time' };
  const [group, ...rest] = key.split('/');
  const stated = {
    scale,
    mean: at(message.mean, 'estimate'),
    bounds: [at(message.mean, 'lower_bound'), at(message.mean, 'upper_bound')] as const,
    samples:
      message.measured_values === undefined
        ? undefined
        : perIteration(message.measured_values, message.iteration_count),
    more: { p50: at(message.median, 'estimate') },
  };
  return { key, ...timedCase(stated, identityOf(group, rest[0], rest.slice(1).join('/') || undefined)) };
}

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
function perIteration(totals: unknown, iterations: unknown): number[] {
  return listOf(totals).map(
    (total, index) => (amountOf(total) ?? Number.NaN) / (amountOf(at(iterations, index)) ?? Number.NaN),
  );
}
