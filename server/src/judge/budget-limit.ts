import { findMetric } from '../policy/catalogue';
import type { BudgetLimit, BudgetRule } from '../policy/model';
import type { Entry } from '../results/model';
import { compareAmounts, type Directed, worseDirection } from './crossing';
import type { BudgetCheck } from './model';

type Bound = Pick<BudgetCheck, 'bound' | 'strict'>;

export function boundOf(rule: BudgetRule, limit: BudgetLimit, entry: Directed): Bound {
  if (limit.bound === 'worse') {
    const metric = findMetric(limit.section, limit.metric);
    const lowerIsWorse = metric && worseDirection(rule.resource, metric, entry) === 'down';
    return { bound: lowerIsWorse ? 'min' : 'max', strict: false };
  }
  const strict = limit.bound === 'below' || limit.bound === 'above';
  return { bound: limit.bound === 'max' || limit.bound === 'below' ? 'max' : 'min', strict };
}

/** An entry's direction, where only a check of it is at hand. A plain number that was held to a minimum is a rate. */
export function directedBy(key = '', check?: Pick<BudgetCheck, 'unit' | 'bound'>): Directed {
  return { key, unit: check?.unit, worse: check?.unit === 'number' && check.bound === 'min' ? 'down' : undefined };
}

/** Equality holds, unless the bound is strict. */
export function breaks({ bound, strict }: Bound, actual: number, limit: number): boolean {
  const beyond = compareAmounts(actual, limit) * (bound === 'max' ? 1 : -1);
  return strict ? beyond >= 0 : beyond > 0;
}

type Figures = Omit<BudgetCheck, 'rule' | 'resource' | 'ruleIndex' | 'pattern' | 'message' | 'entity' | 'broken'>;

export function checkOf(
  rule: BudgetRule,
  entity: Pick<Entry, 'key' | 'location' | 'origin'> | undefined,
  figures: Figures,
): BudgetCheck {
  return {
    rule,
    entity,
    resource: rule.resource.spec.name,
    ruleIndex: rule.index,
    pattern: rule.match.value,
    message: rule.message,
    sanity: rule.sanity,
    broken: breaks(figures, figures.actual, figures.limit),
    ...figures,
  };
}

/** The checks on how often an entry ran. The implied minimum is listed only when it is broken. */
export function countChecks(rule: BudgetRule, entity: BudgetCheck['entity'], actual: number): BudgetCheck[] {
  const bounds = [
    { bound: 'min', setting: rule.minCount },
    { bound: 'max', setting: entity && rule.maxCount },
  ] as const;
  return bounds.flatMap(({ bound, setting }) => {
    if (!setting) return [];
    const implied = setting.span === undefined;
    const span = setting.span ?? rule.match.span;
    const check = checkOf(rule, entity, {
      implied,
      bound,
      strict: false,
      unit: 'calls',
      limit: setting.value,
      actual,
      span,
    });
    return check.broken || (entity && !implied) ? [check] : [];
  });
}

export function ruleName(rule: BudgetRule): string {
  return `${rule.resource.spec.name} budget \`${rule.match.value}\``;
}
