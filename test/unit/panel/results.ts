import { judge } from '../../../server/src/judge/judge';
import type { Judgement } from '../../../server/src/judge/model';
import { dialectOf, type Tool } from '../../../server/src/policy/catalogue';
import { parsePolicy } from '../../../server/src/policy/parse';
import type { Entry, Run } from '../../../server/src/results/model';
import { pairRuns } from '../../../server/src/results/pair';

/** Entries by key. A number stands for an entry with that `avg`. */
export type Entries = Readonly<Record<string, number | Omit<Entry, 'key'>>>;

export function run(sections: Readonly<Record<string, Entries>>, more: Partial<Run> = {}): Run {
  const tables = Object.entries(sections).map(([section, entries]) => ({
    section,
    entries: Object.entries(entries).map(([key, entry]) =>
      typeof entry === 'number' ? { key, count: 10, share: 25, metrics: { avg: entry } } : { key, ...entry },
    ),
  }));
  const tool: Tool = more.tool ?? 'hotpath';
  return { kind: 'run', tool, format: 'test', tables, conditions: {}, notices: [], ...more };
}

export function judged(policyText: string | undefined, head: Run, ...baselines: Run[]): Judgement {
  const parsed = policyText === undefined ? undefined : parsePolicy(policyText, { dialect: dialectOf(head.tool) });
  if (parsed && !parsed.policy) throw new Error(parsed.problems.map(({ message }) => message).join('\n'));
  return judge(pairRuns(head, baselines), parsed?.policy);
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
