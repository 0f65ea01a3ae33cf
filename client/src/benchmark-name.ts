import { BENCHMARK_NAME_RULE, isBenchmarkName } from '../../server/src/common/benchmark-name';
import { capitalised } from '../../server/src/common/wording';

/** For an input box. */
export function benchmarkNameError(name: string): string | undefined {
  return isBenchmarkName(name) ? undefined : `${capitalised(BENCHMARK_NAME_RULE)}.`;
}
