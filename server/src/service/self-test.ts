import { FlagError } from '../common/input-error';
import { dialectOf } from '../policy/catalogue';
import { type SelfTest, selfTest } from '../tuning/self-test';
import { policyPath } from '../workspace/policy-file';
import { policyFor } from './policies';
import { type Request, selectRun } from './select';

/** Tries the policy that applies to one run, to show that it can fail. */
export async function testPolicy(
  root: string,
  request: Pick<Request, 'head' | 'benchmark' | 'policy'>,
): Promise<{ result: SelfTest; policyLabel: string }> {
  const { run, benchmark } = await selectRun(root, request);
  const dialect = dialectOf(run.tool);
  const applied = policyFor({ root, benchmark, head: run, explicit: request.policy });
  if (!applied) {
    throw new FlagError(
      `No ${dialect} was found at hotpath/${dialect}.toml in ${root}, so there is nothing to test`,
      '; pass --policy',
    );
  }
  const servesOneBenchmark = applied.path === policyPath(root, dialect, benchmark);
  return { result: selfTest(run, applied.policy, { servesOneBenchmark }), policyLabel: applied.label };
}
