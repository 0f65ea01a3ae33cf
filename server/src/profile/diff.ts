import parseDiff from 'parse-diff';
import type { Side } from './model';

/** Lines that were replaced in one piece. A side without lines has `start` at the line that follows the gap. */
export type Hunk = Readonly<Record<Side, { readonly start: number; readonly lines: string[] }>>;

/** A side's path is absent when the file is new or deleted. */
export interface FileChange extends Readonly<Partial<Record<Side, string>>> {
  readonly hunks: readonly Hunk[];
}

/** A unified diff, with any amount of context. */
export function parseChanges(patch: string): FileChange[] {
  return parseDiff(patch.includes('\n') ? patch : patch.replaceAll('\r', '\n')).map(({ from, to, chunks }) => ({
    base: pathOf(from),
    head: pathOf(to),
    hunks: chunks.flatMap(({ oldStart, oldLines, newStart, newLines, changes }) => {
      // A side without lines is written as the line before the gap.
      const next = { base: oldStart + (oldLines === 0 ? 1 : 0), head: newStart + (newLines === 0 ? 1 : 0) };
      const hunks: Hunk[] = [];
      let open: Hunk | undefined;
      for (const { type, content } of changes.filter(({ content }) => !content.startsWith('\\'))) {
        if (type === 'normal') {
          open = undefined;
          next.base++;
          next.head++;
          continue;
        }
        if (!open) {
          open = { base: { start: next.base, lines: [] }, head: { start: next.head, lines: [] } };
          hunks.push(open);
        }
        const side = type === 'del' ? 'base' : 'head';
        open[side].lines.push(content.slice(1).replace(/\r$/, ''));
        next[side]++;
      }
      return hunks;
    }),
  }));
}

function pathOf(written: string | undefined): string | undefined {
  const path = written?.trimEnd();
  return path === '/dev/null' ? undefined : path;
}

export function linesOf(text: string): string[] {
  return text.replace(/^\uFEFF/, '').split(/\r?\n/);
}

/** Whether a text is the one that the hunks lead to. */
export function fits(head: readonly string[], hunks: readonly Hunk[]): boolean {
  return hunks.every(({ head: { start, lines } }) =>
    lines.every((line, index) => line.trim() === head[start - 1 + index]?.trim()),
  );
}

/** The baseline's text, and for each of its lines the line of head that it became, or 0 if a hunk took it. */
export function undo(head: readonly string[], hunks: readonly Hunk[]): { lines: string[]; carried: number[] } {
  const lines: string[] = [];
  const carried = [0];
  let next = 1;
  const keepUntil = (end: number) => {
    for (; next < end; next++) {
      lines.push(head[next - 1] ?? '');
      carried.push(next);
    }
  };
  for (const hunk of hunks) {
    keepUntil(hunk.head.start);
    for (const line of hunk.base.lines) {
      lines.push(line);
      carried.push(0);
    }
    next += hunk.head.lines.length;
  }
  keepUntil(head.length + 1);
  return { lines, carried };
}
