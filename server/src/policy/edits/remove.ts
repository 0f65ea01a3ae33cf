import type { Span } from '../model';
import { indentAt, lineBreakOf, lineEnd, lineStart, nextLine } from '../toml/lines';
import type { ArrayNode, Pair } from '../toml/tree';
import { type Editable, replacement, type TextChange } from './change';

/** Removes items of an array with their commas. Comments stay. */
export function removeItems(file: Editable, array: ArrayNode, indexes: readonly number[]): TextChange[] {
  const spans = array.items.map((item) => item.span);
  return removeMembers(file, spans, new Set(indexes), array.span, true);
}

/** Removes a key with its value. The comments within it stay, unless the value is moving elsewhere with them. */
export function removePair(file: Editable, pair: Pair, comments: 'keep' | 'moved' = 'keep'): TextChange[] {
  const { text, tree } = file;
  const { block, span } = pair;
  const inner = tree.comments.filter(({ start }) => comments === 'keep' && start > span.start && start < span.end);
  if (block.form === 'inline') {
    // TOML 1.0 has no place for a comment between braces.
    if (inner.length > 0) return [];
    const spans = block.pairs.map((each) => each.span);
    return removeMembers(file, spans, new Set([block.pairs.indexOf(pair)]), block.span, false);
  }
  if (inner.length === 0) return [erase(text, span)];
  const kept = inner.map(({ start, end }) => text.slice(start, end));
  const hasMore = text.slice(span.end, lineEnd(text, span.end)).trim() !== '';
  const lines = hasMore ? [...kept, ''] : kept;
  return [replacement(span, lines.join(lineBreakOf(text) + indentAt(text, span.start)))];
}

/** The comma that follows a value, past any space and comments. */
export function commaAfter({ text }: Editable, offset: number): number | undefined {
  for (let at = offset; at < text.length; at++) {
    if (text[at] === ',') return at;
    if (text[at] === '#') at = lineEnd(text, at);
    else if (!/\s/.test(text.charAt(at))) break;
  }
  return undefined;
}

function removeMembers(
  file: Editable,
  members: readonly Span[],
  gone: ReadonlySet<number>,
  brackets: Span,
  allowsFinalComma: boolean,
): TextChange[] {
  const { text } = file;
  const lastKept = members.findLastIndex((_, index) => !gone.has(index));
  const isOneLine = lineEnd(text, brackets.start) >= brackets.end;
  const cuts: Span[] = [];
  for (const [index, member] of members.entries()) {
    const comma = commaAfter(file, member.end);
    const endsList = index === lastKept && index < members.length - 1 && (isOneLine || !allowsFinalComma);
    if (gone.has(index)) cuts.push(member);
    if (comma !== undefined && (gone.has(index) || endsList)) cuts.push({ start: comma, end: comma + 1 });
  }
  return mergeAcrossSpaces(text, cuts).map((cut) => erase(text, cut));
}

function mergeAcrossSpaces(text: string, cuts: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const cut of cuts) {
    const previous = merged.at(-1);
    const touches = previous && /^[ \t]*$/.test(text.slice(previous.end, cut.start));
    if (touches) merged[merged.length - 1] = { start: previous.start, end: cut.end };
    else merged.push(cut);
  }
  return merged;
}

/** Takes the whole line when nothing else is on it, and otherwise the spaces that would be left over. */
export function erase(text: string, { start, end }: Span): TextChange {
  const before = text.slice(lineStart(text, start), start);
  const after = text.slice(end, lineEnd(text, end));
  if (after.trim() === '') {
    const from = start - (before.length - before.trimEnd().length);
    return replacement({ start: from, end: before.trim() === '' ? nextLine(text, end) : end + after.length }, '');
  }
  const spaces = text[start] === ',' ? 0 : after.length - after.trimStart().length;
  return replacement({ start, end: end + spaces }, '');
}
