import type { Position, Range, TextEdit } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { commonEnds } from '../common/common-ends';
import type { Span } from '../common/span';

/** The core speaks in UTF-16 offsets, and only this turns them into the protocol's lines and columns. */
export class Positions {
  readonly #document: TextDocument;

  constructor(readonly text: string) {
    this.#document = TextDocument.create('', '', 0, text);
  }

  offset(position: Position): number {
    return this.#document.offsetAt(position);
  }

  position(offset: number): Position {
    return this.#document.positionAt(offset);
  }

  range(span: Span): Range {
    return { start: this.position(span.start), end: this.position(span.end) };
  }

  /** Carries spans of an earlier text over to this one, taking all that differs between them as one edit. */
  from(earlier: string): (span: Span) => Range {
    const { text } = this;
    if (earlier === text) return (span) => this.range(span);
    const { head, tail } = commonEnds(earlier, text);
    const moved = (offset: number) =>
      offset >= earlier.length - tail ? offset + text.length - earlier.length : Math.min(offset, text.length - tail);
    return ({ start, end }) => {
      const first = start < head ? start : moved(start);
      return this.range({ start: first, end: Math.max(first, end <= head ? end : moved(end)) });
    };
  }

  edit(change: Span & { readonly text: string }): TextEdit {
    return { range: this.range(change), newText: change.text };
  }

  /** Before the line's ending, be that LF or CRLF. */
  lineEnd(line: number): Position {
    return this.position(this.offset({ line, character: Number.MAX_SAFE_INTEGER }));
  }

  firstLine(): Range {
    return { start: { line: 0, character: 0 }, end: this.lineEnd(0) };
  }
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

export function contains(range: Range, position: Position): boolean {
  return comparePositions(range.start, position) <= 0 && comparePositions(position, range.end) <= 0;
}

export function sharesLine(a: Range, b: Range): boolean {
  return a.start.line <= b.end.line && b.start.line <= a.end.line;
}

export const FILE_START: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
