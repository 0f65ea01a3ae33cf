import { type Notice, note, problem, warning } from '../common/notice';
import type { BudgetLimit, BudgetRule } from '../policy/model';
import { formatApart } from '../policy/units';
import type { Comparison } from '../results/comparison';
import type { Run } from '../results/model';
import { measures } from '../tools/registry';
import { ruleName } from './budget-limit';
import { checkRule } from './budget-rule';
import { applicableSections } from './compared-sections';
import type { BudgetCheck, Budgets } from './model';
import type { NoticeLog } from './notice-log';
import { checkRuleOnSaved } from './recorded/budgets';
import { limitedSaved } from './recorded/limits';

export interface CheckedBudgets extends Budgets {
  readonly anyChecked: boolean;
  /** By resource, the entries that broke a sanity rule. Their other findings are withheld. */
  readonly invalid: ReadonlyMap<string, ReadonlySet<string>>;
}

export function checkBudgets(comparison: Comparison, log: NoticeLog): CheckedBudgets {
  const saved = limitedSaved(comparison);
  const notes = new Set(saved?.budgetNotes);
  const invalid = new Map<string, Set<string>>();
  const results = log.policy.budgets.flatMap((rule) => {
    const limits = applicableLimits(rule, comparison.head);
    if (!limits) return [];
    const result = saved
      ? checkRuleOnSaved(rule, limits, comparison, saved, log)
      : checkRule(rule, limits, comparison, log);
    for (const why of result.unchecked) {
      const notice = notChecked(rule, why);
      log.unmeasured(notice);
      if (!log.failsClosed) notes.add(notice.message);
    }
    return [{ rule, ...result }];
  });

  const canFail =
    results.some(({ isIdle }) => !isIdle) ||
    applicableSections(log.policy, comparison).some(({ judged }) => judged.value);
  for (const { rule, checks, isIdle } of results) {
    if (isIdle) log.add(idleNotice(rule, canFail));
    for (const check of checks) {
      if (check.closeCall) {
        const why = `\`${check.metric}\` of \`${check.entity?.key}\` is rounded, and too close to its limit to be sure; build with the \`hotpath-cloud\` feature for exact values`;
        const notice = notChecked(rule, why);
        log.add(notice);
        notes.add(notice.message);
      }
      if (!rule.sanity || !check.broken) continue;
      const key = check.entity?.key ?? check.pattern;
      const about = { subject: key, resource: check.resource };
      log.add(problem('sanity-rule', sanityMessage(key, check), about));
      if (log.excuses(about))
        log.add(
          note(
            'sanity-rule',
            `\`${key}\` breaks a sanity rule, but it is in an \`ignore\` list, so the run is still valid.`,
          ),
        );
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
    unchecked: results.flatMap(({ unchecked }) => unchecked),
    anyChecked: results.some(({ checked }) => checked),
    invalid,
  };
}

function notChecked(rule: BudgetRule, why: string): Notice {
  return warning('budget-not-checked', `${ruleName(rule)}: ${why}.`, { subject: rule.match.value });
}

/** The rule allows that, so it is a warning only where the pass rests on nothing else. */
function idleNotice(rule: BudgetRule, canFail: boolean): Notice {
  const [said, about] = [`${ruleName(rule)} matches nothing`, { subject: rule.match.value }];
  if (canFail) return note('idle-budget', `${said}, which its \`min = 0\` allows.`, about);
  return warning('nothing-could-fail', `Nothing could fail, because the ${said}. Check its \`match\`.`, about);
}

export function isBrokenBudget(check: BudgetCheck): boolean {
  return check.broken && !check.sanity;
}

export function isBlockingBudget(check: BudgetCheck): boolean {
  return isBrokenBudget(check) && check.rule?.failCheck.value === true;
}

/** The limits that this tool can measure, or nothing when the whole rule is meant for another tool. */
function applicableLimits(rule: BudgetRule, run: Run): readonly BudgetLimit[] | undefined {
  const limits = rule.limits.filter((limit) => measures(run, limit.section));
  const applies =
    rule.limits.length > 0 ? limits.length > 0 : rule.resource.spec.sections.some((section) => measures(run, section));
  return applies ? limits : undefined;
}

function sanityMessage(key: string, check: BudgetCheck): string {
  const [actual, limit] = formatApart(check.actual, check.limit, check.unit);
  const bound = `${check.bound === 'max' ? 'maximum' : 'minimum'} of ${limit}`;
  const why = check.message ? ` ${check.message}` : '';
  return `The run is invalid: \`${check.metric ?? 'count'}\` of \`${key}\` is ${actual}, and a sanity rule sets a ${bound}.${why}`;
}
