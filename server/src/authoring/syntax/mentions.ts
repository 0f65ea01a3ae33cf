import { type KeyValue, namesOf, type Sketch, type Value, type Word } from './tree';

/** A word with the path of the key that it names or is a value of. Paths hold no array positions. */
export interface Mention {
  readonly role: 'key' | 'value';
  readonly path: readonly string[];
  readonly word: Word;
}

/** Every word of the text, in order, whether it is written in a header, a dotted key or an inline table. */
export function mentionsIn({ blocks }: Sketch): Mention[] {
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
