import { groupBy } from '../../common/group-by';
import { messagesOf, type Notice } from '../../common/notice';
import { counted } from '../../common/wording';
import { type BenchmarkHistory, commitAt, type HistoryReport } from '../../history/report';
import type { Trend } from '../../history/trend';
import { formatChange, formatValue } from '../../policy/units';
import { blocksText, figure, name, noticeLines, plainTable, word } from '../terminal';
import { commitText, headlineOf, machineText, OUTCOME_WORDS, sparkline, stepText, worstFirst } from './words';

const STEPS_SHOWN = 30;
const BISECT_HINT = 'To trace a step: hotpath-lens bisect --good PREVIOUS --bad COMMIT --entry ENTRY';

export function historyText(report: HistoryReport): string {
  const blocks = [
    [headlineOf(report), ...noticeLines(report.notices)],
    ...report.benchmarks.flatMap((history) => [
      ...[...groupBy(history.trends, (trend) => `${trend.section} on ${machineText(trend)}`)].map(([title, trends]) => [
        `${history.benchmark}: ${title}`,
        ...trendLines(trends),
      ]),
      stepLines(history),
    ]),
  ];
  return blocksText(blocks);
}

export function noticesJson(notices: readonly Notice[]) {
  const warnings = notices.filter(({ severity }) => severity !== 'note');
  return {
    warnings: warnings.map(({ code, message, subject }) => ({ code, message, key: subject })),
    notes: messagesOf(notices, 'note'),
  };
}

export function historyJson({ state, benchmarks, notices }: HistoryReport): object {
  const series = benchmarks.flatMap((history) =>
    history.trends.map((trend) => ({
      benchmark: history.benchmark,
      key: trend.key,
      section: trend.section,
      metric: trend.metric.name,
      unit: trend.unit,
      machine: trend.machine,
      outcome: trend.outcome,
      drift_percent: trend.drift,
      points: trend.values.map((value, index) => ({ commit: commitAt(history, trend, index).id, value })),
      changes: trend.steps.map(({ index, change, worse, shared }) => ({
        commit: commitAt(history, trend, index).id,
        previous_commit: commitAt(history, trend, index - 1).id,
        change_percent: change,
        worse,
        shared,
      })),
    })),
  );
  return { state, ...noticesJson(notices), series };
}

function trendLines(trends: readonly Trend[]): string[] {
  return plainTable(
    [
      name('Entry'),
      word('Metric'),
      word('Trend'),
      ...['Commits', 'Start', 'Now', 'Drift'].map(figure),
      word('Outcome'),
    ],
    worstFirst(trends).map(({ key, metric, values, from, to, drift, unit, outcome }) => [
      key,
      metric.name,
      sparkline(values),
      String(values.length),
      formatValue(from, unit),
      formatValue(to, unit),
      formatChange(drift),
      OUTCOME_WORDS[outcome],
    ]),
  );
}

/** Newest first. A step that many series share is one line. */
function stepLines(history: BenchmarkHistory): string[] {
  const steps = history.trends
    .flatMap((trend) => trend.steps.map((step) => ({ trend, step, run: trend.runs[step.index] ?? 0 })))
    .sort((a, b) => b.run - a.run || Math.abs(b.step.change) - Math.abs(a.step.change));
  const events = groupBy(steps, (found) => (found.step.shared ? `${found.run} ${found.step.worse}` : found));
  const rows = [...events.values()].map((event) => {
    const [{ trend, step }] = event;
    const commits = [
      commitText(commitAt(history, trend, step.index)),
      commitAt(history, trend, step.index - 1).id.slice(0, 7),
    ];
    if (event.length === 1) return [...commits, trend.key, trend.metric.name, stepText(step)];
    const smallest = formatChange(event.at(-1)?.step.change ?? 0);
    return [...commits, counted(event.length, 'series', 'series'), '', `${smallest} to ${stepText(step)}`];
  });
  if (rows.length === 0) return [];
  const columns = [word('Commit'), word('Previous'), name('Entry'), word('Metric'), word('Change')];
  const more = rows.length - STEPS_SHOWN;
  return [
    `${history.benchmark}: steps`,
    ...plainTable(columns, rows.slice(0, STEPS_SHOWN)),
    ...(more > 0 ? [`  and ${more} older, which --entry or --format json shows`] : []),
    ...(steps.some(({ step }) => step.worse) ? [BISECT_HINT] : []),
  ];
}
