// History in the editor: the panel's charts, the hover's trend, and the ways to "Find the commit".
import { type CodeAction, CodeActionKind } from 'vscode-languageserver/node';
import { firstFew } from '../common/wording';
import { commitAt, endsOfStep } from '../history/report';
import { isRegression } from '../judge/findings';
import { COMMANDS, type FindCommitArgument } from '../protocol/commands';
import { PANEL_METHODS } from '../protocol/panel';
import type { EntryHistory } from '../protocol/panel-detail';
import { escapeMarkdown } from '../render/escape';
import { sparkline, stepText, trendSummary } from '../render/history/words';
import { endsOf, seriesOfEntry } from '../service/entry-history';
import type { Benchmark } from '../service/model';
import type { Row } from './panel/rows';
import type { Session } from './session';
import type { EntryInFile } from './source/entries';

const MOST_CHARTS = 4;
const MOST_WARNINGS = 2;

export async function historyOfRow(session: Session, benchmark: Benchmark, row: Row): Promise<EntryHistory> {
  const redraw = () => void session.connection.sendNotification(PANEL_METHODS.changed);
  const { series, warnings } = await seriesOfRow(session, benchmark, row, redraw);
  const { chartOf } = await import('../render/history/chart-data');
  return {
    charts: series.slice(0, MOST_CHARTS).map(({ history, trend }) => chartOf(history, trend)),
    warnings: firstFew(warnings, MOST_WARNINGS),
    canFindCommit: row.kind === 'entry' && isRegression(row.judged) && endsOf(benchmark) !== undefined,
  };
}

/** The search for a row's regression or, given its commit, for one of the row's steps. */
export async function searchFor(session: Session, benchmark: Benchmark, row: Row, step?: string) {
  const { key } = entryOf(row);
  if (key === undefined) return undefined;
  if (step === undefined) return argumentFor(session, benchmark, key, endsOf(benchmark));
  const [ends] = (await seriesOfRow(session, benchmark, row)).series.flatMap(({ history, trend }) =>
    trend.steps.flatMap((each) =>
      commitAt(history, trend, each.index).id === step ? endsOfStep(history, trend, each) : [],
    ),
  );
  return argumentFor(session, benchmark, key, ends, false);
}

/** A line of the hover for each section that has a history, and for what is missing from it. */
export async function trendLines(session: Session, { benchmark, key, results }: EntryInFile): Promise<string[]> {
  const { series, warnings } = await seriesOfEntry(benchmark, key, { useGit: session.trusted });
  const trends = results.measurements.flatMap(({ paired, judged }) => {
    const own = series.filter(({ trend }) => trend.section === paired.id);
    const { history, trend } = own.find(({ trend }) => trend.metric.name === judged?.row.metric) ?? own[0] ?? {};
    if (!history || !trend) return [];
    const step = trend.steps.at(-1);
    const commit = step && commitAt(history, trend, step.index);
    const id = `\`${commit?.id.slice(0, 7)}\``;
    const link = commit?.url ? `[${id}](<${commit.url.replace(/[<>\\]/g, encodeURIComponent)}>)` : id;
    const latest = step ? ` Latest step: ${stepText(step)}, at ${link}.` : '';
    const summary = escapeMarkdown(trendSummary(trend));
    return `**History of ${trend.section} ${trend.metric.name}:** ${sparkline(trend.values)} ${summary}.${latest}`;
  });
  return [...trends, ...firstFew(warnings, MOST_WARNINGS).map((warning) => `⚠ ${escapeMarkdown(warning)}`)];
}

/** Offered on a regression only where the results name both commits, so that it needs no question. */
export function findCommitActions(session: Session, entries: readonly EntryInFile[]): CodeAction[] {
  const entry = entries.find(({ results }) => results.measurements.some(({ judged }) => isRegression(judged)));
  const argument = entry && argumentFor(session, entry.benchmark, entry.key, endsOf(entry.benchmark));
  if (!session.clientCommands || !argument?.good || !argument.bad) return [];
  const title = 'Find the commit that made it worse';
  return [
    { title, kind: CodeActionKind.QuickFix, command: { title, command: COMMANDS.findCommit, arguments: [argument] } },
  ];
}

async function seriesOfRow(session: Session, benchmark: Benchmark, row: Row, onLate?: () => void) {
  const { section, key } = entryOf(row);
  if (key === undefined) return { series: [], warnings: [] };
  const { series, warnings } = await seriesOfEntry(benchmark, key, { useGit: session.trusted, onLate });
  return { series: series.filter(({ trend }) => trend.section === section), warnings };
}

function entryOf(row: Row): { section?: string; key?: string } {
  if (row.kind === 'entry') return { section: row.spec.id, key: row.pair.key };
  return { section: row.check.section?.id, key: row.check.entity?.key };
}

function argumentFor(
  session: Session,
  { root, name }: Benchmark,
  entry: string,
  ends: ReturnType<typeof endsOf>,
  regressed = true,
): FindCommitArgument | undefined {
  return ends && { rootUri: session.uriOf(root), benchmark: name, entry, regressed, ...ends };
}
