import type { Tool } from '../policy/catalogue';
import type { BudgetLimit, BudgetRule } from '../policy/model';
import { formatApart } from '../policy/units';
import type { Comparison } from '../results/comparison';
import { ruleName } from './budget-limit';
import { checkRule } from './budget-rule';
import type { BudgetCheck, Budgets } from './model';
import { checkRuleOnBody } from './recorded/budgets';
import { limitedBody } from './recorded/limits';
import type { Remarks } from './remarks';

export interface CheckedBudgets extends Budgets {
  readonly anyChecked: boolean;
  /** By resource, the entries that broke a sanity rule. Their other findings are withheld. */
  readonly invalid: ReadonlyMap<string, ReadonlySet<string>>;
}

export function checkBudgets(comparison: Comparison, remarks: Remarks): CheckedBudgets {
  const body = limitedBody(comparison);
  const notes = new Set(body?.budgetNotes);
  const invalid = new Map<string, Set<string>>();
  const results = remarks.policy.budgets.flatMap((rule) => {
    const limits = applicableLimits(rule, comparison.head.tool);
    if (!limits) return [];
    const result = body
      ? checkRuleOnBody(rule, limits, comparison, body, remarks)
      : checkRule(rule, limits, comparison, remarks);
    for (const message of result.unchecked) {
      if (remarks.onUnmeasured === 'fail') remarks.fail({ key: rule.match.value, message });
      else notes.add(message);
    }
    return [{ rule, ...result }];
  });

  for (const { rule, checks } of results) {
    for (const check of checks) {
      if (check.closeCall)
        notes.add(
          `${ruleName(rule)}: \`${check.metric}\` of \`${check.entity?.key}\` is rounded, and too close to its limit to be sure.`,
        );
      if (!rule.sanity || !check.broken) continue;
      const key = check.entity?.key ?? check.pattern;
      const problem = { key, resource: check.resource, message: sanityMessage(key, check) };
      remarks.fail(problem);
      if (remarks.excuses(problem)) remarks.notes.add(`\`${key}\` breaks a sanity rule, but its resource ignores it.`);
      else invalid.set(check.resource, (invalid.get(check.resource) ?? new Set<string>()).add(key));
    }
  }
  // An invalid entry keeps only its sanity checks, and an ignored one loses them.
  const withheld = (check: BudgetCheck) => {
    if (!check.broken) return false;
    const isInvalid = invalid.get(check.resource)?.has(check.entity?.key ?? check.pattern) === true;
    return check.sanity ? !isInvalid : isInvalid;
  };
  return {
    rules: results.length,
    checks: results.flatMap(({ checks }) => checks).filter((check) => !withheld(check)),
    notes: [...notes],
    anyChecked: results.some(({ checked }) => checked),
    invalid,
  };
}

export function isBrokenBudget(check: BudgetCheck): boolean {
  return check.broken && !check.sanity;
}

export function isBlockingBudget(check: BudgetCheck): boolean {
  return isBrokenBudget(check) && check.rule?.failCheck.value === true;
}

/** The limits that this tool can measure, or nothing when the whole rule is meant for another tool. */
function applicableLimits(rule: BudgetRule, tool: Tool): readonly BudgetLimit[] | undefined {
  const limits = rule.limits.filter((limit) => limit.section.tools.includes(tool));
  const applies =
    rule.limits.length > 0 ? limits.length > 0 : rule.resource.spec.sections.some(({ tools }) => tools.includes(tool));
  return applies ? limits : undefined;
}

function sanityMessage(key: string, check: BudgetCheck): string {
  const [actual, limit] = formatApart(check.actual, check.limit, check.unit);
  const bound = `${check.bound === 'max' ? 'maximum' : 'minimum'} of ${limit}`;
  const why = check.message ? ` ${check.message}` : '';
  return `The run is invalid: \`${check.metric ?? 'count'}\` of \`${key}\` is ${actual}, against a sanity ${bound}.${why}`;
}
