import type { Judgement } from '../../../server/src/judge/model';
import { dialectOf } from '../../../server/src/policy/catalogue';
import type { Entry, Run } from '../../../server/src/results/model';
import { judgedRuns, policyOf, runOf } from '../../support/judging';

/** Entries by key. A number stands for an entry with that `avg`. */
export type Entries = Readonly<Record<string, number | Omit<Entry, 'key'>>>;

export function run(sections: Readonly<Record<string, Entries>>, more: Partial<Run> = {}): Run {
  const tables = Object.entries(sections).map(([section, entries]) => ({
    section,
    entries: Object.entries(entries).map(([key, entry]) =>
      typeof entry === 'number' ? { key, count: 10, share: 25, metrics: { avg: entry } } : { key, ...entry },
    ),
  }));
  return runOf('hotpath', tables, more);
}

export function judged(policyText: string | undefined, head: Run, ...baselines: Run[]): Judgement {
  const policy = policyText === undefined ? undefined : policyOf(policyText, dialectOf(head.tool));
  return judgedRuns(policy, ...baselines, head);
}

export const ALLOC_POLICY = `pr_check = "fail"
[functions.alloc]
fail_check = true
min_percent_change = 20
metrics = ["avg"]
`;

/** `f0`, `f1` and so on, each with the value that `valueAt` gives. */
export function many(count: number, valueAt: (index: number) => number): Entries {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, valueAt(index)]));
}
