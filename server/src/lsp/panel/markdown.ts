import type { Detail } from '../../protocol/panel';
import { codeSpan, sentenceMarkdown } from '../../render/escape';
import { markdownTable, renderMarkdown } from '../../render/markdown';
import type { Benchmark } from '../session';

/** What `compare --format markdown` prints, followed by whatever qualifies the verdict in the editor. */
export function verdictMarkdown({ judgement, name, sides, policy, notices }: Benchmark): string {
  const report = renderMarkdown({
    judgement,
    benchmark: name,
    files: sides,
    policyLabel: policy && `${policy.label}${policy.unsaved ? ' (unsaved)' : ''}`,
    rows: 'findings',
    precise: false,
  });
  return [report, ...notices.map((notice) => `${sentenceMarkdown(notice)}\n`)].join('\n');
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
