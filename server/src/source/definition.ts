import { groupBy } from '../common/group-by';
import type { Span } from '../common/span';

/** Something in a file that an entry can stand for. Outlines and locators extend it with kinds of their own. */
export interface Definition {
  readonly kind: string;
  /** What a result would call it, at its shortest. */
  readonly word: string;
  readonly name: Span;
  /** All of it, with any attributes. */
  readonly extent: Span;
  /** Tells it from others of its kind and word in the file, and stays the same when its body is edited. */
  readonly qualifier?: string;
  /** Others may read exactly like it, so only its position tells it from them. */
  readonly anonymous?: boolean;
}

const groupings = new WeakMap<readonly Definition[], Map<string, Definition[]>>();

/** The definitions of one kind that have this word. */
export function named<D extends Definition>(definitions: readonly Definition[], kind: D['kind'], word: string): D[] {
  let byWord = groupings.get(definitions);
  if (!byWord) {
    byWord = groupBy(definitions, (definition) => definition.word);
    groupings.set(definitions, byWord);
  }
  return byWord.get(word)?.filter((definition): definition is D => definition.kind === kind) ?? [];
}
