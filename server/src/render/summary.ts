import { hasCode } from '../common/notice';
import type { State } from '../common/state';
import { capitalised, counted } from '../common/wording';
import type { Judgement } from '../judge/model';
import { dialectOf } from '../policy/catalogue';
import type { Verdict } from '../results/comparison';

/** The problems that leave nothing to judge. The headline names them. */
const CAUSES = {
  'unreadable-results': 'results cannot be read',
  'missing-head': 'head is missing',
  'invalid-benchmarks-file': 'hotpath/benchmarks.toml cannot be read',
  'invalid-policy': 'the policy has errors',
  'invalid-gate': 'the gate has errors',
} as const;

export function invalidText(code: keyof typeof CAUSES): string {
  return `Invalid: ${CAUSES[code]}`;
}

/** The headline: `No regressions`, `Passed with 2 warnings`, or `3 regressions in CI, 1 with this policy`. */
export function verdictText(judgement: Judgement): string {
  const { state, verdict, warnings, comparison, policy } = judgement;
  const codes = Object.keys(CAUSES) as (keyof typeof CAUSES)[];
  const cause = codes.find((code) => judgement.problems.some((each) => each.code === code));
  if (cause) return invalidText(cause);
  const some = (count: number, noun: string, plural?: string) => (count > 0 ? [counted(count, noun, plural)] : []);
  const problems = some(verdict.invalid, 'problem');
  const inconclusive = some(verdict.inconclusive, 'inconclusive', 'inconclusive');
  const warned = some(warnings.length, 'warning');
  const recorded = policy && comparison.recorded?.verdict;
  if (recorded && findingsText(recorded) !== findingsText(verdict)) {
    const onlyRegressions = recorded.budgetsBroken + verdict.budgetsBroken === 0 && recorded.judged && verdict.judged;
    const preview = `${findingsText(recorded)} in CI, ${onlyRegressions ? verdict.regressions : findingsText(verdict)} with this policy`;
    const lead = state === 'invalid' ? 'invalid: ' : '';
    return capitalised([lead + preview, ...problems, ...inconclusive, ...warned].join(', '));
  }
  const parts: Record<State, string[]> = {
    invalid: [
      'invalid',
      ...problems,
      ...(verdict.regressed ? [findingsText(verdict)] : []),
      ...inconclusive,
      ...warned,
    ],
    regressed: [findingsText(verdict), ...inconclusive, ...warned],
    not_judged: ['not judged', ...warned],
    passed_with_warnings: [`passed with ${warned}`, ...inconclusive],
    passed: ['no regressions', ...inconclusive],
  };
  return capitalised(parts[state].join(', '));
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
  if (hasCode(comparison.notices, 'one-benchmark')) return 'One benchmark does not decide the check.';
  if (!policy) {
    if (verdict.invalid > 0 && comparison.sections.length === 0) return 'Nothing could be judged.';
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
  if (verdict.invalid > 0) return 'Whether the check would pass is not known until the problems are fixed.';
  return `The check would be neutral: ${verdict.regressed ? 'no finding has `fail_check`' : 'nothing was judged'}.`;
}

/** Whether hotpath would comment on the pull request. Nothing for a gate, which hotpath never sees. */
export function commentText({ policy, comments }: Judgement): string | undefined {
  if (policy?.dialect !== 'policy') return undefined;
  return comments ? 'A comment would be posted.' : 'No new comment would be posted.';
}
