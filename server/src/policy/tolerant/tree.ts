import type { Span } from '../../common/span';

/** A string, a bare value, or one part of a key. It is empty where a dot has nothing after it. */
export interface Word extends Span {
  readonly kind: 'word';
  /** Without its quotes, and with escapes resolved. */
  readonly text: string;
  /** Empty for a bare word. */
  readonly quote: string;
  readonly closed: boolean;
}

export interface List extends Span {
  readonly kind: 'list';
  readonly items: readonly Value[];
  readonly closed: boolean;
}

export interface InlineTable extends Span {
  readonly kind: 'inline';
  readonly pairs: readonly KeyValue[];
  readonly closed: boolean;
}

export type Value = Word | List | InlineTable;

export interface KeyValue extends Span {
  readonly keys: readonly Word[];
  /** The offset after `=`. */
  readonly afterEquals?: number;
  readonly value?: Value;
}

export interface Header extends Span {
  readonly keys: readonly Word[];
  readonly array: boolean;
  readonly closed: boolean;
}

/** A header and the keys below it. The first block of a text has no header. */
export interface Block {
  readonly header?: Header;
  readonly pairs: readonly KeyValue[];
}

/** What can be made of a text that may be half typed. Validity is the parser's business. */
export interface TolerantTree {
  readonly text: string;
  readonly blocks: readonly Block[];
  readonly comments: readonly Span[];
}

export function namesOf(keys: readonly Word[] = []): string[] {
  return keys.map((key) => key.text);
}

/** A cursor at either edge counts. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** A word with the path of the key that it names or is a value of. Paths hold no array positions. */
export interface Mention {
  readonly role: 'key' | 'value';
  readonly path: readonly string[];
  readonly word: Word;
}

/** Every word of the text, in order, whether it is written in a header, a dotted key or an inline table. */
export function mentionsIn({ blocks }: TolerantTree): Mention[] {
  const mentions: Mention[] = [];
  const addKeys = (keys: readonly Word[], table: readonly string[]): readonly string[] => {
    let path = table;
    for (const word of keys) {
      path = [...path, word.text];
      mentions.push({ role: 'key', path, word });
    }
    return path;
  };
  const addPairs = (pairs: readonly KeyValue[], table: readonly string[]): void => {
    for (const { keys, value } of pairs) addValue(value, addKeys(keys, table));
  };
  const addValue = (value: Value | undefined, path: readonly string[]): void => {
    if (value?.kind === 'word') mentions.push({ role: 'value', path, word: value });
    else if (value?.kind === 'inline') addPairs(value.pairs, path);
    else for (const item of value?.items ?? []) addValue(item, path);
  };
  for (const { header, pairs } of blocks) {
    addKeys(header?.keys ?? [], []);
    addPairs(pairs, namesOf(header?.keys));
  }
  return mentions;
}
