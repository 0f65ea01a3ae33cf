import { type Finding, findingsOf } from '../judge/findings';
import type { Judgement } from '../judge/model';
import { isUnanswered } from '../judge/recorded/repeat';
import type { Benchmark } from './model';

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
