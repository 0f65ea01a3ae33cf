import type { Span } from '../policy/model';
import type { Entry } from '../results/model';

export type { NamedJudgement } from '../judge/model';

/** Replaces its span, which lies on one line and holds the cursor. */
export interface Completion extends Span {
  readonly label: string;
  readonly kind: 'table' | 'key' | 'value' | 'metric' | 'unit' | 'entry' | 'module' | 'file' | 'folder' | 'snippet';
  readonly text: string;
  /** `text` with tab stops, for editors that take snippets. */
  readonly snippet?: string;
  /** What an editor should match against the text between `start` and the cursor. */
  readonly filterText: string;
  /** Plain text. */
  readonly detail?: string;
  /** Markdown. */
  readonly documentation?: string;
  /** The snippet stops where there is more to complete. */
  readonly continues?: boolean;
}

export interface CompletionList {
  /** Best first. */
  readonly items: readonly Completion[];
  /** The editor must ask again as the user types. */
  readonly incomplete: boolean;
}

export interface Hover extends Span {
  readonly markdown: string;
}

export interface OutlineItem extends Span {
  /** Never blank. */
  readonly name: string;
  readonly detail?: string;
  readonly kind: 'table' | 'array' | 'key';
  readonly selection: Span;
  readonly children: readonly OutlineItem[];
}

/** Spans several lines. */
export interface Fold extends Span {
  readonly kind: 'region' | 'comment';
}

/** What a piece of the policy does to the loaded results, as plain text. */
export interface Effect {
  readonly kind: 'section' | 'pattern' | 'limit';
  readonly span: Span;
  readonly text: string;
  /** Ever shorter ways to say it, for a line that has little room. */
  readonly shorter?: readonly string[];
  /** A section has one effect for each benchmark, and a click lists these rows. */
  readonly benchmark?: string;
  readonly section?: string;
}

export interface MatchedEntry {
  readonly benchmark: string;
  readonly resource: string;
  readonly entry: Entry;
}

/** The project's files, by paths from its root. */
export interface ProjectFiles {
  exists(path: string): boolean;
  /** Empty for anything that is not a folder. */
  list(folder: string): readonly { readonly name: string; readonly isFolder: boolean }[];
}

/**
 * None of these stands within a name. While an editor waits for a new list it shows the old one unfiltered, and
 * Enter would take a name that no longer fits.
 */
export const TRIGGER_CHARACTERS = ['[', '"', "'", ' '];
