import { judge } from '../../judge/judge';
import { pairRuns } from '../../judge/pair';
import type { Policy } from '../../policy/model';
import type { Run } from '../../results/model';
import { counted } from '../../wording';
import { tryBudget } from './budgets';
import { trySection } from './sections';
import { blind, type Trial } from './trial';

export type { Trial };

export interface SelfTest {
  /** There is no blind spot. */
  readonly passed: boolean;
  /** Regressions in the run against itself. Any at all is a blind spot. */
  readonly regressions: number;
  readonly trials: readonly Trial[];
  readonly notes: readonly string[];
}

/** Puts faults into a real run, and asks the real judge whether it sees them. */
export function selfTest(run: Run, policy: Policy): SelfTest {
  const unchanged = judge(pairRuns(run, [run]), policy);
  const { regressions } = unchanged.verdict;
  const judged = policy.sections.filter((rules) => rules.judged.value);
  const applicable = judged.filter(({ spec }) => spec.tools.includes(run.tool));
  const trials = [
    ...applicable.flatMap((rules) => trySection(run, policy, rules)),
    ...policy.budgets.flatMap((rule) => tryBudget(run, policy, rule)),
  ];
  if (trials.length === 0) {
    trials.push(blind(`the ${policy.dialect}`, `it has no judged section and no budget for results of ${run.tool}`));
  }
  if (regressions > 0)
    trials.unshift(blind('the run against itself', `it shows ${counted(regressions, 'regression')}`));

  const foreign = judged.filter((rules) => !applicable.includes(rules)).map(({ spec }) => spec.id);
  const notes = [
    ...(foreign.length > 0 ? [`Not tried, because ${run.tool} does not measure them: ${foreign.join(', ')}.`] : []),
    ...(trials.some(({ caught, failsCheck }) => caught && !failsCheck) ? [whyNotFailing(policy)] : []),
    ...unchanged.problems.map(({ message }) => `The run has a problem as it is: ${message}`),
  ];
  return { passed: trials.every(({ caught }) => caught), regressions, trials, notes };
}

function whyNotFailing({ prCheck }: Policy): string {
  return prCheck.value === 'off' || prCheck.value === 'report'
    ? `No finding can fail the check, because \`pr_check\` is \`"${prCheck.value}"\`.`
    : 'A finding fails the check only where its section or budget has `fail_check = true`.';
}
