import type { JudgedSection, Judgement } from '../../judge/model';
import type { Policy } from '../../policy/model';
import { describeCounts } from '../../render/describe';
import { whyNotCompared } from '../../render/uncompared';
import { isPartial } from '../../results/comparison';
import type { Effect, NamedJudgement } from '../model';

export function sectionEffects(policy: Policy, benchmarks: readonly NamedJudgement[]): Effect[] {
  return policy.sections.flatMap((rules) => {
    const { span, spec } = rules;
    if (!span) return [];
    // One gate can serve several tools, and a section need not answer for the others.
    const served = benchmarks.filter(({ judgement }) => spec.tools.includes(judgement.comparison.head.tool));
    if (benchmarks.length > 0 && served.length === 0) {
      return [{ kind: 'section', span, section: spec.id, text: 'does not apply to the loaded results' }];
    }
    return served.map(({ name, judgement }): Effect => {
      const section = judgement.sections.find((each) => each.rules.spec.id === spec.id);
      const effect = section ? tally(section, judgement) : `not compared: ${whyNotCompared(judgement, spec.id)}`;
      const text = benchmarks.length > 1 ? `${name}: ${effect}` : effect;
      return { kind: 'section', span, text, benchmark: name, section: spec.id };
    });
  });
}

function tally(section: JudgedSection, { comparison }: Judgement): string {
  const { counts, rules, metrics, omittedFromBase, omittedFromHead } = section;
  if (rules.resource.spec.byName && rules.resource.names.length === 0) return 'not compared: `names` lists nothing';
  if (metrics.length === 0) return 'not compared: the results hold none of its metrics';
  const parts = [describeCounts(counts)];
  const omitted = omittedFromBase.length + omittedFromHead.length;
  if (omitted > 0) parts.push(`${omitted} lost to truncation`);
  const caveats = [
    ...(rules.judged.value ? [] : ['not judged']),
    ...(isPartial(comparison) ? ['from findings only: the rest needs --full'] : []),
  ];
  return parts.join(', ') + (caveats.length > 0 ? ` (${caveats.join('; ')})` : '');
}
