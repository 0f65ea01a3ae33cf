import { escapeControls } from './escape';

export interface Column {
  readonly heading: string;
  /** `name` is the user's own text, and `figure` is aligned to the right. */
  readonly kind: 'name' | 'figure' | 'word';
}

export const word = (heading: string): Column => ({ heading, kind: 'word' });

export const name = (heading: string): Column => ({ heading, kind: 'name' });

export const figure = (heading: string): Column => ({ heading, kind: 'figure' });

// A longer cell, such as an SQL statement, pushes its own line out and leaves the others narrow.
const WIDEST = 64;

/** An indented table for a terminal, a line to each row. */
export function plainTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  return rows.length > 0 ? aligned(columns, rows).map((cells) => `  ${cells.join('  ')}`.trimEnd()) : [];
}

/** Columns with nothing in them are left out. */
function aligned(columns: readonly Column[], rows: readonly (readonly string[])[]): string[][] {
  const table = [columns.map(({ heading }) => heading), ...rows].map((row) => row.map(escapeControls));
  const widths = columns.map((_, index) =>
    rows.some((row) => row[index])
      ? table.reduce((widest, row) => Math.min(WIDEST, Math.max(widest, row[index]?.length ?? 0)), 0)
      : 0,
  );
  return table.map((row) =>
    row.flatMap((cell, index) => {
      const width = widths[index] ?? 0;
      if (width === 0) return [];
      return columns[index]?.kind === 'figure' ? cell.padStart(width) : cell.padEnd(width);
    }),
  );
}
