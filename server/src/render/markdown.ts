import type { Notice } from '../common/notice';
import type { State } from '../common/state';
import { codeSpan, escapeMarkdown, sentenceMarkdown } from './escape';
import type { Column } from './plain-table';
import type { Report } from './report';
import { checkText, verdictText } from './summary';
import { type Grid, gridsOf } from './tables';
import { inputsOf } from './text';

const SIGNS: Readonly<Record<State, string>> = {
  passed: '✅',
  passed_with_warnings: '⚠️',
  not_judged: '❔',
  regressed: '🔺',
  invalid: '❌',
};

// GitHub refuses a comment of more than 65,536 characters.
const MOST_LINES = 100;

/** A judgement for a pull request comment or a job summary. */
export function renderMarkdown(report: Report): string {
  const { judgement } = report;
  const most = report.rows === 'all' ? Infinity : MOST_LINES;
  const list = (title: string, notices: readonly Notice[]) => {
    const items = notices.slice(0, most).map(({ message }) => `- ${sentenceMarkdown(message)}`);
    return items.length > 0 ? [`**${title}**`, items.join('\n'), ...leftOut(notices.length - most)] : [];
  };
  const grids = gridsOf(report);
  const heading = (grid: Grid) => `**${escapeMarkdown(grid.title)}**: ${grid.summary}`;
  const quiet = grids.filter(({ lines }) => lines.length === 0).map((grid) => `- ${heading(grid)}`);
  const blocks = [
    `### ${SIGNS[judgement.state]} ${escapeMarkdown(report.benchmark)}: ${verdictText(judgement)}`,
    checkText(judgement),
    ...list('Problems', judgement.problems),
    ...list('Warnings', judgement.warnings),
    ...grids
      .filter(({ lines }) => lines.length > 0)
      .flatMap((grid) => [
        heading(grid),
        markdownTable(
          grid.columns,
          grid.lines.slice(0, most).map(({ cells }) => cells),
        ),
        ...leftOut(grid.lines.length - most),
      ]),
    quiet.join('\n'),
    ...list('Notes', judgement.notes),
    inputsOf(report)
      .slice(1)
      .map(([label, value]) => `${label} ${codeSpan(value)}`)
      .join(' · '),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** Cells are plain text. Columns with nothing in them are left out. */
export function markdownTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string {
  const used = columns
    .map((column, index) => ({ ...column, index }))
    .filter(({ index }) => rows.some((row) => row[index]));
  const line = (cells: readonly string[]) => `| ${cells.join(' | ')} |`;
  const cell = (text = '', kind: Column['kind']) =>
    kind === 'name' && text ? codeSpan(text, { inTable: true }) : escapeMarkdown(text);
  return [
    line(used.map(({ heading }) => heading)),
    line(used.map(({ kind }) => (kind === 'figure' ? '---:' : '---'))),
    ...rows.map((row) => line(used.map(({ index, kind }) => cell(row[index], kind)))),
  ].join('\n');
}

function leftOut(count: number): string[] {
  return count > 0 ? [`${count} more lines are left out; \`--full\` lists them.`] : [];
}
