import type { Location } from '../results/model';
import type { Definition, Language } from './definition';

/** How to look for one entry. */
export interface Query {
  readonly language: Language;
  /** What is looked for, as part of a sentence. */
  readonly subject: string;
  /** Every match has one of these as its word. */
  readonly words: readonly string[];
  readonly location?: Location | undefined;
  /** A Rust path's leading segments, from the crate on. Some at the end may be types or inline modules. */
  readonly modules?: readonly string[] | undefined;
  /** Which files to try when there is no location. */
  readonly search?: Search | undefined;
  match(file: SearchedFile): Match[];
}

export interface Search {
  /** Found in every file of the kind. It is one constant for each kind, so that files are sifted once. */
  readonly marker: RegExp;
  /** A file is parsed only if it also holds one of these. */
  readonly needles: readonly string[];
}

export interface SearchedFile {
  readonly text: string;
  readonly definitions: readonly Definition[];
  /** The result names this file. */
  readonly reported: boolean;
  /** The Rust modules that the file is. `*` stands for the name of a crate that has no manifest. */
  readonly modules: readonly string[];
  /** The definitions of all the searched files. Without them, match whatever they could allow. */
  readonly peers?: readonly Definition[];
}

export interface Match {
  readonly definition: Definition;
  /** Only the highest counts, and a tie is ambiguous. */
  readonly rank: number;
}

/** The longest stretch of a name that a string literal is sure to spell without escapes. */
export function needleOf(name: string): string {
  return name.split(/\W+/).reduce((longest, word) => (word.length > longest.length ? word : longest));
}
