import { commonEnds } from '../../common/common-ends';
import type { Span } from '../model';
import type { Tree } from '../toml/tree';

/** Replaces UTF-16 offsets of the text that was parsed. The changes of one edit never overlap. */
export interface TextChange {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A parsed policy, gate or benchmarks file. */
export interface Editable {
  readonly text: string;
  readonly tree: Tree;
}

export function insertion(offset: number, text: string): TextChange {
  return { start: offset, end: offset, text };
}

export function replacement({ start, end }: Span, text: string): TextChange {
  return { start, end, text };
}

/** As in an editor, insertions at one offset keep the order in which they are given. */
export function applyChanges(text: string, changes: readonly TextChange[]): string {
  let result = '';
  let from = 0;
  for (const change of changes.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(from, change.start) + change.text;
    from = change.end;
  }
  return result + text.slice(from);
}

/** One change that turns a text into another. It splits no line break and no character, which editors refuse. */
export function changeBetween(before: string, after: string): TextChange {
  let { head, tail } = commonEnds(before, after);
  if (/[\r\ud800-\udbff]/.test(before.charAt(head - 1))) head--;
  if (tail > 0 && /[\r\ud800-\udbff]/.test(before.charAt(before.length - tail - 1))) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
