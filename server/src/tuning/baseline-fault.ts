import { judge } from '../judge/judge';
import type { Policy } from '../policy/model';
import type { Run } from '../results/model';
import { pairRuns } from '../results/pair';

/** A failed case would be missing from the baseline, and a broken harness would be the measure of every later run. */
export function baselineFault(run: Run, policy: Policy | undefined): string | undefined {
  const sanity = policy && { ...policy, sections: [], budgets: policy.budgets.filter((rule) => rule.sanity) };
  if (run.tables.every(({ entries }) => entries.length === 0))
    return run.problems[0]?.message ?? 'It measured nothing.';
  return judge(pairRuns(run, []), policy?.dialect === 'gate' ? sanity : policy).problems[0]?.message;
}
