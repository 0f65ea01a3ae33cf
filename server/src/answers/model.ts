import type { BudgetCheck, NamedJudgement } from '../judge/model';
import type { TextChange } from '../policy/edits';
import type { Policy, Span } from '../policy/model';
import type { ParsedPolicy } from '../policy/parse';
import type { Pair } from '../results/comparison';

export type { NamedJudgement };

export interface RowSubject {
  readonly kind: 'row';
  /** The name of the judgement that the row is from. */
  readonly benchmark: string;
  /** A section id. The section need not be compared. */
  readonly section: string;
  readonly pair: Pair;
}

export interface BudgetSubject {
  readonly kind: 'budget';
  readonly benchmark: string;
  readonly check: BudgetCheck;
}

export type Subject = RowSubject | BudgetSubject;

/** A subject has at most one answer of each id. */
export type AnswerId =
  | 'ignore-in-section'
  | 'ignore-in-resource'
  | 'ignore-module'
  | 'stop-ignoring'
  | 'remove-name'
  | 'add-name'
  | 'raise-own-threshold'
  | 'raise-threshold'
  | 'add-budget'
  | 'go-to-rule'
  | 'go-to-error'
  | 'change-limit';

export interface Answer {
  readonly id: AnswerId;
  /** Plain text on one line, with names in backticks. So is `detail`. */
  readonly title: string;
  /** Sentences on what else it changes. */
  readonly detail?: string;
  /** `edits` keeps a reason as a comment. */
  readonly takesReason: boolean;
  /** Why it cannot be taken. Such an answer has no edits. */
  readonly disabled?: string;
  /** Changes to the policy's text. An answer that only goes somewhere has none. */
  readonly edits?: (reason?: string) => TextChange[];
  /** The place in the policy to go to. */
  readonly span?: Span;
}

/** A valid policy, and the judgements of every benchmark that it applies to. */
export interface Situation {
  readonly file: ParsedPolicy;
  readonly policy: Policy;
  readonly judgements: readonly NamedJudgement[];
}
