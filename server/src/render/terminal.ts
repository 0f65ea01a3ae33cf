// What the commands' text for a terminal is made of.
import type { Notice } from '../common/notice';
import { escapeControls } from './escape';

export interface Column {
  readonly heading: string;
  /** `name` is the user's own text, and `figure` is aligned to the right. */
  readonly kind: 'name' | 'figure' | 'word';
}

export const word = (heading: string): Column => ({ heading, kind: 'word' });

export const name = (heading: string): Column => ({ heading, kind: 'name' });

export const figure = (heading: string): Column => ({ heading, kind: 'figure' });

// A longer name, such as an SQL statement, has a line to itself, so that the columns stay narrow and in line.
const WIDEST = 64;

/** Lines in paragraphs. An empty paragraph is left out, and nothing in a line can control the terminal. */
export function blocksText(blocks: readonly (readonly string[])[]): string {
  const filled = blocks.filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.map(escapeControls).join('\n')).join('\n\n')}\n`;
}

export function noticeLines(notices: readonly Notice[]): string[] {
  return notices.map(({ severity, message }) => `${severity}: ${message}`);
}

/** The lines of an indented table. Columns with nothing in them are left out. */
export function plainTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  return plainRows(columns, rows).flatMap((row) => row.split('\n'));
}

/** The same with one string for each row, the heading first. A row with a long name has a line break in it. */
export function plainRows(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  const table = [columns.map(({ heading }) => heading), ...rows].map((row) => row.map(escapeControls));
  const lastFigure = columns.findLastIndex(({ kind }) => kind === 'figure');
  const used = columns.flatMap(({ kind }, index) => {
    if (!rows.some((row) => row[index])) return [];
    const lengths = table.map((row) => row[index]?.length ?? 0);
    return {
      kind,
      index,
      width: lengths.reduce((widest, each) => (each > WIDEST ? widest : Math.max(widest, each)), 0),
    };
  });
  return table.map((row) => {
    let line = '';
    let end = 0;
    used.forEach(({ kind, index, width }) => {
      const cell = row[index] ?? '';
      end += 2 + width;
      line += `  ${kind === 'figure' ? cell.padStart(width) : cell.padEnd(width)}`;
      if (cell.length > width && index < lastFigure) line += `\n${' '.repeat(end)}`;
    });
    return line.trimEnd();
  });
}
