import { capitalised, counted } from '../common/wording';
import type { Judgement } from '../judge/model';
import { dialectOf } from '../policy/catalogue';
import type { Verdict } from '../results/comparison';

/** From best to worst. */
export const SEVERITIES = ['passed', 'incomplete', 'unjudged', 'regressed', 'invalid', 'failed'] as const;
export type Severity = (typeof SEVERITIES)[number];

export function severityOf(judgement: Judgement): Severity {
  const { verdict, check, blocking } = judgement;
  if (check === 'failure' && blocking > 0) return 'failed';
  if (verdict.invalid > 0) return 'invalid';
  if (verdict.regressed) return 'regressed';
  if (!verdict.judged) return 'unjudged';
  return isIncomplete(judgement) || verdict.inconclusive > 0 ? 'incomplete' : 'passed';
}

/** `1 regression, 2 broken budgets`, `No regressions, incomplete`, or `3 regressions in CI, 1 with this policy`. */
export function verdictText(judgement: Judgement): string {
  const { verdict, comparison, policy } = judgement;
  const recorded = policy && comparison.recorded?.verdict;
  const doubts = [
    ...(verdict.invalid > 0 ? [counted(verdict.invalid, 'problem')] : []),
    ...(verdict.inconclusive > 0 ? [`${verdict.inconclusive} inconclusive`] : []),
    ...(isIncomplete(judgement) && verdict.judged ? ['incomplete'] : []),
  ];
  if (recorded && findingsText(recorded) !== findingsText(verdict)) {
    const onlyRegressions = recorded.budgetsBroken + verdict.budgetsBroken === 0 && recorded.judged && verdict.judged;
    const preview = onlyRegressions ? verdict.regressions : findingsText(verdict);
    return capitalised([`${findingsText(recorded)} in CI`, `${preview} with this policy`, ...doubts].join(', '));
  }
  // With a problem, "no regressions" would claim more than is known.
  const findings =
    verdict.invalid > 0 && !verdict.regressed ? (verdict.judged ? 'invalid' : 'not judged') : findingsText(verdict);
  return capitalised([findings, ...doubts].join(', '));
}

/** A budget's note always says that some limit went unchecked. */
function isIncomplete({ incomplete, budgets }: Judgement): boolean {
  return incomplete.length + budgets.notes.length > 0;
}

function findingsText({ judged, regressed, regressions, budgetsBroken }: Verdict): string {
  const parts = [
    ...(regressions > 0 ? [counted(regressions, 'regression')] : []),
    ...(budgetsBroken > 0 ? [counted(budgetsBroken, 'broken budget')] : []),
  ];
  return parts.join(', ') || (regressed ? 'regressed' : judged ? 'no regressions' : 'not judged');
}

/** Whether the pull request check would fail, and why, as a sentence. */
export function checkText({ policy, check, blocking, verdict, comparison }: Judgement): string {
  if (!policy) {
    return comparison.recorded
      ? 'No policy applies, so this is the verdict as recorded, and whether the check fails is not known.'
      : `No ${dialectOf(comparison.head.tool)} applies, so nothing was judged.`;
  }
  const prCheck = `\`pr_check\` is \`"${policy.prCheck.value}"\``;
  const blockers = `${counted(blocking, 'finding')} ${blocking === 1 ? 'has' : 'have'} \`fail_check\``;
  if (check === 'failure')
    return `The check would fail: ${blocking > 0 ? blockers : 'a gate fails when it has problems'}.`;
  if (check === 'success') return 'The check would pass.';
  if (policy.prCheck.value === 'off') return `There would be no check: ${prCheck}.`;
  if (check === 'none') return `There would be no check: nothing fails it, and ${prCheck}.`;
  if (blocking > 0) return `The check would be neutral: ${blockers}, but ${prCheck}.`;
  if (verdict.invalid > 0) return 'The check cannot be said to pass while there are problems.';
  return `The check would be neutral: ${verdict.regressed ? 'no finding has `fail_check`' : 'nothing was judged'}.`;
}

/** Whether hotpath would comment on the pull request. Nothing for a gate, which hotpath never sees. */
export function commentText({ policy, comments }: Judgement): string | undefined {
  if (policy?.dialect !== 'policy') return undefined;
  return comments ? 'A comment would be posted.' : 'No new comment would be posted.';
}

/** Every note of a judgement. A skipped section that is judged is told of under `incomplete` already. */
export function notesOf({ skipped, notes, budgets, incomplete }: Judgement): string[] {
  const untold = skipped.filter(
    (sentence) => !incomplete.some((told) => told.includes(sentence.replace(/^\S+: /, ''))),
  );
  return [...untold.map((sentence) => `Skipped ${sentence}`), ...notes, ...budgets.notes];
}

/** The sentences on sections that were not compared, but for those that a problem repeats. */
export function shortfallsOf({ incomplete, problems }: Judgement): string[] {
  return incomplete.filter((sentence) => !problems.some(({ message }) => message.includes(sentence)));
}
