import type { Editable } from '../../policy/edits';
import type { Fix } from '../../policy/fixes';
import type { Policy, Span } from '../../policy/model';
import type { Comparison } from '../../results/comparison';

export interface Advice {
  readonly code: string;
  /** Plain text. */
  readonly message: string;
  readonly span: Span;
  /** Edits of the policy's text. They are worked out on demand, since most keystrokes ask for none. */
  readonly fixes: () => Fix[];
}

export interface Hint {
  /** Plain text. */
  readonly message: string;
  readonly span: Span;
  readonly fixes?: (file: Editable) => Fix[];
}

export interface AdviceRule {
  /** Stable, because settings name it. */
  readonly code: string;
  /** When it is given, as a Markdown sentence. */
  readonly description: string;
  /** `results` holds every benchmark that the policy applies to, and may be empty. */
  readonly check: (policy: Policy, results: readonly Comparison[]) => Hint[];
}

/** Where to put a hint about something that is not written: on the first table, else the first key. */
export function fallbackSpan({ resources, sections, budgets, prCheck }: Policy): Span {
  const spans = [...resources, ...sections, ...budgets].flatMap(({ span }) => span ?? []);
  return spans.sort((first, second) => first.start - second.start)[0] ?? prCheck.span ?? { start: 0, end: 0, line: 1 };
}
