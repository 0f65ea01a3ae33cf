import { groupBy } from '../common/group-by';
import { isMachinePath } from '../common/machine-path';
import { messagesOf } from '../common/notice';
import { findWarning, type WarningKind } from '../common/warnings';
import { capitalised } from '../common/wording';
import { type Finding, findingsOf, gravestFirst, subjectOfNotice } from '../judge/findings';
import type { Span } from '../policy/model';
import type { Target } from '../source/target';
import { type Causes, suspectText } from './causes';
import { describeFinding } from './describe';
import { escapeControls, sentenceMarkdown } from './escape';
import { explainRow } from './explain';
import { type FilePlace, policyPlace, type Report, thresholdSpan } from './report';
import { checkText, verdictText } from './summary';

interface Rule extends WarningKind {
  readonly title: string;
}

const RULES = {
  regression: {
    title: 'Performance regression',
    meaning: 'An entry got worse by at least the threshold.',
    remedy: 'Undo the slowdown. If it is intended, ignore the entry or raise `min_percent_change` in the policy.',
  },
  budget: {
    title: 'Broken budget',
    meaning: 'An entry is beyond a limit that the policy sets for it.',
    remedy: 'Bring the entry back within its limit, or change the limit in the policy.',
  },
  inconclusive: {
    title: 'Inconclusive change',
    meaning: 'A change may have reached the threshold, but the results can neither confirm that nor rule it out.',
    remedy: 'Measure again with more samples or rounds.',
  },
  cause: {
    title: 'Suspected cause',
    meaning: 'Profiles of both sides point to this line as a cause of the regression.',
    remedy: 'Make the line cheaper or undo its change, and measure again.',
  },
  problem: {
    title: 'Invalid results',
    meaning: 'The results cannot be trusted, so the run does not pass.',
    remedy: 'Fix what the message names, and measure again.',
  },
  'not-judged': {
    title: 'Not judged',
    meaning: 'There is no policy, or nothing in it applies to these results.',
    remedy: 'Write one with `hotpath-lens init`, and measure a baseline.',
  },
} as const satisfies Record<string, Rule>;

// GitHub shows this many annotations of each level from one step, and drops the rest in silence.
const MOST_ANNOTATIONS = 10;

/** One thing that a code host should show, on the entry's source or else on the policy. */
interface Annotation {
  /** A key of `RULES`, or a warning's code. */
  readonly rule: string;
  readonly level: 'error' | 'warning' | 'note';
  readonly message: string;
  /** Stays the same from run to run. */
  readonly identity: string;
  readonly place: FilePlace;
}

/** Where some may be dropped, the gravest of each level come first. */
function annotationsOf(report: Report): Annotation[] {
  const { judgement } = report;
  const placed = (subject?: Target, span?: Span) =>
    (subject && report.placeOf?.(subject)) ??
    policyPlace(report, span) ?? { file: report.files.at(-1) ?? '.', line: 1 };
  const problems = judgement.problems.map(
    ({ message }): Annotation => ({ rule: 'problem', level: 'error', message, identity: message, place: placed() }),
  );
  const notJudged: Annotation = {
    rule: 'not-judged',
    level: 'error',
    message: `Nothing was judged. ${checkText(judgement)}`,
    identity: 'not-judged',
    place: placed(),
  };
  const warnings = judgement.warnings.map(
    (notice): Annotation => ({
      rule: notice.code,
      level: 'warning',
      message: notice.message,
      identity: `${notice.code} ${notice.subject ?? notice.message}`,
      place: placed(subjectOfNotice(judgement, notice)),
    }),
  );
  const causes = report.causes ? causeAnnotations(report.causes, placed()) : [];
  const found = findingsOf(judgement);
  const allFit = problems.length + warnings.length + causes.length + found.length < MOST_ANNOTATIONS;
  const findings = (allFit ? found : gravestFirst(found)).map(
    (finding): Annotation => ({
      rule: finding.kind,
      level: finding.kind === 'inconclusive' ? 'note' : finding.failsCheck ? 'error' : 'warning',
      message:
        finding.kind === 'inconclusive'
          ? `${describeFinding(finding)} ${explainRow(finding.section, finding.row).text}`
          : describeFinding(finding),
      identity: identityOf(finding),
      place: placed(finding.subject, finding.kind === 'budget' ? finding.check.span : thresholdSpan(finding.row)),
    }),
  );
  return [...(judgement.state === 'not_judged' ? [notJudged] : []), ...problems, ...warnings, ...causes, ...findings];
}

/** A suspect goes on its line. With none, the notes say why, on the policy. */
function causeAnnotations(causes: Causes, elsewhere: FilePlace): Annotation[] {
  const { suspects, notes } = causes.explanation;
  const said = messagesOf(notes).join(' ');
  if (suspects.length === 0)
    return [{ rule: 'cause', level: 'note', message: said, identity: 'cause', place: elsewhere }];
  return suspects.map((suspect, index) => ({
    rule: 'cause',
    level: index === 0 ? 'warning' : 'note',
    message: `${suspectText(suspect, causes)} ${index === 0 ? said : ''}`.trim(),
    identity: `cause ${suspect.file} ${suspect.function} ${suspect.text.trim()}`,
    place: {
      file: causes.labelOf(suspect.file),
      line: suspect.line,
      column: suspect.text.search(/\S|$/) + 1,
      endColumn: suspect.text.length + 1,
    },
  }));
}

function identityOf(finding: Finding): string {
  if (finding.kind !== 'budget') return `${finding.section.rules.spec.id} ${finding.row.pair.key}`;
  const { resource, pattern, section, metric, bound, entity } = finding.check;
  return [section?.id ?? resource, pattern, metric ?? 'count', bound, entity?.key].join(' ');
}

/** Workflow commands that GitHub Actions turns into annotations, then the verdict for the log. */
export function renderGithub(...reports: readonly Report[]): string {
  const annotations = reports.flatMap((report) => annotationsOf(report).map((each) => ({ ...each, report })));
  const levels = [...groupBy(annotations, ({ level }) => level)];
  const lines = levels.flatMap(([level, all]) => {
    const command = level === 'note' ? 'notice' : level;
    const others = all.length - MOST_ANNOTATIONS;
    const leftOut = `GitHub shows only ${MOST_ANNOTATIONS} ${command}s, so ${others} more ${others === 1 ? 'is' : 'are'} left out. The text and SARIF formats list them.`;
    const shown = all.slice(0, MOST_ANNOTATIONS).map(({ rule, message, place, report }, index) => {
      const properties = {
        file: place.file,
        line: place.line || undefined,
        col: place.column,
        title: `${report.benchmark}: ${rule}`,
      };
      const written = Object.entries(properties).flatMap(([name, value]) =>
        value === undefined ? [] : `${name}=${property(String(value))}`,
      );
      // Whoever reads the annotations may never open the log.
      const isLastShown = others > 0 && index === MOST_ANNOTATIONS - 1;
      return `::${command} ${written.join(',')}::${data(isLastShown ? `${message}\n\n${leftOut}` : message)}`;
    });
    return others > 0 ? [...shown, leftOut] : shown;
  });
  const verdicts = reports.map(({ benchmark, judgement }) => {
    const whose = reports.length > 1 ? `${benchmark}: ` : '';
    return `${whose}${verdictText(judgement)}. ${checkText(judgement)}`;
  });
  return `${[...lines, ...verdicts].join('\n')}\n`;
}

function data(text: string): string {
  return escapeControls(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function property(text: string): string {
  return data(text).replace(/[:,]/g, encodeURIComponent);
}

/** A SARIF 2.1.0 log with one run. */
export function renderSarif(report: Report, version: string) {
  const { judgement } = report;
  const results = annotationsOf(report).map(({ rule, level, message, identity, place }) => ({
    ruleId: rule,
    level,
    // `[a](b)` would be a link and `{0}` a placeholder. Other brackets are common in names, and viewers show them as they are.
    message: { text: message.replaceAll('](', '\\](').replace(/\{\d+\}/g, '{$&}') },
    locations: [{ physicalLocation: physicalLocation(place) }],
    partialFingerprints: { 'hotpathLens/v1': `${report.benchmark} ${identity}` },
  }));
  const warned = judgement.warnings.map(({ code }) => [code, warningRule(code)] as const);
  const rules = [...new Map<string, Rule>([...Object.entries(RULES), ...warned])].map(([id, rule]) => ({
    id,
    shortDescription: { text: rule.title },
    fullDescription: { text: rule.meaning },
    help: { text: rule.remedy, markdown: sentenceMarkdown(rule.remedy) },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Hotpath Lens', version, rules } },
        automationDetails: { id: `hotpath-lens/${report.benchmark}/` },
        columnKind: 'utf16CodeUnits',
        results,
        properties: { state: judgement.state, headline: verdictText(judgement) },
      },
    ],
  };
}

function warningRule(code: string): Rule {
  const title = capitalised(code.replaceAll('-', ' '));
  return { title, meaning: 'There is a reason to doubt a pass.', remedy: 'See the message.', ...findWarning(code) };
}

/** GitHub asks for all four ends of a region. */
function physicalLocation({ file, line, column, endColumn }: FilePlace): object {
  const path = file.toWellFormed().split(/[\\/]/).map(encodeURIComponent).join('/');
  const uri = isMachinePath(file) ? `file:///${path.replace(/^\//, '')}` : path;
  const [startLine, startColumn] = [line || 1, column || 1];
  return {
    artifactLocation: { uri },
    region: { startLine, startColumn, endLine: startLine, endColumn: endColumn ?? startColumn + 1 },
  };
}
