import {
  type Header,
  type KeyValue,
  namesOf,
  type TolerantTree,
  touches,
  type Value,
  type Word,
} from '../../policy/tolerant/tree';

export interface HeaderCursor {
  readonly at: 'header';
  readonly header: Header;
}

export interface KeyCursor {
  readonly at: 'key';
  /** The table that the key goes in, with any dotted parts before it. */
  readonly table: readonly string[];
  readonly word: Word;
  /** The other keys of that table, each as its remaining dotted parts. */
  readonly siblings: readonly (readonly string[])[];
  /** A dot or `=` follows, so only the name is wanted. */
  readonly nameOnly: boolean;
  /** It is in an inline table, or after a dot. */
  readonly nested: boolean;
  /** A header here would take no keys away from the table above. */
  readonly endsBlock: boolean;
}

export interface ValueCursor {
  readonly at: 'value';
  readonly path: readonly string[];
  readonly word: Word;
  /** The other items, where the value is in an array. */
  readonly listed?: readonly string[];
  /** Commas that a new item needs to stand apart from its neighbours. */
  readonly before: string;
  readonly after: string;
}

export type Cursor = (HeaderCursor | KeyCursor | ValueCursor) & {
  /** The keys written in the tables around the cursor. */
  readonly around: readonly string[];
};

type Place = KeyCursor | ValueCursor | undefined;

/** What may be typed at an offset: nothing in a comment, or after a finished value. */
export function cursorAt({ text, blocks, comments }: TolerantTree, offset: number): Cursor | undefined {
  if (comments.some(({ start, end }) => start < offset && offset <= end)) return undefined;
  const block = blocks.findLast(({ header }) => !header || header.start < offset);
  if (!block) return undefined;
  const around: string[] = [];
  const empty: Word = { kind: 'word', start: offset, end: offset, text: '', quote: '', closed: false };

  /** Whether a comma stands between two offsets, outside comments. */
  const hasComma = (from: number, to: number) => /^[^#\n]*,/m.test(text.slice(from, to));
  const isOpenAt = (value: Value) =>
    value.kind === 'word' && !value.quote
      ? touches(value, offset)
      : value.start < offset && (value.closed ? offset < value.end : offset <= value.end);

  function inPairs(pairs: readonly KeyValue[], table: readonly string[], inline: boolean): Place {
    for (const { keys } of pairs) around.push(keys[0]?.text ?? '');
    const pair = pairs.find((each) => touches(each, offset));
    if (pair?.afterEquals !== undefined && offset >= pair.afterEquals) {
      const path = [...table, ...namesOf(pair.keys)];
      if (pair.value) return isOpenAt(pair.value) ? inValue(pair.value, path) : undefined;
      return { at: 'value', path, word: empty, before: offset === pair.afterEquals ? ' ' : '', after: '' };
    }
    const word = pair ? pair.keys.find(isOpenAt) : empty;
    if (!word || (!pair && !startsKey(pairs, inline))) return undefined;
    const dotted = namesOf(pair?.keys.slice(0, pair.keys.indexOf(word)));
    const siblings = pairs
      .filter((each) => each !== pair && dotted.every((name, index) => each.keys[index]?.text === name))
      .map((each) => namesOf(each.keys.slice(dotted.length)));
    const nameOnly = pair !== undefined && (pair.afterEquals !== undefined || word !== pair.keys.at(-1));
    const nested = inline || dotted.length > 0;
    const endsBlock = !nested && !nameOnly && pairs.every((each) => each.start <= offset);
    return { at: 'key', table: [...table, ...dotted], word, siblings, nameOnly, nested, endsBlock };
  }

  function startsKey(pairs: readonly KeyValue[], inline: boolean): boolean {
    if (!inline) return text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset).trim() === '';
    const previous = pairs.findLast((each) => each.end <= offset);
    return !previous || hasComma(previous.end, offset);
  }

  function inValue(value: Value, path: readonly string[]): Place {
    if (value.kind === 'word') return { at: 'value', path, word: value, before: '', after: '' };
    if (value.kind === 'inline') return inPairs(value.pairs, path, true);
    const item = value.items.find(isOpenAt);
    if (item && item.kind !== 'word') return inValue(item, path);
    const word = item ?? empty;
    const others = value.items.filter((each) => each !== item);
    const previous = others.findLast((each) => each.end <= word.start);
    const next = others.find((each) => each.start >= word.end);
    if (previous?.end === offset) return undefined;
    const listed = others.flatMap((each) => (each.kind === 'word' ? [each.text] : []));
    const before = previous && !hasComma(previous.end, word.start) ? ', ' : '';
    const after = next && !hasComma(word.end, next.start) ? ',' : '';
    return { at: 'value', path, word, listed, before, after };
  }

  const { header, pairs } = block;
  if (header && offset <= header.end)
    return header.closed && offset === header.end ? undefined : { at: 'header', header, around };
  const place = inPairs(pairs, namesOf(header?.keys), false);
  return place && { ...place, around };
}
