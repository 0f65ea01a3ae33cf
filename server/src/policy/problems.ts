import type { Span } from './model';
import type { Path } from './toml/tree';

/** What is wrong, with the data that its fix needs. */
export type ProblemDetail =
  | { readonly code: 'blank' | 'too-large' | 'encoding' | 'toml-version' }
  /** `statement` is the first line of what could not be read. */
  | { readonly code: 'syntax' | 'duplicate-key' | 'too-deep'; readonly statement: Span }
  | { readonly code: 'unknown-key'; readonly path: Path; readonly suggestion?: string }
  /** `homes` are the tables that take the key. */
  | { readonly code: 'misplaced-key'; readonly path: Path; readonly homes: readonly Path[] }
  | { readonly code: 'gate-only' | 'single-table' | 'repeated-table' | 'repeated-metric'; readonly path: Path }
  | { readonly code: 'missing-key'; readonly path: Path }
  /** `replacements` are TOML texts, each of which could stand in place of the span. */
  | {
      readonly code: 'wrong-type' | 'unknown-value' | 'out-of-range' | 'bad-quantity' | 'unquoted-key' | 'empty';
      readonly replacements: readonly string[];
    }
  | { readonly code: 'unknown-metric'; readonly path: Path; readonly suggestion?: string }
  | { readonly code: 'too-many' | 'too-long' | 'bad-name' | 'undocumented-budget' }
  /** `path` is the section's. */
  | { readonly code: 'unjudged-fail-check'; readonly path: Path }
  /** `path` is the table of bounds. Without `lower`, the minimum is the built-in one. */
  | { readonly code: 'min-above-max'; readonly path: Path; readonly lower?: Span; readonly upper: Span };

/** Errors are what hotpath refuses. A problem without a span concerns the whole file. */
export type PolicyProblem = ProblemDetail & {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly span?: Span;
};

export function hasErrors(problems: readonly PolicyProblem[]): boolean {
  return problems.some((problem) => problem.severity === 'error');
}

/** Those of the whole file first, then in the order of the text. */
export function inTextOrder(problems: readonly PolicyProblem[]): PolicyProblem[] {
  return problems.toSorted((a, b) => (a.span?.start ?? -1) - (b.span?.start ?? -1));
}

/** The user's own text inside a message: short, on one line, and without characters that a terminal would obey. */
export function shown(text: string): string {
  const short = text.length > 80 ? `${text.slice(0, 79)}…` : text;
  return `\`${short.replace(/[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu, unicodeEscape)}\``;
}

export function unicodeEscape(character: string): string {
  const point = character.codePointAt(0) ?? 0;
  const digits = point.toString(16).toUpperCase();
  return point > 0xffff ? `\\U${digits.padStart(8, '0')}` : `\\u${digits.padStart(4, '0')}`;
}

export function shownPath(path: Path): string {
  return shown(path.filter((step) => typeof step === 'string').join('.'));
}
