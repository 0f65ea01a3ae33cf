import { groupBy } from '../common/group-by';
import type { Pair, PairedSection } from '../results/comparison';
import type { BudgetCheck, JudgedRow, JudgedSection, Judgement } from './model';

export interface RowIn {
  readonly section: JudgedSection;
  readonly row: JudgedRow;
}

const rowsByPair = new WeakMap<JudgedSection, Map<Pair, JudgedRow>>();

const checksByKey = new WeakMap<Judgement, Map<string | undefined, BudgetCheck[]>>();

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
