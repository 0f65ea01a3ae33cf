import { shown } from '../common/wording';
import type { TextChange } from './edits/change';
import type { Span } from './model';
import type { Path } from './toml/tree';

/** What is wrong, with the data that its fix needs. */
export type ProblemDetail =
  | { readonly code: 'blank' | 'too-large' | 'encoding' | 'toml-version' }
  /** `statement` is all that could not be read, and `offset` is where the parser stopped. */
  | { readonly code: 'syntax' | 'duplicate-key' | 'too-deep'; readonly statement: Span; readonly offset: number }
  | { readonly code: 'unknown-key' | 'unknown-metric'; readonly path: Path; readonly suggestions: readonly string[] }
  /** `homes` are the tables that take the key. */
  | { readonly code: 'misplaced-key'; readonly path: Path; readonly homes: readonly Path[] }
  | { readonly code: 'gate-only' | 'single-table' | 'repeated-table' | 'repeated-metric'; readonly path: Path }
  /** `replacements` are TOML texts, each of which could stand in place of the span. */
  | {
      readonly code: 'wrong-type' | 'unknown-value' | 'out-of-range' | 'bad-quantity' | 'unquoted-key' | 'empty';
      readonly replacements: readonly string[];
    }
  | { readonly code: 'missing-key' | 'too-many' | 'too-long' | 'bad-name' | 'undocumented-budget' }
  /** `path` is the section's. */
  | { readonly code: 'unjudged-fail-check' | 'override-without-section'; readonly path: Path }
  /** `path` is the table of bounds. Without `lower`, the minimum is the built-in one. */
  | { readonly code: 'min-above-max'; readonly path: Path; readonly lower?: Span; readonly upper: Span };

/** Errors are what hotpath refuses. A problem without a span concerns the whole file. */
export type PolicyProblem = ProblemDetail & {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly span?: Span;
};

/** A way to mend a problem, not yet tried. */
export interface Proposal {
  /** Without one, it is named by the line that it leaves. */
  readonly title?: string;
  readonly edits: readonly TextChange[];
  /** How unlikely it is. Only the cheapest of those that work are offered. */
  readonly cost?: number;
  /** It drops or replaces something that the user wrote, so it is never preferred. */
  readonly lossy?: boolean;
}

export function hasErrors(problems: readonly PolicyProblem[]): boolean {
  return problems.some((problem) => problem.severity === 'error');
}

/** The first error as a sentence that names its file and line. */
export function firstError(label: string, problems: readonly PolicyProblem[]): string | undefined {
  const first = problems.find(({ severity }) => severity === 'error');
  return first && `${label}${first.span ? `:${first.span.line}` : ''}: ${first.message}`;
}

/** Those of the whole file first, then in the order of the text. */
export function inTextOrder(problems: readonly PolicyProblem[]): PolicyProblem[] {
  return problems.toSorted((a, b) => (a.span?.start ?? -1) - (b.span?.start ?? -1));
}

export function shownPath(path: Path): string {
  return shown(path.filter((step) => typeof step === 'string').join('.'));
}
