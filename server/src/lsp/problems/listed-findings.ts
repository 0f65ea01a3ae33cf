import { type Finding, findingsOf } from '../../judge/findings';
import type { Judgement } from '../../judge/model';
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
  const all = [
    ...sure(judgement).map((finding) => ({ finding, unanswered: false })),
    ...unanswered.map((finding) => ({ finding, unanswered: true })),
  ];
  const size = ({ finding }: Listed) =>
    finding.kind === 'budget' ? Number.MAX_VALUE : Math.abs(finding.row.change ?? 0);
  all.sort((a, b) => Number(b.finding.blocking) - Number(a.finding.blocking) || size(b) - size(a));
  return { listed: all.slice(0, limit), more: Math.max(0, all.length - limit) };
}

/** A rule that the policy no longer has is an answer. One that it has, and that could not be applied, is none. */
function isUnanswered(preview: Judgement, then: Finding): boolean {
  if (then.kind === 'budget') {
    const { resource, entity, pattern } = then.check;
    const checked = checksOf(preview, resource, entity?.key).some((now) => isSameCheck(now, then.check));
    return !checked && preview.problems.some(({ key }) => key === pattern);
  }
  const { paired } = then.section;
  if (!preview.policy?.sections.some(({ spec, judged }) => spec.id === paired.id && judged.value)) return false;
  const now = rowOf(preview, paired, then.row.pair);
  return now ? now.row.outcome === 'inconclusive' : !preview.sections.some((section) => section.paired === paired);
}
