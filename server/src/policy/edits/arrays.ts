import type { Span } from '../model';
import { indentAt, lineBreakOf, lineEnd, lineStart } from '../toml/lines';
import type { ArrayNode } from '../toml/tree';
import { type Editable, insertion, replacement, type TextChange } from './change';
import { linesAfter } from './layout';
import { commaAfter } from './remove';

const STEP = '  ';

/** A new array of TOML texts. Items that have a comment get a line each. */
export function writeArray(text: string, items: readonly string[], comment: string, indent: string): string {
  if (!comment) return `[${items.join(', ')}]`;
  return ['[', ...items.map((item) => `${indent}${STEP}${item}, ${comment}`), `${indent}]`].join(lineBreakOf(text));
}

/** Appends TOML texts to an array, in the layout that it has. `comment` goes beside each, unless it is empty. */
export function appendItems(file: Editable, array: ArrayNode, items: readonly string[], comment = ''): TextChange[] {
  const { text } = file;
  const open = array.span.start;
  const close = array.span.end - 1;
  const last = array.items.at(-1)?.span;
  const comma = last && commaAfter(file, last.end);
  const isOneLine = lineEnd(text, open) > close;
  if (isOneLine && !comment) {
    const joined = items.join(', ');
    return [last ? insertion(last.end, `, ${joined}`) : replacement({ start: open + 1, end: close }, joined)];
  }
  const outer = indentAt(text, open);
  const indent = last && last.line > array.span.line ? indentAt(text, last.start) : outer + STEP;
  const lines = items.map((item) => `${indent}${item},${comment && ` ${comment}`}`);
  if (isOneLine) {
    const old = array.items.map(({ span }) => `${indent}${source(text, span)},`);
    return [replacement(array.span, ['[', ...old, ...lines, `${outer}]`].join(lineBreakOf(text)))];
  }
  const separator = last && comma === undefined ? [insertion(last.end, ',')] : [];
  const closeLine = lineStart(text, close);
  if (text.slice(closeLine, close).trim() === '') {
    return joinTouching(separator, linesAfter(text, lineStart(text, closeLine - 1), lines));
  }
  return joinTouching(separator, insertion(close, ['', ...lines, outer].join(lineBreakOf(text))));
}

/** Not every editor keeps the order of two insertions at one place. */
function joinTouching([first]: readonly TextChange[], second: TextChange): TextChange[] {
  if (!first) return [second];
  return first.start === second.start ? [insertion(first.start, first.text + second.text)] : [first, second];
}

function source(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}
