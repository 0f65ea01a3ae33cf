import type { Policy } from '../../policy/model';
import type { Entry, Run } from '../../results/model';

/** One fault that was put into the run, and what the judge made of it. */
export interface Trial {
  /** A section's id, or a budget's name. */
  readonly rule: string;
  readonly metric?: string;
  readonly caught: boolean;
  readonly failsCheck: boolean;
  /** How many times worse the typical entry must get to be caught, where it has a value to multiply. */
  readonly factor?: number;
  /** What was caught, or why nothing can be. */
  readonly detail: string;
}

export function blind(rule: string, detail: string, metric?: string): Trial {
  return { rule, metric, caught: false, failsCheck: false, detail };
}

/** Each rule is tried alone, so that another which is already broken cannot pass for it, or withhold its finding. */
export function only(policy: Policy, rules: Partial<Pick<Policy, 'sections' | 'budgets'>>): Policy {
  return { ...policy, sections: [], budgets: [], ...rules };
}

export function withEntries(run: Run, change: (entries: readonly Entry[], section: string) => readonly Entry[]): Run {
  return { ...run, tables: run.tables.map((table) => ({ ...table, entries: change(table.entries, table.section) })) };
}

export function withValue(entry: Entry, metric: string, value: number): Entry {
  return { ...entry, metrics: { ...entry.metrics, [metric]: value } };
}
