import { checksOf, type Finding, findingsOf, isRegression, isSameCheck, type RowIn, rowOf } from '../judge/findings';
import type { BudgetCheck, Judgement } from '../judge/model';
import type { Pair, PairedSection } from '../results/comparison';
import type { MeasuredEntry } from './locator';
import type { Benchmark } from './model';

/** An entry in one section that measured it. */
export interface EntryInSection {
  readonly paired: PairedSection;
  readonly pair: Pair;
  /** Absent when the section was not compared. */
  readonly judged?: RowIn;
  /** Set when it regressed in CI, and the preview says otherwise. */
  readonly regressedInCi?: RowIn;
}

/** All that one benchmark says about one entry. */
export interface EntryResults {
  readonly measurements: readonly EntryInSection[];
  readonly checks: readonly BudgetCheck[];
  /** Budgets that broke in CI, and do not in the preview. */
  readonly brokenInCi: readonly BudgetCheck[];
}

export function resultsOf({ judgement, recorded }: Benchmark, entry: MeasuredEntry): EntryResults {
  const inCi = recorded === judgement ? undefined : recorded;
  const measurements = judgement.comparison.sections.flatMap((paired): EntryInSection[] => {
    const index = entry.indexes[paired.id] ?? -1;
    const pair = paired.pairs[index];
    if (!pair) return [];
    const judged = rowOf(judgement, paired, pair, index);
    const then = inCi && rowOf(inCi, paired, pair, index);
    return [{ paired, pair, judged, regressedInCi: isRegression(then) && !isRegression(judged) ? then : undefined }];
  });
  const checks = checksOf(judgement, entry.resource, entry.key);
  const recordedChecks = inCi ? checksOf(inCi, entry.resource, entry.key) : [];
  const brokenInCi = recordedChecks.filter((then) => then.broken && !isStillBroken(judgement, then));
  return { measurements, checks, brokenInCi };
}

/** The regressions and broken budgets of a recorded verdict that the preview does not have. */
export function foundOnlyInCi({ judgement, recorded }: Pick<Benchmark, 'judgement' | 'recorded'>): Finding[] {
  if (!recorded || recorded === judgement) return [];
  return findingsOf(recorded).filter((then) =>
    then.kind === 'budget'
      ? !isStillBroken(judgement, then.check)
      : then.kind === 'regression' && !isRegression(rowOf(judgement, then.section.paired, then.row.pair)),
  );
}

function isStillBroken(preview: Judgement, then: BudgetCheck): boolean {
  return checksOf(preview, then.resource, then.entity?.key).some((now) => now.broken && isSameCheck(now, then));
}
