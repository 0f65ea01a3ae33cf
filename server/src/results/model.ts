import type { Notice } from '../common/notice';
import { counted } from '../common/wording';
import type { Unit } from '../policy/catalogue';

/** One side of a comparison, from any tool. It is plain JSON data, so that it can cross threads and be stored. */
export interface Run {
  readonly kind: 'run';
  /** The name of a tool in `tools/registry.ts`. */
  readonly tool: string;
  /** The shape that was recognised, such as `hotpath-report` or `k6-points`. */
  readonly format: string;
  /** One for each catalogue section that was measured. */
  readonly tables: readonly Table[];
  readonly conditions: Conditions;
  readonly notices: readonly Notice[];
  readonly benchmark?: string;
  readonly commit?: string;
  /** What was measured is `commit` with changes that were not committed. */
  readonly uncommitted?: boolean;
  readonly createdAt?: string;
  /** The path from the repository's root to the folder that locations start from. */
  readonly sourceRoot?: string;
  readonly embeddedPolicy?: { readonly source: string; readonly path?: string };
  readonly totals?: RunTotals;
  /** The section that the user told the tool to compare by. */
  readonly primarySection?: string;
  readonly workload?: Workload;
  /** Set when it stands for all the rounds of one side. Its values are then those of the median round. */
  readonly rounds?: Rounds;
}

/** A measurement that took turns between two sides. */
export interface Rounds {
  /** Equal on its two sides, and on no other run. */
  readonly id: string;
  readonly side: 'base' | 'head';
  readonly count: number;
  /** How often it could have stopped. */
  readonly looks: number;
  /** The judged metrics of all rows when it was measured. It is kept, so that ignoring one row never changes another. */
  readonly tests: number;
  readonly outOfTime?: boolean;
}

/** What an entry measured in one round. A round that lacked the entry has no metrics. */
export type Round = Pick<Entry, 'metrics' | 'distributions'>;

/** What the run says it was doing. Sides that differ in this did unlike work. */
export interface Workload {
  readonly program?: string;
  /** The Criterion benchmark that a profile was taken of, and how often it ran. */
  readonly benchmark?: string;
  readonly iterations?: string;
}

export interface RunTotals {
  readonly elapsed?: number;
  readonly allocated?: number;
  readonly peak_rss?: number;
}

/** What the run states about where it ran. Never a host or user name. */
export interface Conditions {
  readonly cpu?: string;
  readonly cores?: number;
  /** Compared between sides, so it holds no patch or kernel version. */
  readonly os?: string;
  readonly architecture?: string;
  readonly runtime?: string;
  readonly build?: 'release' | 'debug';
  readonly debugger?: boolean;
  readonly toolVersion?: string;
}

export interface Table {
  /** The catalogue's section id. */
  readonly section: string;
  /** Keys are unique. A failed, empty or duplicated case is not here: it is one of the run's problems. */
  readonly entries: readonly Entry[];
  /** Rows listed and rows measured, where the result states them. */
  readonly coverage?: Coverage;
  /** Where entries are sums of rows and the list was cut: the most that the missing rows can add to a sum. */
  readonly mostOmitted?: number;
  /** hotpath's profiling mode. Under `alloc-count`, byte metrics hold numbers of allocations. */
  readonly mode?: string;
  readonly percentiles?: readonly number[];
  /** What must be equal on both sides for the values to be comparable, by name. */
  readonly environment?: Readonly<Record<string, string>>;
}

export interface Coverage {
  readonly included: number;
  readonly total: number;
}

export type Interval = readonly [low: number, high: number];

export interface Entry {
  readonly key: string;
  /** What it is, surest first, where its key depends on its neighbours or on a name. Only pairing reads it. */
  readonly identities?: readonly string[];
  /** Calls, requests, samples or runs. */
  readonly count?: number;
  /** Percent of the section's total. */
  readonly share?: number;
  /** By policy metric name, finite and in base units. What was not measured is absent, never 0. */
  readonly metrics: Readonly<Record<string, number>>;
  /** Confidence bounds, by metric. */
  readonly bounds?: Readonly<Record<string, Interval>>;
  /** How far the true value may be from a rounded one, by metric. */
  readonly rounding?: Readonly<Record<string, number>>;
  /** Metrics whose value was there but made no sense, as against one that says "not measured". */
  readonly unreadable?: readonly string[];
  /** Metrics that the report carries, but with `-` or `N/A` for this entry. */
  readonly blank?: readonly string[];
  /** Answers percentiles that `metrics` does not list. The key is the metric's prefix: empty, or such as `ttfb_`. */
  readonly distributions?: Readonly<Record<string, Distribution>>;
  /** The tool set outliers aside before it computed the bounds, so they are all that decides. */
  readonly outliersRemoved?: boolean;
  /** Its tool often gives a time with no bounds. That is then no problem, but only a doubling is sure. */
  readonly boundsOptional?: boolean;
  /** One for each of the run's rounds. */
  readonly rounds?: readonly Round[];
  /** The unit of a custom reading. */
  readonly unit?: Unit;
  /** Set for a custom reading that is a rate in a unit which is not converted. */
  readonly worse?: 'down';
  /** Entries are compared only when this is equal: a trace's vantage point, or a reading's dimension. */
  readonly basis?: string;
  /** The case's arguments, which choose among the partners of a relative budget. */
  readonly parameters?: string;
  readonly location?: Location;
  readonly origin?: Origin;
}

/** Few samples are kept whole, in ascending order. Many are kept as values by percentile, such as `{ "99.9": 5 }`. */
export type Distribution =
  | { readonly rule: 'nearest-rank' | 'linear'; readonly sorted: readonly number[] }
  | { readonly rule: 'table'; readonly values: Readonly<Record<string, number>> };

/** As reported: 1-based, and not to be trusted as a path. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
}

/** What a result says about the source of an entry. The `kind` and the other fields are those of one tool's locator. */
export interface Origin {
  readonly kind: string;
  readonly [field: string]: string | undefined;
}

/** The kind of machine, which says nothing of whose it is. */
export type Machine = Pick<Conditions, 'cpu' | 'cores' | 'os' | 'architecture'>;

/** Such as "Apple M2, 8 cores, Darwin, arm64". Empty when nothing is stated. */
export function describeMachine({ cpu, cores, os, architecture }: Machine): string {
  return [cpu, cores && counted(cores, 'core'), os, architecture].filter(Boolean).join(', ');
}
