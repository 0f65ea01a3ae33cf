import { LIMITS, RESOURCES } from '../catalogue';
import type { BudgetLimit, BudgetRule } from '../model';
import { itemsIn, tableIn } from '../settings';
import type { Path } from '../toml/tree';
import type { TomlTable } from '../toml/write';
import type { Editable, TextChange } from './change';
import { appendTable, setKey } from './keys';

/** Why no rule can be added, as a sentence. */
export function budgetObstacle({ tree }: Editable): string | undefined {
  const rules = RESOURCES.flatMap(({ name }) => itemsIn(tableIn(tree.root, name), 'budgets'));
  return rules.length >= LIMITS.budgetRules ? `A file can hold only ${LIMITS.budgetRules} budget rules.` : undefined;
}

/** Adds a rule such as `{ match: 'a::b', alloc: { avg: '2 KB' } }`. With an obstacle it changes nothing. */
export function addBudget(file: Editable, resource: string, rule: TomlTable): TextChange[] {
  return budgetObstacle(file) ? [] : appendTable(file, [resource, 'budgets'], rule);
}

/** `value` is as a policy writes it: `'5 ms'`, `'95%'` or a number. */
export function setLimit(
  file: Editable,
  rule: BudgetRule,
  { section, metric, bound }: Omit<BudgetLimit, 'limit'>,
  value: string | number,
): TextChange[] {
  return setKey(file, [...rulePath(rule), section.family, metric, ...(bound === 'worse' ? [] : [bound])], value);
}

export function setCountBound(file: Editable, rule: BudgetRule, bound: 'min' | 'max', count: number): TextChange[] {
  return setKey(file, [...rulePath(rule), rule.resource.spec.countKey, bound], count);
}

function rulePath(rule: BudgetRule): Path {
  return [rule.resource.spec.name, 'budgets', rule.index];
}
