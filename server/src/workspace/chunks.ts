import type { Comparison, Pair } from '../results/comparison';
import type { Entry } from '../results/model';

/** Few enough that unpacking one chunk never holds up a keystroke. */
const CHUNK_SIZE = 1000;

/** A pair whose entries are named by their place in the order of arrival, so that they stay shared with the tables. */
interface PackedPair extends Omit<Pair, 'head' | 'bases'> {
  readonly head: number;
  readonly bases: readonly number[];
}

/** A comparison crosses threads as an outline with its long lists empty, then their contents in small pieces. */
export type Chunk<Outline> =
  | { readonly outline: Outline; readonly entryLists: Entry[][]; readonly pairLists: Pair[][] }
  | { readonly list: number; readonly entries: readonly Entry[] }
  | { readonly list: number; readonly pairs: readonly PackedPair[] };

/** Takes the comparison apart: it is left with empty lists. */
export function* pack<Outline extends { readonly comparison: Comparison }>(
  outline: Outline,
): Generator<Chunk<Outline>> {
  const { head, baselines, sections } = outline.comparison;
  const tables = [
    ...[head, ...baselines].flatMap((run) => run.tables),
    ...sections.flatMap((section) => [section.head, ...section.bases]),
  ];
  const entryLists = [...new Set(tables.flatMap((table) => (table ? [table.entries as Entry[]] : [])))];
  const pairLists = [...new Set(sections.map((section) => section.pairs as Pair[]))];
  const allEntries = entryLists.map((list) => list.splice(0));
  const allPairs = pairLists.map((list) => list.splice(0));
  yield { outline, entryLists, pairLists };

  const places = new Map<Entry | undefined, number>();
  let sent = 0;
  function* send(list: number, entries: readonly Entry[]): Generator<Chunk<Outline>> {
    for (const entry of entries) places.set(entry, sent++);
    for (const piece of pieces(entries)) yield { list, entries: piece };
  }
  for (const [list, entries] of allEntries.entries()) yield* send(list, entries);

  const placeOf = (entry: Entry | undefined) => places.get(entry) ?? -1;
  for (const [list, pairs] of allPairs.entries()) {
    const inNoTable = (entry: Entry | undefined): entry is Entry => entry !== undefined && !places.has(entry);
    yield* send(
      -1,
      pairs.flatMap((pair) => [pair.head, ...pair.bases].filter(inNoTable)),
    );
    for (const piece of pieces(pairs)) {
      yield {
        list,
        pairs: piece.map((pair) => ({ ...pair, head: placeOf(pair.head), bases: pair.bases.map(placeOf) })),
      };
    }
  }
}

export class Unpacker<Outline> {
  /** Whole once the last chunk was added. */
  outline?: Outline;
  #entryLists: Entry[][] = [];
  #pairLists: Pair[][] = [];
  readonly #arrived: Entry[] = [];

  add(chunk: Chunk<Outline>): void {
    if ('outline' in chunk) {
      this.outline = chunk.outline;
      this.#entryLists = chunk.entryLists;
      this.#pairLists = chunk.pairLists;
    } else if ('entries' in chunk) {
      this.#arrived.push(...chunk.entries);
      this.#entryLists[chunk.list]?.push(...chunk.entries);
    } else {
      const at = (place: number) => (place < 0 ? undefined : this.#arrived[place]);
      const pairs = chunk.pairs.map((pair) => ({ ...pair, head: at(pair.head), bases: pair.bases.map(at) }));
      this.#pairLists[chunk.list]?.push(...pairs);
    }
  }
}

function* pieces<T>(items: readonly T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += CHUNK_SIZE) yield items.slice(start, start + CHUNK_SIZE);
}
