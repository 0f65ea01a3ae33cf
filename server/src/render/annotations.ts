import { isMachinePath } from '../common/machine-path';
import { type Finding, findingsOf } from '../judge/findings';
import type { Span } from '../policy/model';
import { describeFinding } from './describe';
import { escapeControls } from './escape';
import { explainRow } from './explain';
import { type FilePlace, policyPlace, type Report, thresholdSpan } from './report';
import { checkText, verdictText } from './summary';

const ANNOTATION_RULES = {
  regression: 'An entry got worse by at least the threshold.',
  budget: 'A budget is broken.',
  inconclusive: 'A change reached the threshold, but the evidence does not settle it.',
  problem: 'The results cannot be trusted.',
  incomplete: 'A judged section was not compared.',
  'not-judged': 'Nothing was judged.',
} as const;

/** One thing that a code host should show, on the entry's source or else on the policy. */
interface Annotation {
  readonly rule: keyof typeof ANNOTATION_RULES;
  readonly level: 'error' | 'warning' | 'note';
  readonly message: string;
  /** Stays the same from run to run. */
  readonly identity: string;
  readonly place: FilePlace;
}

function annotationsOf(report: Report): Annotation[] {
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
    ...judgement.warnings.map(({ message }) => general('incomplete', 'warning', message)),
    ...(judgement.state !== 'not_judged'
      ? []
      : [general('not-judged', 'error', `Nothing was judged. ${checkText(judgement)}`, 'not-judged')]),
  ];
}

function identityOf(finding: Finding): string {
  if (finding.kind !== 'budget') return `${finding.section.rules.spec.id} ${finding.row.pair.key}`;
  const { resource, pattern, section, metric, bound, entity } = finding.check;
  return [section?.id ?? resource, pattern, metric ?? 'count', bound, entity?.key].join(' ');
}

/** Workflow commands that GitHub Actions turns into annotations, then the verdict for the log. */
export function renderGithub(report: Report): string {
  const lines = annotationsOf(report).map(({ rule, level, message, place }) => {
    const properties = {
      file: place.file,
      line: place.line || undefined,
      col: place.column,
      title: `${report.benchmark}: ${rule}`,
    };
    const written = Object.entries(properties).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${property(String(value))}`,
    );
    return `::${level === 'note' ? 'notice' : level} ${written.join(',')}::${data(message)}`;
  });
  return `${[...lines, `${verdictText(report.judgement)}. ${checkText(report.judgement)}`].join('\n')}\n`;
}

function data(text: string): string {
  return escapeControls(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function property(text: string): string {
  return data(text).replace(/[:,]/g, encodeURIComponent);
}

/** A SARIF 2.1.0 log with one run. */
export function renderSarif(report: Report, version: string): object {
  const results = annotationsOf(report).map(({ rule, level, message, identity, place }) => ({
    ruleId: rule,
    level,
    // `[a](b)` would be a link and `{0}` a placeholder. Other brackets are common in names, and viewers show them as they are.
    message: { text: message.replaceAll('](', '\\](').replace(/\{\d+\}/g, '{$&}') },
    locations: [{ physicalLocation: physicalLocation(place) }],
    partialFingerprints: { 'hotpathLens/v1': `${report.benchmark} ${identity}` },
  }));
  const rules = Object.entries(ANNOTATION_RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Hotpath Lens', version, rules } },
        automationDetails: { id: `hotpath-lens/${report.benchmark}/` },
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
}

function physicalLocation({ file, line, column }: FilePlace): object {
  const path = file.toWellFormed().split(/[\\/]/).map(encodeURIComponent).join('/');
  const uri = isMachinePath(file) ? `file:///${path.replace(/^\//, '')}` : path;
  return {
    artifactLocation: { uri },
    region: line > 0 ? { startLine: line, startColumn: column || undefined } : undefined,
  };
}
