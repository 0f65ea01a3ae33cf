import type { Judgement } from '../judge/model';
import { obstacleTo } from '../judge/obstacle';
import { dialectOf, findSection } from '../policy/catalogue';

const NOT_RECORDED = 'the recorded comparison does not hold this section';

/** Why a section is not among those that were compared, as the end of a sentence. */
export function whyNotCompared({ comparison, policy, status }: Judgement, id: string): string {
  const paired = comparison.sections.find((section) => section.id === id);
  if (status === 'unreadable') return 'a report could not be read';
  if (status === 'no_baseline' && (paired || comparison.recorded)) return 'there is no baseline';
  if (!policy) return `no valid ${dialectOf(comparison.head.tool)} applies`;
  const spec = findSection(id);
  if (!spec || !policy.sections.some((rules) => rules.spec === spec)) return `the ${policy.dialect} has no \`[${id}]\``;
  if (!paired && comparison.recorded) return NOT_RECORDED;
  return obstacleTo(spec, comparison) ?? NOT_RECORDED;
}
