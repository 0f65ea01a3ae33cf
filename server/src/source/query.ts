import type { Node } from 'web-tree-sitter';
import type { Location } from '../results/model';
import type { Definition } from './definition';
import type { Language } from './languages';
import type { NotLocated } from './place';
import { isDependency } from './reported-path';
import type { Target } from './target';

/** How one tool's entries are found in source. */
export interface Locator {
  readonly language: Language;
  /** What stands for an entry besides the language's outline, such as the literal that names a benchmark. */
  definitions?(root: Node, text: string, outline: readonly Definition[]): Definition[];
  /** The same, in a language that has no grammar. */
  scan?(text: string): Definition[];
  /** Nothing when the target is another tool's. */
  query(target: Target): Query | NotLocated | undefined;
}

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
  /** When nothing matches, a string with this value is the place, provided that the workspace has only one. */
  readonly literal?: string | undefined;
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
  /** The Rust modules or the Go package that the file is. `*` stands for the name of a crate that has no manifest. */
  readonly modules: readonly string[];
  /** The definitions of all the searched files. Without them, match whatever they could allow. */
  readonly peers?: readonly Definition[];
}

export interface Match {
  readonly definition: Definition;
  /** Only the highest counts, and a tie is ambiguous. */
  readonly rank: number;
}

/** How to look for a target, or why there is nothing to look for. */
export function queryFor(locators: readonly Locator[], target: Target): Query | NotLocated {
  const { location } = target;
  if (location && isDependency(location.file)) {
    return { code: 'external', reason: `It is in a dependency: ${location.file}.` };
  }
  for (const locator of locators) {
    const query = locator.query(target);
    if (query) return query;
  }
  return { code: 'no-source', reason: 'The result does not say where this is in source.' };
}

/** The longest stretch of a name that a string literal is sure to spell without escapes. */
export function needleOf(name: string): string {
  return name.split(/\W+/).reduce((longest, word) => (word.length > longest.length ? word : longest));
}
