import { aligned } from './align';
import type { Column } from './tables';

/** An indented table for a terminal, a line to each row. */
export function plainTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  return rows.length > 0 ? aligned(columns, rows).map((cells) => `  ${cells.join('  ')}`.trimEnd()) : [];
}
