import type { Detail } from '../../protocol/panel';
import { codeSpan, sentenceMarkdown } from '../../render/escape';
import { markdownTable, renderMarkdown } from '../../render/markdown';
import { labelOf } from '../../workspace/paths';
import type { Benchmark } from '../session';

/** What `compare --format markdown` prints, followed by whatever qualifies the verdict in the editor. */
export function verdictMarkdown({ judgement, name, root, files, policy, notices }: Benchmark): string {
  const report = renderMarkdown({
    judgement,
    benchmark: name,
    files: files.map((file) => labelOf(root, file)),
    policyLabel: policy && `${policy.label}${policy.unsaved ? ' (unsaved)' : ''}`,
    rows: 'findings',
    precise: false,
  });
  return [report, ...notices.map((notice) => `${sentenceMarkdown(notice)}\n`)].join('\n');
}

export function rowMarkdown({ summary, section, why, sides, metrics, source }: Detail): string {
  const columns = ['Metric', ...sides, 'Change'].map((heading, index) => ({
    heading,
    kind: index === 0 ? ('name' as const) : ('figure' as const),
  }));
  const rows = metrics.map(({ metric, values, change }) => [metric, ...values, change]);
  const place = 'place' in source ? `, ${codeSpan(source.place)}` : '';
  const title = `**${summary.label}**: ${codeSpan(summary.name)} (${section}${place})`;
  return `${[title, sentenceMarkdown(why), ...(rows.length > 0 ? [markdownTable(columns, rows)] : [])].join('\n\n')}\n`;
}
