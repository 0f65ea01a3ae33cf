import { codeSpan, escapeMarkdown, sentenceMarkdown } from './escape';
import type { Column } from './plain-table';
import type { Report } from './report';
import { checkText, notesOf, type Severity, severityOf, shortfallsOf, verdictText } from './summary';
import { type Grid, gridsOf } from './tables';
import { inputsOf } from './text';

const SIGNS: Readonly<Record<Severity, string>> = {
  passed: '✅',
  incomplete: '⚠️',
  unjudged: '⚠️',
  regressed: '🔺',
  invalid: '❌',
  failed: '❌',
};

// GitHub refuses a comment of more than 65,536 characters.
const MOST_LINES = 100;

/** A judgement for a pull request comment or a job summary. */
export function renderMarkdown(report: Report): string {
  const { judgement } = report;
  const most = report.rows === 'all' ? Infinity : MOST_LINES;
  const list = (title: string, sentences: readonly string[]) => {
    const items = sentences.slice(0, most).map((sentence) => `- ${sentenceMarkdown(sentence)}`);
    return items.length > 0 ? [`**${title}**`, items.join('\n'), ...leftOut(sentences.length - most)] : [];
  };
  const grids = gridsOf(report);
  const heading = (grid: Grid) => `**${escapeMarkdown(grid.title)}**: ${grid.summary}`;
  const quiet = grids.filter(({ lines }) => lines.length === 0).map((grid) => `- ${heading(grid)}`);
  const blocks = [
    `### ${SIGNS[severityOf(judgement)]} ${escapeMarkdown(report.benchmark)}: ${verdictText(judgement)}`,
    checkText(judgement),
    ...list(
      'Problems',
      judgement.problems.map(({ message }) => message),
    ),
    ...list('Not compared', shortfallsOf(judgement)),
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
    ...list('Notes', notesOf(judgement)),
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
