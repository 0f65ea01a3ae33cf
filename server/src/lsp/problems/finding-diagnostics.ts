import type { Diagnostic } from 'vscode-languageserver';
import { counted } from '../../common/wording';
import type { Finding } from '../../judge/findings';
import type { Span } from '../../policy/model';
import { describeFinding } from '../../render/describe';
import { explainRow } from '../../render/explain';
import { DiagnosticSeverity } from '../library';
import type { Benchmark, Session, Whereabouts } from '../session';
import { Landing, type Spot, spanOfProblem } from './landing';
import { type Listed, listedFindings } from './listed-findings';
import { SOURCE } from './policy-diagnostics';
import type { Inferred } from './publisher';

const { Error: ERROR, Warning: WARNING, Information: INFORMATION } = DiagnosticSeverity;

/** One benchmark's part of Problems. Only what is listed is located and worded, however much was measured. */
export async function findingDiagnostics(session: Session, benchmark: Benchmark, named: boolean): Promise<Inferred[]> {
  if (benchmark.history === 'elsewhere') return [];
  const { judgement, policy, notices } = benchmark;
  const limit = session.settings['problems.limit'];
  const landing = new Landing(benchmark);
  const put = (
    { range, ...spot }: Spot,
    severity: DiagnosticSeverity,
    code: string,
    text: string,
    more?: Partial<Diagnostic>,
  ): Inferred => {
    const message = named ? `[${benchmark.name}] ${text}` : text;
    return { ...spot, diagnostic: { range, severity, code, message, source: SOURCE, ...more } };
  };

  const { listed, more } = listedFindings(benchmark, limit);
  const subjects = listed.flatMap(({ finding }) => finding.subject ?? []);
  const located = await session.locateAll(benchmark, subjects);
  const whereabouts = new Map(subjects.map((subject, at) => [subject, located[at]]));
  const findings = listed.map((each): Inferred => {
    const { finding } = each;
    const where = finding.subject && whereabouts.get(finding.subject);
    const decided = deciding(finding);
    const rule = each.unanswered ? undefined : landing.inPolicy(decided.span);
    const relatedInformation = rule && [
      { location: { uri: session.uriOf(rule.path), range: rule.range }, message: decided.text },
    ];
    const spot = where?.place ? { path: where.place.path, range: where.place.range } : landing.at(decided.span);
    const message = [describeFinding(finding), ...caveats(benchmark, each, where)].join(' ');
    const code = finding.kind === 'budget' ? 'broken-budget' : 'regression';
    return {
      ...put(spot, finding.failsCheck ? ERROR : WARNING, code, message, { relatedInformation }),
      benchmark,
      finding,
    };
  });

  // Errors in a policy are for what hotpath refuses. A gate fails closed, so there a problem is one.
  const severity = benchmark.dialect === 'gate' ? ERROR : WARNING;
  const problems = judgement.problems.slice(0, limit).map((problem) => {
    const span = judgement.policy && spanOfProblem(judgement.policy, problem);
    return put(landing.at(span), severity, 'problem', problem.message);
  });
  const unlisted = [
    ...(more > 0 ? [counted(more, 'more finding')] : []),
    ...(judgement.problems.length > limit ? [counted(judgement.problems.length - limit, 'more problem')] : []),
  ];
  const limitText = `Not listed here: ${unlisted.join(' and ')}. The setting hotpathLens.problems.limit is ${limit}.`;
  return [
    ...findings,
    ...problems,
    ...(unlisted.length > 0 ? [put(landing.at(undefined), INFORMATION, 'not-listed', limitText)] : []),
    ...(judgement.status === 'unreadable' && judgement.problems.length === 0
      ? [put(landing.onResults(), WARNING, 'unreadable', judgement.incomplete[0] ?? '')]
      : []),
    ...(policy?.state === 'invalid' ? [put(landing.onResults(), WARNING, 'not-judged', notices[0] ?? '')] : []),
  ];
}

/** The line that decided a finding. Where a built-in value did, that is the table that could set it. */
function deciding(finding: Finding): { span?: Span; text: string } {
  if (finding.kind === 'budget') {
    const { span, rule, implied } = finding.check;
    const text = implied
      ? 'Decided by the built-in minimum: what a budget matches must run.'
      : 'Decided by this limit.';
    return { span: span ?? rule?.match.span, text };
  }
  const { span, setting = 'this section' } = explainRow(finding.section, finding.row);
  return { span: span ?? finding.section.rules.span, text: `Decided by ${setting}.` };
}

function caveats({ history, policy, judgement }: Benchmark, { unanswered }: Listed, where?: Whereabouts): string[] {
  return [
    unanswered && 'It is shown as recorded in CI, because this policy and the comparison cannot settle it.',
    !judgement.policy && 'No policy applies here, so it is shown as the comparison recorded it.',
    judgement.policy && !policy?.path && 'It was judged by the policy embedded in the head report.',
    where?.place?.changed && 'The code has changed since it was measured.',
    where && !where.place && where.code !== 'no-source' && `Not located: ${where.reason}`,
    history === 'unknown' && 'It was measured on a commit that git does not know here.',
  ].filter((sentence) => typeof sentence === 'string');
}
