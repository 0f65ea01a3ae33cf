import type { BudgetCheck, JudgedRow, JudgedSection, Judgement } from '../judge/model';
import type { Pair, PairedSection } from '../results/comparison';
import { groupBy } from '../results/group-by';
import type { Benchmark } from './session';
import type { MeasuredEntry } from './state/sources';

export interface RowIn {
  readonly section: JudgedSection;
  readonly row: JudgedRow;
}

/** An entry in one section that measured it. */
export interface Measurement {
  readonly paired: PairedSection;
  readonly pair: Pair;
  /** Absent when the section was not compared. */
  readonly judged?: RowIn;
  /** Set when it regressed in CI, and the preview says otherwise. */
  readonly regressedInCi?: RowIn;
}

/** All that one benchmark says about one entry. */
export interface Standing {
  readonly measurements: readonly Measurement[];
  readonly checks: readonly BudgetCheck[];
  /** Budgets that broke in CI, and do not in the preview. */
  readonly brokenInCi: readonly BudgetCheck[];
}

const rowsByPair = new WeakMap<JudgedSection, Map<Pair, JudgedRow>>();
const checksByKey = new WeakMap<Judgement, Map<string | undefined, BudgetCheck[]>>();

export function standingOf({ judgement, recorded }: Benchmark, entry: MeasuredEntry): Standing {
  const inCi = recorded === judgement ? undefined : recorded;
  const measurements = judgement.comparison.sections.flatMap((paired): Measurement[] => {
    const index = entry.indexes[paired.id] ?? -1;
    const pair = paired.pairs[index];
    if (!pair) return [];
    const judged = rowOf(judgement, paired, pair, index);
    const then = inCi && rowOf(inCi, paired, pair, index);
    return [{ paired, pair, judged, regressedInCi: isRegression(then) && !isRegression(judged) ? then : undefined }];
  });
  const checks = checksOf(judgement, entry.resource, entry.key);
  const recordedChecks = inCi ? checksOf(inCi, entry.resource, entry.key) : [];
  const brokenInCi = recordedChecks.filter(
    (then) => then.broken && !checks.some((now) => now.broken && isSameCheck(now, then)),
  );
  return { measurements, checks, brokenInCi };
}

export function isRegression(judged: RowIn | undefined): boolean {
  return judged?.row.outcome === 'regression' && judged.section.rules.judged.value;
}

export function isSameCheck(a: BudgetCheck, b: BudgetCheck): boolean {
  return a.pattern === b.pattern && a.section === b.section && a.metric === b.metric && a.bound === b.bound;
}

/** A row usually stands at its pair's `index`, which spares building a table of them on each keystroke. */
export function rowOf(judgement: Judgement, paired: PairedSection, pair: Pair, index = -1): RowIn | undefined {
  const section = judgement.sections.find((each) => each.paired === paired);
  if (!section) return undefined;
  const usual = section.rows[index];
  if (usual?.pair === pair) return { section, row: usual };
  const rows = rowsByPair.get(section) ?? new Map(section.rows.map((row) => [row.pair, row]));
  rowsByPair.set(section, rows);
  const row = rows.get(pair);
  return row && { section, row };
}

export function checksOf(judgement: Judgement, resource: string, key: string | undefined): BudgetCheck[] {
  const byKey = checksByKey.get(judgement) ?? groupBy(judgement.budgets.checks, ({ entity }) => entity?.key);
  checksByKey.set(judgement, byKey);
  return byKey.get(key)?.filter((check) => check.resource === resource) ?? [];
}
