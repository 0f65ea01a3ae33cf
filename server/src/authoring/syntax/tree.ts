import type { Extent } from '../model';

/** A string, a bare value, or one part of a key. It is empty where a dot has nothing after it. */
export interface Word extends Extent {
  readonly kind: 'word';
  /** Without its quotes, and with escapes resolved. */
  readonly text: string;
  /** Empty for a bare word. */
  readonly quote: string;
  readonly closed: boolean;
}

export interface List extends Extent {
  readonly kind: 'list';
  readonly items: readonly Value[];
  readonly closed: boolean;
}

export interface InlineTable extends Extent {
  readonly kind: 'inline';
  readonly pairs: readonly KeyValue[];
  readonly closed: boolean;
}

export type Value = Word | List | InlineTable;

export interface KeyValue extends Extent {
  readonly keys: readonly Word[];
  /** The offset after `=`. */
  readonly afterEquals?: number;
  readonly value?: Value;
}

export interface Header extends Extent {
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
export interface Sketch {
  readonly text: string;
  readonly blocks: readonly Block[];
  readonly comments: readonly Extent[];
}

export function namesOf(keys: readonly Word[] = []): string[] {
  return keys.map((key) => key.text);
}

/** A cursor at either edge counts. */
export function touches(extent: Extent, offset: number): boolean {
  return extent.start <= offset && offset <= extent.end;
}
