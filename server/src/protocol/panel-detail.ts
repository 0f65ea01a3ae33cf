// What the panel is told about a chosen row.

import type { HistoryChart } from '../common/history-chart';
import type { Link, RowSummary } from './panel';
import type { RowCauses } from './panel-causes';

export interface Detail {
  readonly id: string;
  readonly summary: RowSummary;
  readonly section: string;
  readonly why: string;
  /** The policy line that decided. */
  readonly rule?: Link;
  readonly sides: readonly string[];
  readonly metrics: readonly MetricRow[];
  readonly rounds: readonly RoundsChart[];
  readonly intervals: readonly IntervalChart[];
  readonly ladders: readonly Ladder[];
  readonly causes?: RowCauses;
  readonly history: EntryHistory;
  readonly siblings: readonly Sibling[];
  readonly source: Excerpt | { readonly missing: string };
  readonly answers: readonly AnswerChoice[];
}

export interface EntryHistory {
  readonly charts: readonly HistoryChart[];
  /** Why measurements are missing from the charts. */
  readonly warnings: readonly string[];
  /** The row is a regression that some commit made. */
  readonly canFindCommit: boolean;
}

export interface MetricRow {
  readonly metric: string;
  /** One for each side. */
  readonly values: readonly string[];
  readonly change: string;
  readonly judged: boolean;
  /** Set where the threshold was crossed. */
  readonly crossed?: 'worse' | 'better';
}

/** Places are shares of their scale, from 0 to 1. */
export interface RoundsChart {
  readonly title: string;
  readonly axis: readonly [low: string, high: string];
  readonly rounds: readonly { readonly base: number; readonly head: number; readonly text: string }[];
  /** The estimate and its interval, on one scale with no change and the threshold. */
  readonly change: {
    readonly text: string;
    readonly at: number;
    readonly range: readonly [low: number, high: number];
    readonly none: number;
    readonly threshold: { readonly at: number; readonly text: string };
  };
}

export interface IntervalChart {
  readonly metric: string;
  readonly sides: readonly {
    readonly label: string;
    readonly text: string;
    readonly at: number;
    readonly range?: readonly [low: number, high: number];
  }[];
}

export interface Ladder {
  readonly title: string;
  readonly rungs: readonly {
    readonly metric: string;
    readonly label: string;
    readonly base?: { readonly text: string; readonly size: number };
    readonly head?: { readonly text: string; readonly size: number };
    readonly change: string;
    readonly crossed?: MetricRow['crossed'];
  }[];
}

export interface Sibling extends RowSummary {
  readonly id: string;
  readonly group: string;
  readonly section: string;
}

export interface Excerpt {
  readonly place: string;
  readonly firstLine: number;
  readonly lines: readonly string[];
  /** The file's, without the dot. It chooses the syntax colours. */
  readonly extension: string;
  /** The number of the line that holds the name. */
  readonly nameLine: number;
  readonly cut: boolean;
  readonly note?: string;
}

export interface AnswerChoice {
  readonly action: string;
  readonly title: string;
  /** What else it changes, or why it cannot be taken. */
  readonly detail?: string;
  readonly takesReason: boolean;
  readonly disabled: boolean;
}
