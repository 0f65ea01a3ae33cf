import type { Comparison } from '../results/comparison';
import type { Location, Origin } from '../results/model';
import { isBrokenBudget } from './budgets';
import type { BudgetCheck, JudgedRow, JudgedSection, Judgement } from './model';
import { firstBase } from './pair';

/** Which entry something is about, in the shape that the source index takes. */
export interface Subject {
  readonly resource: string;
  readonly key: string;
  readonly location?: Location;
  readonly origin?: Origin;
}

export type Finding = {
  /** Absent for a budget that matched nothing. */
  readonly subject?: Subject;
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
  const weight = (blocking: boolean) => ({ blocking, failsCheck: blocking && judgement.check === 'failure' });
  const sure: Finding[] = [];
  const unsure: Finding[] = [];
  for (const section of judgement.sections) {
    const { rules, counts } = section;
    if (!rules.judged.value || counts.regression + counts.inconclusive === 0) continue;
    for (const row of section.rows) {
      const kind = row.outcome;
      if (kind === 'regression')
        sure.push({ kind, section, row, subject: subjectOf(section, row), ...weight(rules.failCheck.value) });
      if (kind === 'inconclusive')
        unsure.push({ kind, section, row, subject: subjectOf(section, row), ...weight(false) });
    }
  }
  for (const check of judgement.budgets.checks.filter(isBrokenBudget)) {
    sure.push({
      kind: 'budget',
      check,
      subject: subjectOfCheck(check),
      ...weight(check.rule?.failCheck.value ?? false),
    });
  }
  return [...sure.filter(({ blocking }) => blocking), ...sure.filter(({ blocking }) => !blocking), ...unsure];
}

export function subjectOf({ rules }: JudgedSection, { pair }: JudgedRow): Subject {
  const base = firstBase(pair);
  return {
    resource: rules.spec.resource,
    key: pair.key,
    location: pair.head?.location ?? base?.location,
    origin: (pair.head ?? base)?.origin,
  };
}

export function subjectOfCheck({ resource, entity }: BudgetCheck): Subject | undefined {
  return entity && { resource, key: entity.key, location: entity.location, origin: entity.origin };
}

/** It was read from a body that lists findings only, so an entry's absence from it says nothing. */
export function isPartial({ recorded }: Comparison): boolean {
  return recorded !== undefined && recorded.rows !== 'all';
}

/** Whether the command line exits 0. With `checkOnly`, findings count only where they fail the pull request check. */
export function passes({ verdict, check, policy }: Judgement, checkOnly = false): boolean {
  if (!verdict.judged || verdict.invalid > 0) return false;
  return checkOnly ? policy !== undefined && check !== 'failure' : !verdict.regressed;
}
