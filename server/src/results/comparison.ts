import type { Notice } from '../common/notice';
import type { Dialect, Direction, Unit } from '../policy/catalogue';
import type { Entry, Location, Origin, Rounds, Run, Table } from './model';

/** Head beside any number of baselines. Like a run, it is plain data and knows no policy. */
export interface Comparison {
  readonly kind: 'comparison';
  readonly head: Run;
  readonly baselines: readonly Run[];
  /** Every section that any side measured, in catalogue order. */
  readonly sections: readonly PairedSection[];
  /** What is known of the sides together, such as that a baseline is missing. Each run has its own too. */
  readonly notices: readonly Notice[];
  /** Present when it was read from a saved comparison. */
  readonly recorded?: Recorded;
}

export interface PairedSection {
  readonly id: string;
  readonly head?: Table;
  /** In the order of the comparison's baselines. */
  readonly bases: readonly (Table | undefined)[];
  /** In head's order, then those that head lacks. */
  readonly pairs: readonly Pair[];
  /** Why the sides cannot be compared, as a sentence. */
  readonly mismatch?: string;
  /** Head matches some of the baselines, but not all. */
  readonly baselinesDiffer?: boolean;
  /** Set when the sides were measured in turns, so that their entries' rounds pair up. */
  readonly rounds?: Rounds;
}

export interface Pair {
  readonly key: string;
  readonly head?: Entry;
  readonly bases: readonly (Entry | undefined)[];
  readonly recorded?: RecordedRow;
}

export const OUTCOMES = [
  'ignored',
  'below_floor',
  'added',
  'removed',
  'too_few_calls',
  'regression',
  'inconclusive',
  'improvement',
  'unchanged',
] as const;
export type Outcome = (typeof OUTCOMES)[number];
export type OutcomeCounts = Record<Outcome, number>;

/** The outcomes that are listed by default, and that somebody may want gone. */
export const NOTABLE_OUTCOMES: readonly Outcome[] = ['regression', 'inconclusive', 'improvement', 'added', 'removed'];
/** The outcomes of a row that was held to the threshold. */
export const COMPARED: readonly Outcome[] = ['regression', 'inconclusive', 'improvement', 'unchanged'];

/** What each outcome's count is called in a saved comparison. */
export const COUNT_NAMES: Readonly<Record<Outcome, string>> = {
  ignored: 'ignored',
  below_floor: 'below_floor',
  added: 'added',
  removed: 'removed',
  too_few_calls: 'too_few_calls',
  regression: 'regressions',
  inconclusive: 'inconclusive',
  improvement: 'improvements',
  unchanged: 'unchanged',
};

export interface Verdict {
  readonly judged: boolean;
  readonly regressed: boolean;
  readonly regressions: number;
  readonly improvements: number;
  readonly budgetsBroken: number;
  readonly inconclusive: number;
  /** The number of problems. */
  readonly invalid: number;
}

/** What a saved comparison says was decided. */
export interface Recorded {
  readonly verdict: Verdict;
  readonly status: 'compared' | 'no_baseline' | 'unreadable';
  readonly unreadable?: { readonly side: string; readonly error: string };
  /** Which rows the saved comparison lists. */
  readonly rows: 'findings' | 'advisory' | 'all';
  /** It carries our exact values. Otherwise values are display strings, and only recorded changes can be trusted. */
  readonly exact: boolean;
  readonly sections: readonly RecordedSection[];
  readonly budgetRules: number;
  readonly budgets: readonly RecordedCheck[];
  readonly budgetNotes: readonly string[];
  readonly skipped: readonly string[];
  readonly incomplete: readonly string[];
  readonly notices: readonly Notice[];
  /** The name under which it was judged, which `--benchmark` may have set against the run's own. */
  readonly benchmark?: string;
  readonly repository?: string;
  /** The pull request's own head, where a merge commit was measured. */
  readonly pullRequestCommit?: string;
  readonly policyPath?: string;
  /** The text that judged, where the saved comparison or the repository's history holds it. */
  readonly policy?: { readonly source: string; readonly dialect: Dialect };
  /** The saved comparison's own descriptions of the two reports, which are passed on unread. */
  readonly envelope: Readonly<Record<string, unknown>>;
}

export interface RecordedSection {
  readonly id: string;
  readonly judged: boolean;
  readonly minPercentChange: number;
  readonly metrics: readonly string[];
  readonly counts?: OutcomeCounts;
  readonly omittedFromBase: readonly string[];
  readonly omittedFromHead: readonly string[];
}

export interface RecordedRow {
  readonly outcome: Outcome;
  /** Percent, by metric. */
  readonly changes: Readonly<Record<string, number>>;
  readonly crossed: Readonly<Record<string, Direction>>;
}

export interface RecordedCheck {
  readonly resource: string;
  readonly rule: number;
  readonly pattern: string;
  readonly message?: string;
  readonly key?: string;
  readonly location?: Location;
  readonly origin?: Origin;
  /** Both are absent for a check on the count. */
  readonly section?: string;
  readonly metric?: string;
  readonly implied: boolean;
  readonly bound: 'min' | 'max';
  readonly strict: boolean;
  readonly sanity?: boolean;
  readonly relativeTo?: string;
  readonly unit: Unit;
  readonly limit: number;
  readonly actual: number;
  /** How far `limit` and `actual` may be from the true values. */
  readonly rounding: { readonly limit: number; readonly actual: number };
  readonly broken: boolean;
}

/** It was read from a saved comparison that lists findings only, so an entry's absence from it says nothing. */
export function isPartial({ recorded }: Comparison): boolean {
  return recorded !== undefined && recorded.rows !== 'all';
}
