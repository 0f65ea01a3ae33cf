/** A policy is exactly hotpath's grammar. A gate adds resources and keys for other tools. */
export type Dialect = 'policy' | 'gate';

/** Values are held in nanoseconds, bytes, bytes per second (`throughput`), per second (`rate`) and percent. */
export const UNITS = [
  'duration',
  'bytes',
  'throughput',
  'rate',
  'percent',
  'calls',
  'count',
  'instructions',
  'number',
] as const;
export type Unit = (typeof UNITS)[number];

/** The units whose values depend on the machine's speed. */
export const TIMED_UNITS: readonly Unit[] = ['duration', 'rate', 'throughput'];

export type Direction = 'up' | 'down';

export interface MetricSpec {
  /** A final `P` stands for any percentile: `P` for `p95`, `wait_P` for `wait_p99.9`. */
  readonly name: string;
  readonly unit: Unit;
  readonly worse: Direction;
  readonly doc: string;
  /** Each entry states its own unit, so a limit may be a duration, a size or a plain number. */
  readonly unitFromEntry?: boolean;
  /** A budget limit is a plain number, although the value is shown in `unit`. */
  readonly plainLimit?: boolean;
  /** `confidence = "separated"` applies to this metric. */
  readonly bounded?: boolean;
}

export interface SectionDefaults {
  readonly judged: boolean;
  readonly failCheck: boolean;
  readonly minPercentChange: number;
  readonly metrics: readonly string[];
  readonly minCalls: number;
  readonly confidence: 'separated' | 'none';
  readonly regressAgainst: 'every' | 'any';
}

export interface SectionSpec {
  /** The table's name in a policy, such as `functions.alloc`. */
  readonly id: string;
  readonly resource: string;
  readonly family: string;
  readonly title: string;
  readonly doc: string;
  readonly metrics: readonly MetricSpec[];
  readonly defaults: SectionDefaults;
  /** How to get the section measured, as the end of a sentence. */
  readonly remedy: string;
  /** hotpath documents no budget limit table for it. */
  readonly undocumentedBudget?: boolean;
  /** Metrics that `init` writes beside the built-in ones, where the results hold them. Few tools do. */
  readonly startingMetrics?: readonly string[];
  /** The `min_change` that `init` writes, and the comment above it. */
  readonly startingAllowance?: { readonly amount: number | string; readonly why: string };
  /** hotpath reports it but never judges it, so no policy can name it. */
  readonly shownOnly?: boolean;
  /** Where hotpath's report holds it. */
  readonly reportField?: string;
}

export interface ResourceSpec {
  readonly name: string;
  readonly dialect: Dialect;
  readonly doc: string;
  /** What one entry is called. */
  readonly noun: string;
  /** What patterns are matched against. */
  readonly keyDoc: string;
  /** Keys are several parts joined by ` | `, so a pattern for the first part needs a trailing `*`. */
  readonly composite?: boolean;
  /** The built-in `min_percent_total`. A resource without one does not take the key. */
  readonly floor?: number;
  /** The key that bounds the count in a budget, and the count's column in a comparison. */
  readonly countKey: string;
  /** Entries are chosen by `names`, and neither the resource nor its sections take `ignore`. */
  readonly byName?: boolean;
  /** Takes `higher_is_better` and `lower_is_better`. */
  readonly turnsDirection?: boolean;
  /** Those that a policy can name. */
  readonly sections: readonly SectionSpec[];
  readonly shownSections: readonly SectionSpec[];
}
