import { InputError } from '../common/input-error';
import { dialectOf } from '../policy/catalogue';
import { selfTestJson, selfTestText } from '../render/self-test';
import { selfTest } from '../tuning/self-test';
import { readAppliedPolicy } from '../workspace/applied-policy';
import { policyPath } from '../workspace/policy-file';
import { findRoot } from '../workspace/root';
import type { TuningOptions } from './measuring-commands';
import { loadOneRun } from './one-run';
import { print, printJson } from './output';

export async function runSelfTest(path: string | undefined, options: TuningOptions): Promise<void> {
  const root = findRoot(process.cwd());
  const { run, benchmark } = await loadOneRun(root, path, options.benchmark);
  const applied = readAppliedPolicy(root, benchmark, run, options.policy);
  if (!applied) {
    const dialect = dialectOf(run.tool);
    throw new InputError(
      `No ${dialect} was found at hotpath/${dialect}.toml in ${root}, so there is nothing to test; pass --policy.`,
    );
  }
  const servesOneBenchmark = applied.path === policyPath(root, dialectOf(run.tool), benchmark);
  const result = selfTest(run, applied.policy, { servesOneBenchmark });
  process.exitCode = result.passed ? 0 : 1;
  if (options.format === 'json') printJson(selfTestJson(result, applied.label));
  else print(selfTestText(result, applied.label));
}
