/** Counted from 0 in UTF-16 units, so it serves as an LSP position. */
export interface Point {
  readonly offset: number;
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Point;
  readonly end: Point;
}

/** Where an entry is in the current text of a file. */
export interface Place {
  /** Absolute, and inside the workspace. */
  readonly path: string;
  /** The function's name, or the literal or macro that stands for the entry. */
  readonly name: Range;
  /** The whole definition, with its attributes. */
  readonly definition: Range;
}

export interface NotLocated {
  /** `no-source` is for kinds of entry that never have any, such as threads. */
  readonly code: 'no-source' | 'external' | 'outside' | 'not-found' | 'ambiguous';
  /** A sentence. It may quote the result, so it is text and never markup. */
  readonly reason: string;
}

export type Located = { readonly place: Place } | ({ readonly place?: undefined } & NotLocated);

export type Changed = 'yes' | 'no' | 'unknown';
