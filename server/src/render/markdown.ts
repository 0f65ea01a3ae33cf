import type { Notice } from '../common/notice';
import type { State } from '../common/state';
import { counted } from '../common/wording';
import { causesMarkdown } from './causes';
import { codeSpan, escapeMarkdown, sentenceMarkdown } from './escape';
import type { Report } from './report';
import { checkText, verdictText } from './summary';
import { type Grid, gridsOf } from './tables';
import type { Column } from './terminal';
import { inputsOf } from './text';

export const SIGNS: Readonly<Record<State, string>> = {
  passed: '✅',
  passed_with_warnings: '⚠️',
  not_judged: '❔',
  regressed: '🔺',
  invalid: '❌',
};

// GitHub refuses a longer comment, and a longer job summary. Only a summary has room for `--full`.
const COMMENT_BYTES = 65_536;
const SUMMARY_BYTES = 2 ** 20;
const MOST_LINES = 100;
const SHORTENED_NAME = 200;
const SHORTENED_MESSAGE = 1000;

/** How much of each list and table is written. */
interface Room {
  readonly lines: number;
  readonly shortens: boolean;
}

/** A judgement for a pull request comment or a job summary. To fit, it shortens long names and then leaves lines out. */
export function renderMarkdown(report: Report, shareOfLimit = 1): string {
  const grids = gridsOf(report);
  const { problems, warnings, notes } = report.judgement;
  const longest = Math.max(problems.length, warnings.length, notes.length, ...grids.map(({ lines }) => lines.length));
  const isFull = report.rows === 'all';
  let room: Room = { lines: isFull ? longest : Math.min(longest, MOST_LINES), shortens: false };
  for (;;) {
    const text = markdownWithin(report, grids, room);
    const share = (shareOfLimit * (isFull ? SUMMARY_BYTES : COMMENT_BYTES)) / new TextEncoder().encode(text).length;
    if (share >= 1 || (room.shortens && room.lines === 0)) return text;
    room = { lines: room.shortens ? Math.floor(room.lines * share) : room.lines, shortens: true };
  }
}

function markdownWithin(report: Report, grids: readonly Grid[], room: Room): string {
  const { judgement } = report;
  let isShortened = false;
  const fitted = (text: string, most: number) => {
    if (!room.shortens || text.length <= most) return text;
    isShortened = true;
    return `${text.slice(0, most / 2)}…${text.slice(-most / 2)}`.toWellFormed();
  };
  const leftOut = ({ length }: readonly unknown[]) =>
    length > room.lines ? `Left out: ${counted(length - room.lines, 'more line')}, which the text format lists.` : '';
  const list = (title: string, notices: readonly Notice[]) => {
    const items = notices
      .slice(0, room.lines)
      .map(({ message }) => `- ${sentenceMarkdown(fitted(message, SHORTENED_MESSAGE))}`);
    return notices.length > 0 ? [`**${title}**`, items.join('\n'), leftOut(notices)] : [];
  };
  const heading = (grid: Grid) => `**${escapeMarkdown(grid.title)}**: ${grid.summary}`;
  const table = (grid: Grid) => {
    const rows = grid.lines.slice(0, room.lines).map(({ cells }) => cells.map((cell) => fitted(cell, SHORTENED_NAME)));
    return [heading(grid), rows.length > 0 ? markdownTable(grid.columns, rows) : '', leftOut(grid.lines)];
  };
  const quiet = grids.filter(({ lines }) => lines.length === 0).map((grid) => `- ${heading(grid)}`);
  const blocks = [
    `### ${SIGNS[judgement.state]} ${escapeMarkdown(report.benchmark)}: ${verdictText(judgement)}`,
    checkText(judgement),
    ...list('Problems', judgement.problems),
    ...list('Warnings', judgement.warnings),
    ...grids.filter(({ lines }) => lines.length > 0).flatMap(table),
    report.causes ? causesMarkdown(report.causes) : '',
    quiet.join('\n'),
    ...list('Notes', judgement.notes),
    isShortened ? 'Long names are shortened in the middle.' : '',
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
