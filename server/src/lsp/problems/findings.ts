import { statSync } from 'node:fs';
import type { Diagnostic, Range } from 'vscode-languageserver/node';
import { DiagnosticSeverity } from 'vscode-languageserver/node';
import { messagesOf, type Notice } from '../../common/notice';
import { counted } from '../../common/wording';
import type { Finding } from '../../judge/findings';
import type { Policy, Span } from '../../policy/model';
import { describeFinding } from '../../render/describe';
import { explainRow } from '../../render/explain';
import { type Listed, listedFindings } from '../../service/findings';
import type { LocateResult } from '../../service/locator';
import type { Benchmark } from '../../service/model';
import { FILE_START, Positions } from '../positions';
import type { Session } from '../session';
import { type Inferred, SOURCE } from './publisher';

const { Error: ERROR, Warning: WARNING, Information: INFORMATION } = DiagnosticSeverity;

/** One benchmark's part of Problems. Only what is listed is located and worded, however much was measured. */
export async function findingDiagnostics(session: Session, benchmark: Benchmark, named: boolean): Promise<Inferred[]> {
  if (benchmark.commitState === 'elsewhere') return [];
  const { judgement, policy, notices } = benchmark;
  const limit = session.settings['problems.limit'];
  const fallback = new FallbackLocation(benchmark);
  const put = (
    { range, ...anchor }: Anchor,
    severity: DiagnosticSeverity,
    code: string,
    text: string,
    more?: Partial<Diagnostic>,
  ): Inferred => {
    const message = named ? `[${benchmark.name}] ${text}` : text;
    return { ...anchor, diagnostic: { range, severity, code, message, source: SOURCE, ...more } };
  };

  const { listed, more } = listedFindings(benchmark, limit);
  const subjects = listed.flatMap(({ finding }) => finding.subject ?? []);
  const located = await benchmark.source.locateAll(subjects);
  const places = new Map(subjects.map((subject, at) => [subject, located[at]]));
  const findings = listed.map((each): Inferred => {
    const { finding } = each;
    const where = finding.subject && places.get(finding.subject);
    const decided = deciding(finding);
    const rule = each.unanswered ? undefined : fallback.inPolicy(decided.span);
    const relatedInformation = rule && [
      { location: { uri: session.uriOf(rule.path), range: rule.range }, message: decided.text },
    ];
    const anchor = where?.place ? { path: where.place.path, range: where.place.range } : fallback.at(decided.span);
    const message = [describeFinding(finding), ...caveats(benchmark, each, where)].join(' ');
    const code = finding.kind === 'budget' ? 'broken-budget' : 'regression';
    return {
      ...put(anchor, finding.failsCheck ? ERROR : WARNING, code, message, { relatedInformation }),
      benchmark,
      finding,
    };
  });

  // Errors in a policy are for what hotpath refuses. A gate fails closed, so there a problem is one.
  const severity = benchmark.dialect === 'gate' ? ERROR : WARNING;
  const problems = judgement.problems.slice(0, limit).map((problem) => {
    const span = judgement.policy && spanOfProblem(judgement.policy, problem);
    return put(fallback.at(span), severity, 'problem', problem.message);
  });
  const unlisted = [
    ...(more > 0 ? [counted(more, 'more finding')] : []),
    ...(judgement.problems.length > limit ? [counted(judgement.problems.length - limit, 'more problem')] : []),
  ];
  const limitText = `Not listed here: ${unlisted.join(' and ')}. The setting hotpathLens.problems.limit is ${limit}.`;
  return [
    ...findings,
    ...problems,
    ...(unlisted.length > 0 ? [put(fallback.at(undefined), INFORMATION, 'not-listed', limitText)] : []),
    ...(judgement.status === 'unreadable' && judgement.problems.length === 0
      ? [put(fallback.onResults(), WARNING, 'unreadable', judgement.incomplete[0] ?? '')]
      : []),
    ...(policy?.state === 'invalid'
      ? [put(fallback.onResults(), WARNING, 'not-judged', messagesOf(notices, 'problem').join(' '))]
      : []),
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

function caveats(
  { commitState, policy, judgement }: Benchmark,
  { unanswered }: Listed,
  where?: LocateResult,
): string[] {
  return [
    unanswered && 'It is shown as recorded in CI, because this policy and the comparison cannot settle it.',
    !judgement.policy && 'No policy applies here, so it is shown as the comparison recorded it.',
    judgement.policy && !policy?.path && 'It was judged by the policy embedded in the head report.',
    where?.place?.changed && 'The code has changed since it was measured.',
    where && !where.place && where.code !== 'no-source' && `Not located: ${where.reason}`,
    commitState === 'unknown' && 'It was measured on a commit that git does not know here.',
  ].filter((sentence) => typeof sentence === 'string');
}

interface Anchor {
  readonly path: string;
  readonly range: Range;
  readonly positions?: Positions;
}

/** Where something goes that has no place in source: on the policy's line, else on the results' file. */
class FallbackLocation {
  readonly #positions: Positions;
  readonly #rangeOf: (span: Span) => Range;

  constructor(private readonly benchmark: Benchmark) {
    const { parsed, policy } = benchmark.policy ?? {};
    this.#positions = new Positions(parsed?.text ?? '');
    this.#rangeOf = this.#positions.from(policy?.text ?? '');
  }

  /** Nothing when no file holds the policy. A span of several lines is cut to its first. */
  inPolicy(span: Span | undefined): Anchor | undefined {
    const { path } = this.benchmark.policy ?? {};
    const positions = this.#positions;
    if (!path) return undefined;
    const { start, end } = span ? this.#rangeOf(span) : positions.firstLine();
    return { path, positions, range: { start, end: end.line > start.line ? positions.lineEnd(start.line) : end } };
  }

  at(span: Span | undefined): Anchor {
    return this.inPolicy(span) ?? this.onResults();
  }

  /** An editor cannot open a problem on a folder. */
  onResults(): Anchor {
    const path = this.benchmark.paths.at(-1)?.path ?? this.benchmark.root;
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    return (isFolder ? this.inPolicy(undefined) : undefined) ?? { path, range: FILE_START };
  }
}

/** The line that a problem's subject names: a section, a budget, or else the first table of its resource. */
function spanOfProblem({ sections, budgets, resources }: Policy, { subject, resource }: Notice): Span | undefined {
  return (
    sections.find(({ spec }) => spec.id === subject)?.span ??
    budgets.find(({ match }) => match.value === subject)?.match.span ??
    sections.find(({ spec }) => spec.resource === resource)?.span ??
    resources.find(({ spec }) => spec.name === resource)?.span
  );
}
