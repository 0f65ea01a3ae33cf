import type { Span } from '../model';
import { indentAt, lineAt, lineBreakOf, lineEnd, lineStart, nextLine } from '../toml/lines';
import { type ArrayNode, type Block, endOf, type Path } from '../toml/tree';
import { type Editable, insertion, replacement, type TextChange } from './change';
import { commaAfter } from './remove';

const COMMENT = /^[ \t]*#/;

/** Adds lines below the one that holds the offset, and so after any comment that ends it. */
export function linesAfter(text: string, offset: number, lines: readonly string[]): TextChange {
  const lineBreak = lineBreakOf(text);
  return insertion(lineEnd(text, offset), lines.map((line) => lineBreak + line).join(''));
}

/** Adds lines and a blank one above a header, and above the comments that introduce it. */
export function linesBefore({ text, tree }: Editable, block: Block, lines: readonly string[]): TextChange {
  const previous = tree.blocks[tree.blocks.indexOf(block) - 1];
  const floor = previous ? endOf(previous) : 0;
  let start = lineStart(text, block.span.start);
  while (start > 1 && lineStart(text, start - 1) >= floor && COMMENT.test(lineAt(text, start - 1))) {
    start = lineStart(text, start - 1);
  }
  const indent = indentAt(text, block.span.start);
  return insertion(start, [...lines.map((line) => indent + line), '', ''].join(lineBreakOf(text)));
}

/** Adds a header with its pairs after the last table under `near`, or else at the end of the file. */
export function newBlock(file: Editable, near: Path, header: string, pairs: readonly string[]): TextChange {
  const { text, tree } = file;
  const last = tree.blocks.findLast((block) => block.form === 'header' && startsWith(block.path, near));
  const headerIndent = last ? indentAt(text, last.span.start) : '';
  const firstPair = (last ?? tree.blocks.findLast((block) => block.form === 'header'))?.pairs[0];
  const pairIndent = firstPair ? indentAt(text, firstPair.span.start) : headerIndent;
  const lines = [headerIndent + header, ...pairs.map((pair) => pairIndent + pair)];
  const next = last && tree.blocks[tree.blocks.indexOf(last) + 1];
  if (last && next) return linesAfter(text, endOfComments(text, endOf(last), next), ['', ...lines]);
  return linesAtEnd(text, lines);
}

/** Adds a paragraph at the end of the file. */
export function linesAtEnd(text: string, lines: readonly string[]): TextChange {
  const lineBreak = lineBreakOf(text);
  const breaks = text.slice(text.trimEnd().length).split('\n').length - 1;
  const gap = text.trim() === '' ? '' : lineBreak.repeat(Math.max(0, 2 - breaks));
  return insertion(text.length, gap + lines.join(lineBreak) + lineBreak);
}

/** Comments right below a table, such as keys that are commented out, stay with it unless they touch the next one. */
function endOfComments(text: string, end: number, next: Block): number {
  let last = end;
  while (COMMENT.test(lineAt(text, nextLine(text, last)))) last = nextLine(text, last);
  return nextLine(text, last) === lineStart(text, next.span.start) ? end : last;
}

function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, index) => path[index] === step);
}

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
  const indent = last && last.start > lineEnd(text, open) ? indentAt(text, last.start) : outer + STEP;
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
