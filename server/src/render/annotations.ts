import { type Finding, findingsOf } from '../judge/findings';
import type { Span } from '../policy/model';
import { describeFinding } from './describe';
import { explainRow } from './explain';
import { type FilePlace, policyPlace, type Report, thresholdSpan } from './report';
import { checkText, shortfallsOf } from './summary';

export const ANNOTATION_RULES = {
  regression: 'An entry got worse by at least the threshold.',
  budget: 'A budget is broken.',
  inconclusive: 'A change reached the threshold, but the evidence does not settle it.',
  problem: 'The results cannot be trusted.',
  incomplete: 'A judged section was not compared.',
  'not-judged': 'Nothing was judged.',
} as const;

/** One thing that a code host should show, on the entry's source or else on the policy. */
export interface Annotation {
  readonly rule: keyof typeof ANNOTATION_RULES;
  readonly level: 'error' | 'warning' | 'note';
  readonly message: string;
  /** Stays the same from run to run. */
  readonly identity: string;
  readonly place: FilePlace;
}

export function annotationsOf(report: Report): Annotation[] {
  const { judgement } = report;
  const inPolicy = (span?: Span) => policyPlace(report, span) ?? { file: report.files.at(-1) ?? '.', line: 1 };
  const general = (
    rule: Annotation['rule'],
    level: Annotation['level'],
    message: string,
    identity = message,
  ): Annotation => ({ rule, level, message, identity, place: inPolicy() });
  return [
    ...judgement.problems.map(({ message }) => general('problem', 'error', message)),
    ...findingsOf(judgement).map(
      (finding): Annotation => ({
        rule: finding.kind,
        level: finding.kind === 'inconclusive' ? 'note' : finding.failsCheck ? 'error' : 'warning',
        message:
          finding.kind === 'inconclusive'
            ? `${describeFinding(finding)} ${explainRow(finding.section, finding.row).text}`
            : describeFinding(finding),
        identity: identityOf(finding),
        place:
          (finding.subject && report.placeOf?.(finding.subject)) ??
          inPolicy(finding.kind === 'budget' ? finding.check.span : thresholdSpan(finding.section)),
      }),
    ),
    ...shortfallsOf(judgement).map((sentence) => general('incomplete', 'warning', sentence)),
    ...(judgement.verdict.judged
      ? []
      : [general('not-judged', 'error', `Nothing was judged. ${checkText(judgement)}`, 'not-judged')]),
  ];
}

function identityOf(finding: Finding): string {
  if (finding.kind !== 'budget') return `${finding.section.rules.spec.id} ${finding.row.pair.key}`;
  const { resource, pattern, section, metric, bound, entity } = finding.check;
  return [section?.id ?? resource, pattern, metric ?? 'count', bound, entity?.key].join(' ');
}
