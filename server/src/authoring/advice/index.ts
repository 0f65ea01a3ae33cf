import type { Judgement } from '../../judge/model';
import type { Policy } from '../../policy/model';
import { parsePolicy } from '../../policy/parse';
import { byteBudgetOnCounts, missingPercentile } from './metrics';
import { coveredPattern, unmatchedPattern, unreachableOverride } from './patterns';
import type { Advice, AdviceRule } from './rule';
import {
  checkCannotFail,
  failCheckUnused,
  threadsWithoutNames,
  thresholdAbove100,
  uncomparedResource,
} from './sections';

export type { Advice };

export const ADVICE_RULES: readonly AdviceRule[] = [
  checkCannotFail,
  failCheckUnused,
  unmatchedPattern,
  coveredPattern,
  unreachableOverride,
  uncomparedResource,
  missingPercentile,
  byteBudgetOnCounts,
  threadsWithoutNames,
  thresholdAbove100,
];

/** What is valid in a policy but unlikely to be meant, given every benchmark that it judges. In the text's order. */
export function adviceFor(
  policy: Policy,
  judgements: readonly Judgement[] = [],
  disabled: readonly string[] = [],
): Advice[] {
  const results = judgements.map(({ comparison }) => comparison);
  const parsed = () => parsePolicy(policy.text, { dialect: policy.dialect });
  return ADVICE_RULES.filter(({ code }) => !disabled.includes(code))
    .flatMap(({ code, check }) =>
      check(policy, results).map(({ message, span, fixes }) => ({
        code,
        message,
        span,
        fixes: () => fixes?.(parsed()).filter(({ edits }) => edits.length > 0) ?? [],
      })),
    )
    .sort((first, second) => first.span.start - second.span.start);
}
