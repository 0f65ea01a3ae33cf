import { messagesOf } from '../../common/notice';
import type { Detail } from '../../protocol/panel';
import { codeSpan, escapeMarkdown, sentenceMarkdown } from '../../render/escape';
import { markdownTable, renderMarkdown } from '../../render/markdown';
import { reportOf } from '../../service/report';
import type { ShownVerdict } from '../../service/verdicts';

/** What `compare --format markdown` prints, or why nothing is judged. */
export function verdictMarkdown({ benchmark, label, headline, failures, problems }: ShownVerdict): string {
  if (benchmark && failures.length === 0 && benchmark.policy?.state !== 'invalid') {
    const report = renderMarkdown(reportOf(benchmark, { from: benchmark.root, rows: 'findings', precise: false }));
    return [report, ...messagesOf(benchmark.notices, 'note').map((note) => `${sentenceMarkdown(note)}\n`)].join('\n');
  }
  const causes = [...failures.map(({ message }) => message), ...problems];
  const blocks = [`### ${escapeMarkdown(`${label}: ${headline}`)}`, ...causes.map(sentenceMarkdown)];
  return `${blocks.join('\n\n')}\n`;
}

export function rowMarkdown({ summary, section, why, sides, metrics, intervals, source }: Detail): string {
  const columns = ['Metric', ...sides, 'Change'].map((heading, index) => ({
    heading,
    kind: index === 0 ? ('name' as const) : ('figure' as const),
  }));
  const rows = metrics.map(({ metric, values, change }) => [metric, ...values, change]);
  const place = 'place' in source ? `, ${codeSpan(source.place)}` : '';
  const title = `**${summary.label}**: ${codeSpan(summary.name)} (${section}${place})`;
  const bounds = intervals.map((chart) => {
    const ranges = chart.sides.map(({ label, text }) => `${label} ${text}`);
    return `Confidence intervals of ${codeSpan(chart.metric)}: ${ranges.join('; ')}.`;
  });
  const table = rows.length > 0 ? [markdownTable(columns, rows)] : [];
  return `${[title, sentenceMarkdown(why), ...table, ...bounds].join('\n\n')}\n`;
}
