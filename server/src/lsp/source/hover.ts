import { basename } from 'node:path';
import type { Hover, Position } from 'vscode-languageserver/node';
import { MarkupKind } from 'vscode-languageserver/node';
import { messagesOf } from '../../common/notice';
import { capitalised } from '../../common/wording';
import { isRegression } from '../../judge/findings';
import { decidingCells, describeCell, describeCheck, OUTCOME_NAMES } from '../../render/describe';
import { codeSpan, escapeMarkdown, sentenceMarkdown } from '../../render/escape';
import { explainRow, whyNotCompared } from '../../render/explain';
import type { EntryInSection } from '../../service/entries';
import type { Benchmark } from '../../service/model';
import type { OpenFile } from '../documents';
import { trendLines } from '../history';
import { contains } from '../positions';
import type { Session } from '../session';
import { costsText, type EntryInFile, entriesIn } from './entries';

const MOST_ENTRIES = 8;

/** Why each entry named under the cursor was or was not flagged. */
export async function sourceHover(session: Session, file: OpenFile, at: Position): Promise<Hover | null> {
  const isFlagged = ({ results }: EntryInFile) =>
    results.measurements.some(({ judged }) => isRegression(judged)) || results.checks.some(({ broken }) => broken);
  const entries = (await entriesIn(session, file))
    .filter(({ place }) => contains(place.range, at))
    .sort((a, b) => Number(isFlagged(b)) - Number(isFlagged(a)));
  if (!entries[0]) return null;
  const blocks = await Promise.all(entries.slice(0, MOST_ENTRIES).map((entry) => explain(session, entry)));
  if (entries.length > MOST_ENTRIES) blocks.push(`${entries.length - MOST_ENTRIES} more were measured here.`);
  return { range: entries[0].place.range, contents: { kind: MarkupKind.Markdown, value: blocks.join('\n\n---\n\n') } };
}

async function explain(session: Session, entry: EntryInFile): Promise<string> {
  const { benchmark, key, place, results } = entry;
  const weight = ({ judged }: EntryInSection) =>
    Number(isRegression(judged)) + Number(judged?.row.rules.judged.value ?? -1);
  const measurements = results.measurements.toSorted((a, b) => weight(b) - weight(a));
  const items = [
    ...measurements.map((measurement) => explainMeasurement(session, benchmark, measurement)),
    ...results.checks.map(
      (check) => sentenceMarkdown(describeCheck(check)) + link(session, benchmark, check.span?.line),
    ),
    ...results.brokenInCi.map((check) => `In CI: ${sentenceMarkdown(describeCheck(check))}`),
    ...(await trendLines(session, entry)),
  ];
  const caveats = [
    ...(benchmark.judgement.status === 'no_baseline' ? ['There is no baseline, so nothing was compared.'] : []),
    ...(place.changed ? ['The code has changed since it was measured.'] : []),
    ...messagesOf(benchmark.notices),
  ];
  const policy = benchmark.policy ? `, judged by ${escapeMarkdown(benchmark.policy.label)}` : '';
  return [
    `${codeSpan(key)} in benchmark **${escapeMarkdown(benchmark.name)}**${policy}`,
    items.map((item) => `- ${item}`).join('\n'),
    ...caveats.map(sentenceMarkdown),
  ].join('\n\n');
}

function explainMeasurement(session: Session, benchmark: Benchmark, measurement: EntryInSection): string {
  const { paired, judged, regressedInCi } = measurement;
  const inCi = regressedInCi
    ? ` It regressed in CI: ${decidingCells(regressedInCi.section, regressedInCi.row).map(describeCell).map(escapeMarkdown).join(', ')}.`
    : '';
  if (!judged) {
    const figures = costsText([measurement]);
    if (benchmark.judgement.status === 'no_baseline') return `**${paired.id}.** ${sentenceMarkdown(figures)}`;
    return `**${paired.id}: not compared.** ${sentenceMarkdown(`${figures && `${figures}. `}${whyUnjudged(benchmark, measurement)}`)}${inCi}`;
  }
  const { section, row } = judged;
  const { text, span } = explainRow(section, row);
  const cells = decidingCells(section, row).map(describeCell).join(', ');
  const why = sentenceMarkdown(`${cells && `${cells}. `}${text}`);
  return `**${paired.id}: ${OUTCOME_NAMES[row.outcome]}.** ${why}${link(session, benchmark, span?.line)}${inCi}`;
}

function whyUnjudged({ judgement }: Benchmark, { paired, pair }: EntryInSection): string {
  const section = judgement.sections.find((each) => each.paired === paired);
  if (section?.omittedFromBase.includes(pair.key)) return 'The baseline is truncated, and does not list it.';
  if (section?.omittedFromHead.includes(pair.key)) return 'Head is truncated, and does not list it.';
  return `${capitalised(whyNotCompared(judgement, paired.id))}.`;
}

/** Lines are those of the text that judged, so there is no link while a newer text is invalid. */
function link(session: Session, { policy }: Benchmark, line: number | undefined): string {
  if (!policy?.path || policy.state !== 'valid' || line === undefined) return '';
  return ` [${escapeMarkdown(basename(policy.path))}:${line}](<${session.uriOf(policy.path)}#L${line}>)`;
}
