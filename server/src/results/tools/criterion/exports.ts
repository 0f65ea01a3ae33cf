import { InputError } from '../../../common/input-error';
import { at, membersOf } from '../../input/json';
import type { Reading } from '../../reading';
import { criterionCase } from './case';

export function readCritcmp(json: unknown): Reading {
  const cases = membersOf(at(json, 'benchmarks')).map(([key, item]) => ({
    ...criterionCase(at(item, 'criterion_benchmark_v1'), at(item, 'criterion_estimates_v1')),
    key,
  }));
  return { tool: 'criterion', format: 'critcmp', cases };
}

export function readLoneEstimates(json: unknown): Reading {
  if ((at(json, 'std_dev') ?? at(json, 'StdDev')) === undefined) {
    throw new InputError("it holds Criterion's relative changes, not times, so name the `criterion` folder instead");
  }
  return {
    tool: 'criterion',
    format: 'criterion-estimates',
    cases: [criterionCase(undefined, json)],
    notes: ['An `estimates.json` does not name its benchmark. Read the `criterion` folder to get names and samples.'],
  };
}
