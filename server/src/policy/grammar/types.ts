import type { MetricSpec, ResourceSpec, SectionSpec } from '../catalogue';

export interface TableSpec {
  readonly role:
    | 'top'
    | 'resource'
    | 'section'
    | 'override'
    | 'settings'
    | 'budget'
    | 'count'
    | 'limits'
    | 'range'
    | 'benchmark'
    | 'service'
    | 'env';
  readonly resource?: ResourceSpec;
  /** Set for a section, for an override's settings, for a budget's limit table, and for a range within it. */
  readonly section?: SectionSpec;
  /** In the order in which messages list them. Percentiles are not among them. */
  readonly keys: readonly KeySpec[];
  /** Answers for keys that cannot be listed: percentiles, benchmark names and environment variables. */
  readonly otherKey?: (name: string) => KeySpec | undefined;
}

export interface KeySpec {
  readonly name: string;
  /** Markdown sentences. The type, range and built-in value are in the other fields. */
  readonly doc: string;
  readonly value: ValueSpec;
  /** What holds when the key is not written. */
  readonly builtIn?: boolean | number | string | readonly string[];
  readonly required?: boolean;
  /** A policy file does not take it. */
  readonly gateOnly?: boolean;
}

/** What a string stands for, which decides how it is completed. */
export type TextRole = 'pattern' | 'name' | 'message' | 'path' | 'argument';

export type ValueSpec =
  | { readonly type: 'boolean' }
  | { readonly type: 'enum'; readonly values: readonly { readonly name: string; readonly doc: string }[] }
  | NumberSpec
  | { readonly type: 'numbers'; readonly item: NumberSpec }
  /** How long something may take, such as `"10m"`. */
  | { readonly type: 'time-limit' }
  | { readonly type: 'string'; readonly role: TextRole; readonly maxBytes?: number }
  | { readonly type: 'strings'; readonly role: TextRole; readonly maxItems?: number; readonly nonEmpty?: boolean }
  | { readonly type: 'metrics'; readonly section: SectionSpec }
  | QuantitySpec
  | { readonly type: 'table'; readonly table: TableSpec }
  /** An array of tables, written `[[name]]`. */
  | { readonly type: 'tables'; readonly table: TableSpec }
  | { readonly type: 'either'; readonly options: readonly ValueSpec[] };

export interface NumberSpec {
  readonly type: 'number';
  readonly whole: boolean;
  readonly min: number;
  readonly max?: number;
}

/** `duration`, `size` and `percentage` are strings, such as `"5 ms"`, `"1.5 KB"` and `"95%"`. */
export type QuantityForm = 'duration' | 'size' | 'percentage' | 'whole' | 'number';

/** A budget limit or `min_change`. Under `relative_to`, a limit takes the form `percentage` and no other. */
export interface QuantitySpec {
  readonly type: 'quantity';
  readonly forms: readonly QuantityForm[];
  /** Nothing is rounded, and `"0.5 B"` is allowed. */
  readonly fractional?: boolean;
  /** The metric that a limit bounds. `min_change` has none. */
  readonly metric?: MetricSpec;
  /** In a gate, a limit may instead be this table of bounds. */
  readonly range?: TableSpec;
}
