import { shown } from '../common/wording';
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
  /** `replacements` are TOML texts, each of which could stand in place of the span. */
  | {
      readonly code: 'wrong-type' | 'unknown-value' | 'out-of-range' | 'bad-quantity' | 'unquoted-key' | 'empty';
      readonly replacements: readonly string[];
    }
  | { readonly code: 'unknown-metric'; readonly path: Path; readonly suggestion?: string }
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
