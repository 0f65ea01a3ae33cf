import type { Notice } from '../common/notice';
import type { State } from '../common/state';
import type { Direction, SectionSpec, Unit } from '../policy/catalogue';
import type { BudgetRule, Policy, SectionRules, Setting, Span } from '../policy/model';
import type {
  Comparison,
  Outcome,
  OutcomeCounts,
  Pair,
  PairedSection,
  RecordedSection,
  Verdict,
} from '../results/comparison';
import type { Entry, Interval, Location } from '../results/model';
import type { PairedChange } from '../statistics/sequential';

export type Check = 'success' | 'failure' | 'neutral' | 'none';

export interface Judgement {
  readonly state: State;
  readonly comparison: Comparison;
  /** Without one, a recorded verdict is repeated and raw results are not judged. */
  readonly policy?: Policy;
  readonly status: 'compared' | 'no_baseline' | 'unreadable';
  /** The sections that were compared. The rest of what was measured is in the comparison. */
  readonly sections: readonly JudgedSection[];
  readonly budgets: Budgets;
  /** These two are fields of the JSON. People are told the same in problems and warnings. */
  readonly skipped: readonly string[];
  readonly incomplete: readonly string[];
  readonly problems: readonly Notice[];
  readonly warnings: readonly Notice[];
  readonly notes: readonly Notice[];
  readonly verdict: Verdict;
  readonly check: Check;
  /** Findings that fail the check when `pr_check` lets them. */
  readonly blocking: number;
  /** Whether hotpath would create a pull request comment. */
  readonly comments: boolean;
}

/** A judgement before its state is known. */
export type Decided = Omit<Judgement, 'state'>;

/** One benchmark's judgement. A policy may serve several. */
export interface NamedJudgement {
  readonly name: string;
  readonly judgement: Judgement;
}

export interface JudgedSection {
  readonly rules: SectionRules;
  readonly paired: PairedSection;
  /** Set when the rows were judged by a saved comparison's recorded changes, not by their values. */
  readonly recorded?: RecordedSection;
  /** Those of the policy's metrics that the results hold. */
  readonly metrics: readonly string[];
  readonly rows: readonly JudgedRow[];
  /** Also counts rows that a recorded comparison does not list. */
  readonly counts: OutcomeCounts;
  /** Keys that cannot be called added or removed, because the other side is truncated. */
  readonly omittedFromBase: readonly string[];
  readonly omittedFromHead: readonly string[];
}

export interface JudgedRow {
  readonly pair: Pair;
  /** The rules that judged it: its section's, with the settings of the override that matches it. */
  readonly rules: SectionRules;
  readonly outcome: Outcome;
  /** The metric that decided the outcome, else the judged one that moved most. */
  readonly metric?: string;
  /** That metric's change in percent, against the first baseline that has the entry. */
  readonly change?: number;
  readonly ignoredBy?: Setting<string>;
  /** Why an inconclusive row is so. */
  readonly doubt?: Doubt;
  /** What the rounds say about that metric. */
  readonly rounds?: RoundsEvidence;
  /** The samples' ranks decided, and `change` is that of their median. */
  readonly byRanks?: boolean;
  /** It is known to deserve no finding and no notice. */
  readonly isSteady?: boolean;
}

/** A figure of each side, for every round in which both have it. */
export interface RoundFigures {
  /** The median of a round's samples stands in for their mean, which one outlier can move. */
  readonly figure: 'median' | 'value';
  readonly base: readonly number[];
  readonly head: readonly number[];
}

export interface RoundsEvidence extends RoundFigures, PairedChange {}

export type Doubt =
  'open' | 'rounding' | 'bounds' | 'no-bounds' | 'truncated' | 'baselines' | 'unlisted' | 'unreadable' | 'invalid';

/** One metric of one entry, on every side. */
export interface Cell {
  readonly metric: string;
  readonly unit: Unit;
  readonly worse: Direction;
  readonly head?: number;
  /** The first baseline that has the entry. */
  readonly base?: number;
  readonly bases: readonly (number | undefined)[];
  readonly headBounds?: Interval;
  readonly baseBounds: readonly (Interval | undefined)[];
  readonly change?: number;
  /** It is one of the metrics that the section judges. */
  readonly judged: boolean;
  /** The way it moved, where it crossed the threshold. */
  readonly crossed?: Direction;
  /** Set when `change` is an estimate from rounds. */
  readonly rounds?: RoundsEvidence;
}

export interface Budgets {
  readonly rules: number;
  /** Every check that was made, broken or not. */
  readonly checks: readonly BudgetCheck[];
  /** Why some limits could not be checked, each as the end of a sentence. */
  readonly unchecked: readonly string[];
  /** A field of the JSON. Each is a warning too. */
  readonly notes: readonly string[];
}

export interface BudgetCheck {
  /** Absent when a recorded verdict is repeated. */
  readonly rule?: BudgetRule;
  readonly resource: string;
  readonly ruleIndex: number;
  readonly pattern: string;
  readonly message?: string;
  /** Absent when nothing matched. */
  readonly entity?: Pick<Entry, 'key' | 'origin'> & { readonly location?: Location };
  /** Both are absent for a check on the count. */
  readonly section?: SectionSpec;
  readonly metric?: string;
  /** The "it ran" check, which nobody wrote. */
  readonly implied: boolean;
  readonly bound: 'min' | 'max';
  readonly strict: boolean;
  readonly unit: Unit;
  readonly limit: number;
  readonly actual: number;
  /** The entry that `limit` and `actual` are percentages of. */
  readonly relativeTo?: string;
  /** The value is rounded, and the true one could be on either side of the limit. */
  readonly closeCall?: boolean;
  /** The limit in the policy's text. */
  readonly span?: Span;
  /** It checks the harness. Broken, it is a problem and does not count as a broken budget. */
  readonly sanity?: boolean;
  readonly broken: boolean;
}
