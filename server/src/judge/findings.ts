import { groupBy } from '../common/group-by';
import type { Notice } from '../common/notice';
import { findSection } from '../policy/catalogue';
import type { Pair, PairedSection } from '../results/comparison';
import { firstBase } from '../results/pair';
import type { Target } from '../source/target';
import { isBlockingBudget, isBrokenBudget } from './budgets';
import { changeOf } from './crossing';
import type { BudgetCheck, JudgedRow, JudgedSection, Judgement } from './model';
import { notableRows } from './section';

export type Finding = {
  /** Absent for a budget that matched nothing. */
  readonly subject?: Target;
  /** Its section or rule has `fail_check`. */
  readonly blocking: boolean;
  /** It is blocking, and `pr_check` lets the check fail. */
  readonly failsCheck: boolean;
} & (
  | { readonly kind: 'regression' | 'inconclusive'; readonly section: JudgedSection; readonly row: JudgedRow }
  | { readonly kind: 'budget'; readonly check: BudgetCheck }
);

/** Regressions of judged sections, broken budgets, then inconclusive rows. Blocking ones come first. */
export function findingsOf(judgement: Judgement): Finding[] {
  const fails = judgement.check === 'failure';
  const sure: Finding[] = [];
  const unsure: Finding[] = [];
  for (const section of judgement.sections) {
    const { rules, counts } = section;
    if (!rules.judged.value || counts.regression + counts.inconclusive === 0) continue;
    for (const row of notableRows(section)) {
      const kind = row.outcome;
      if ((kind !== 'regression' && kind !== 'inconclusive') || !row.rules.judged.value) continue;
      const blocking = isBlockingRow(row);
      const finding = { kind, section, row, subject: subjectOf(section, row), blocking, failsCheck: blocking && fails };
      (kind === 'regression' ? sure : unsure).push(finding);
    }
  }
  for (const check of judgement.budgets.checks.filter(isBrokenBudget)) {
    const blocking = isBlockingBudget(check);
    sure.push({ kind: 'budget', check, subject: subjectOfCheck(check), blocking, failsCheck: blocking && fails });
  }
  return [...sure.filter(({ blocking }) => blocking), ...sure.filter(({ blocking }) => !blocking), ...unsure];
}

/** Blocking findings first. Then a broken budget, which someone set by hand, comes before the largest changes. */
export function gravestFirst(findings: readonly Finding[]): Finding[] {
  const rank = ({ kind, blocking }: Finding) =>
    (blocking ? 0 : 3) + ['budget', 'regression', 'inconclusive'].indexOf(kind);
  const size = (finding: Finding) =>
    Math.abs(
      finding.kind === 'budget' ? changeOf(finding.check.limit, finding.check.actual) : (finding.row.change ?? 0),
    );
  return findings.toSorted((a, b) => rank(a) - rank(b) || size(b) - size(a));
}

export function subjectOf({ rules }: JudgedSection, { pair }: JudgedRow): Target {
  return targetOf(rules.spec.resource, pair);
}

/** The entry that a notice is about, if it is about one. */
export function subjectOfNotice({ comparison }: Judgement, { resource, subject }: Notice): Target | undefined {
  if (resource === undefined) return undefined;
  const own = comparison.sections.filter(({ id }) => findSection(id)?.resource === resource);
  const [pair] = own.flatMap(({ pairs }) => pairs.find(({ key }) => key === subject) ?? []);
  return pair && targetOf(resource, pair);
}

function targetOf(resource: string, pair: Pair): Target {
  const base = firstBase(pair);
  return {
    resource,
    key: pair.key,
    location: pair.head?.location ?? base?.location,
    origin: (pair.head ?? base)?.origin,
  };
}

export function subjectOfCheck({ resource, entity }: BudgetCheck): Target | undefined {
  return entity && { resource, key: entity.key, location: entity.location, origin: entity.origin };
}

export function isBlockingRow({ outcome, rules }: JudgedRow): boolean {
  return outcome === 'regression' && rules.judged.value && rules.failCheck.value;
}

export interface RowIn {
  readonly section: JudgedSection;
  readonly row: JudgedRow;
}

const rowsByPair = new WeakMap<JudgedSection, Map<Pair, JudgedRow>>();

const checksByKey = new WeakMap<Judgement, Map<string | undefined, BudgetCheck[]>>();

export function isRegression(judged: RowIn | undefined): boolean {
  return judged?.row.outcome === 'regression' && judged.row.rules.judged.value;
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
