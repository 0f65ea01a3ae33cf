import type { Span } from '../common/span';
import type { Dialect, ResourceSpec, SectionSpec, Unit } from './catalogue';
import { matches } from './pattern';

export type { Span };

/** A value and where it is written. Without a span it is the built-in value. */
export interface Setting<T> {
  readonly value: T;
  readonly span?: Span;
}

/** An amount in the base unit of its kind. A bare TOML number has the unit `number`, whatever it bounds. */
export interface Quantity {
  readonly amount: number;
  readonly unit: Unit;
}

export type PrCheck = 'off' | 'report' | 'fail' | 'failures_only';
export type OnProblem = 'fail' | 'list';

/** A valid policy or gate, with every built-in value filled in. */
export interface Policy {
  readonly dialect: Dialect;
  readonly text: string;
  readonly prCheck: Setting<PrCheck>;
  readonly prComment: Setting<'always' | 'on_change'>;
  /** These three are `list` in a policy, which has no such keys. */
  readonly onMissing: Setting<OnProblem>;
  readonly onAdded: Setting<OnProblem>;
  readonly onConditions: Setting<OnProblem>;
  /** Every resource that the text mentions, in catalogue order. */
  readonly resources: readonly ResourceRules[];
  /** Every section that is written, in catalogue order. */
  readonly sections: readonly SectionRules[];
  /** By resource in catalogue order, then in file order. */
  readonly budgets: readonly BudgetRule[];
}

export interface ResourceRules {
  readonly spec: ResourceSpec;
  readonly span?: Span;
  readonly ignore: readonly Setting<string>[];
  /** 0 for a resource that has no floor. */
  readonly minPercentTotal: Setting<number>;
  readonly names: readonly Setting<string>[];
  readonly higherIsBetter: readonly Setting<string>[];
  readonly lowerIsBetter: readonly Setting<string>[];
}

export interface SectionRules extends SectionSettings {
  readonly spec: SectionSpec;
  readonly resource: ResourceRules;
  /** The table's header, or the first key that opens it. */
  readonly span?: Span;
  /** No policy applies, and these are the few settings that a saved comparison states. */
  readonly recorded?: boolean;
  /** A gate's overrides, in file order. With them, `judged` says whether any entry is. See `rulesFor`. */
  readonly overrides?: readonly Override[];
  /** Set when these are the rules of the entries that an override matches. */
  readonly override?: Override;
}

export interface Override {
  /** The 0-based position in its resource's `overrides`. */
  readonly index: number;
  readonly match: Setting<string>;
  /** What it writes for this section, which may be nothing. */
  readonly settings: Partial<SectionSettings>;
}

export interface SectionSettings {
  readonly judged: Setting<boolean>;
  readonly failCheck: Setting<boolean>;
  readonly minPercentChange: Setting<number>;
  readonly metrics: Setting<readonly string[]>;
  readonly minCalls: Setting<number>;
  readonly ignore: readonly Setting<string>[];
  readonly confidence: Setting<'separated' | 'none'>;
  readonly minChange?: Setting<Quantity>;
  readonly regressAgainst: Setting<'every' | 'any'>;
}

export interface BudgetRule {
  readonly resource: ResourceRules;
  /** The 0-based position in its resource's `budgets`. */
  readonly index: number;
  readonly span?: Span;
  readonly match: Setting<string>;
  /** 1 without a span when it is the implied "it ran" check. */
  readonly minCount: Setting<number>;
  readonly maxCount?: Setting<number>;
  /** In file order. A range gives two. */
  readonly limits: readonly BudgetLimit[];
  readonly message?: string;
  readonly failCheck: Setting<boolean>;
  readonly relativeTo?: Setting<string>;
  readonly sanity: boolean;
}

export interface BudgetLimit {
  readonly section: SectionSpec;
  readonly metric: string;
  /** `worse` is a bare value: an inclusive limit in the metric's worse direction, which an entry may turn. */
  readonly bound: 'worse' | 'min' | 'max' | 'below' | 'above';
  /** Under `relative_to`, a percentage of the partner's value. The span is that of the value. */
  readonly limit: Setting<Quantity>;
}

/** The patterns that keep entries out of a section: its own, then its resource's. */
export function ignoresOf(rules: SectionRules): Setting<string>[] {
  return [...rules.ignore, ...rules.resource.ignore];
}

/** The rules that judge one entry: the section's, with the settings of the first override that matches it. */
export function rulesFor(rules: SectionRules, key: string): SectionRules {
  const override = rules.overrides?.find(({ match }) => matches(match.value, key));
  return override ? withOverride(rules, override) : rules;
}

/** An override's `ignore` adds to the section's, as the section's adds to the resource's. */
export function withOverride(rules: SectionRules, override: Override): SectionRules {
  const ignore = [...rules.ignore, ...(override.settings.ignore ?? [])];
  return { ...rules, ...override.settings, ignore, overrides: undefined, override };
}

/** Every set of rules that an entry of the section can get: each override's, then the section's own. */
export function variantsOf(rules: SectionRules): SectionRules[] {
  const overridden = rules.overrides?.map((override) => withOverride(rules, override)) ?? [];
  const coversAll = rules.overrides?.some(({ match }) => match.value === '*');
  return coversAll ? overridden : [...overridden, rules];
}
