import type { Comparison } from '../../../server/src/results/comparison';
import type { Entry, Run, Table } from '../../../server/src/results/model';
import { pairRuns } from '../../../server/src/results/pair';
import { runOf } from '../../support/judging';

export function entry(key: string, avg = 1024, share = 10): Entry {
  return { key, count: 10, share, metrics: { avg, total: avg * 10, p95: avg * 2 } };
}

export function table(section: string, entries: readonly (Entry | string)[], more: Partial<Table> = {}): Table {
  return { section, entries: entries.map((each) => (typeof each === 'string' ? entry(each) : each)), ...more };
}

export function run(tables: readonly Table[], tool = 'hotpath'): Run {
  return runOf(tool, tables);
}

/** Head against a baseline, which is the same unless it is given. */
export function compared(head: readonly Table[], base = head, tool = 'hotpath'): Comparison {
  return pairRuns(run(head, tool), [run(base, tool)]);
}

/** The same rows, as if they were all that a body without `--full` listed. */
export function findingsOnly(comparison: Comparison): Comparison {
  const counts = { regressions: 0, improvements: 0, budgetsBroken: 0, inconclusive: 0, invalid: 0 };
  const sections = comparison.sections.map(({ id }) => ({
    id,
    judged: true,
    minPercentChange: 20,
    metrics: ['avg'],
    omittedFromBase: [],
    omittedFromHead: [],
  }));
  const lists = { sections, budgets: [], budgetNotes: [], skipped: [], notices: [], incomplete: [] };
  const verdict = { judged: true, regressed: false, ...counts };
  return {
    ...comparison,
    recorded: { verdict, status: 'compared', rows: 'findings', exact: false, budgetRules: 0, envelope: {}, ...lists },
  };
}

export { policyOf } from '../../support/judging';
