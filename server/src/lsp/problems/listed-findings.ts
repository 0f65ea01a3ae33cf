import { type Finding, findingsOf } from '../../judge/findings';
import type { Judgement } from '../../judge/model';
import { matches } from '../../policy/pattern';
import type { Benchmark } from '../session';
import { checksOf, isSameCheck, rowOf } from '../standing';

export interface Listed {
  readonly finding: Finding;
  /** It was recorded in CI, and the preview can neither confirm it nor rule it out. */
  readonly unanswered: boolean;
}

/** The findings that belong in Problems, worst first, and how many more there are than the limit lets in. */
export function listedFindings({ judgement, recorded }: Benchmark, limit: number): { listed: Listed[]; more: number } {
  const sure = (of: Judgement) => findingsOf(of).filter(({ kind }) => kind !== 'inconclusive');
  const unanswered =
    recorded && recorded !== judgement ? sure(recorded).filter((then) => isUnanswered(judgement, then)) : [];
  const findings = sure(judgement);
  const listed = [
    ...worst(findings, limit).map((finding) => ({ finding, unanswered: false })),
    ...worst(unanswered, limit).map((finding) => ({ finding, unanswered: true })),
  ].slice(0, limit);
  return { listed, more: findings.length + unanswered.length - listed.length };
}

/** Sorting plain numbers to find the cut is many times quicker than sorting thousands of findings on each keystroke. */
function worst(findings: readonly Finding[], limit: number): Finding[] {
  const weights = new Float64Array(findings.length);
  findings.forEach((finding, at) => {
    weights[at] = weightOf(finding);
  });
  const cut = weights.sort().at(-limit) ?? 0;
  const contenders = findings.filter((finding) => weightOf(finding) >= cut);
  return contenders.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, limit);
}

/** Blocking findings outweigh the others. Within each, budgets come first, then the largest changes. */
function weightOf(finding: Finding): number {
  const size = finding.kind === 'budget' ? 1 : 1 - 1 / (1 + Math.abs(finding.row.change ?? 0));
  return (finding.blocking ? 2 : 0) + size;
}

/**
 * A rule or section that could not be applied is no answer. Nor is one that the policy does not mention, unless the
 * policy that judged in CI is known, which makes its absence a choice.
 */
function isUnanswered(preview: Judgement, then: Finding): boolean {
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
