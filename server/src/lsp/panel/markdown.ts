import type { Detail } from '../../protocol/panel';
import { codeSpan, sentenceMarkdown } from '../../render/escape';
import { markdownTable, renderMarkdown } from '../../render/markdown';
import type { Benchmark } from '../../service/model';
import { reportOf } from '../../service/report';

/** What `compare --format markdown` prints, followed by whatever qualifies the verdict in the editor. */
export function verdictMarkdown(benchmark: Benchmark): string {
  const report = renderMarkdown(reportOf(benchmark, { from: benchmark.root, rows: 'findings', precise: false }));
  return [report, ...benchmark.notices.map(({ message }) => `${sentenceMarkdown(message)}\n`)].join('\n');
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
