import { matches } from '../../policy/pattern';
import type { Finding } from '../findings';
import { checksOf, isSameCheck, rowOf } from '../lookup';
import type { Judgement } from '../model';

/**
 * A rule or section that could not be applied is no answer. Nor is one that the policy does not mention, unless the
 * policy that judged in CI is known, which makes its absence a choice.
 */
export function isUnanswered(preview: Judgement, then: Finding): boolean {
  const { policy, comparison } = preview;
  const wasRemoved = comparison.recorded?.policy !== undefined;
  if (then.kind === 'budget') {
    const { resource, entity, pattern } = then.check;
    const mentioned = policy?.budgets.some(
      (rule) => rule.resource.spec.name === resource && rule.match.value === pattern,
    );
    const checked = checksOf(preview, resource, entity?.key).some((now) => isSameCheck(now, then.check));
    return mentioned ? !checked && preview.problems.some(({ key }) => key === pattern) : !wasRemoved;
  }
  const { paired, rules } = then.section;
  const section = policy?.sections.find(({ spec }) => spec.id === paired.id);
  if (!section) {
    const ignore = policy?.resources.find(({ spec }) => spec.name === rules.spec.resource)?.ignore ?? [];
    return !wasRemoved && !ignore.some(({ value }) => matches(value, then.row.pair.key));
  }
  if (!section.judged.value) return false;
  const now = rowOf(preview, paired, then.row.pair);
  return now ? now.row.outcome === 'inconclusive' : !preview.sections.some((each) => each.paired === paired);
}
