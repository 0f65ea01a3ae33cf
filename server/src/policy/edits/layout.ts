import { indentAt, lineAt, lineBreakOf, lineEnd, lineStart, nextLine } from '../toml/lines';
import { type Block, endOf, type Path } from '../toml/tree';
import { type Editable, insertion, type TextChange } from './change';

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
  if (last && next) return linesAfter(text, endOfRemarks(text, endOf(last), next), ['', ...lines]);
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
function endOfRemarks(text: string, end: number, next: Block): number {
  let last = end;
  while (COMMENT.test(lineAt(text, nextLine(text, last)))) last = nextLine(text, last);
  return nextLine(text, last) === lineStart(text, next.span.start) ? end : last;
}

function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, index) => path[index] === step);
}
