import { groupBy } from '../common/group-by';
import { type Notice, note, problem, warning } from '../common/notice';
import { someOf } from '../common/wording';
import { findMetric, findSection } from '../policy/catalogue';
import type { BudgetLimit, BudgetRule } from '../policy/model';
import { matches } from '../policy/pattern';
import { formatApart } from '../policy/units';
import type { Comparison, PairedSection } from '../results/comparison';
import { metricValue, unitIn } from '../results/metric-value';
import type { Entry, Table } from '../results/model';
import { isTruncated } from '../results/pair';
import { measures } from '../tools/registry';
import { boundOf, checkOf, countChecks, ruleName } from './budget-limit';
import { fitsUnit } from './crossing';
import { matchingPairs } from './matching';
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
    const limits = applicableLimits(rule, comparison.head.tool);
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

  for (const { rule, checks } of results) {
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
        log.add(note('sanity-rule', `\`${key}\` breaks a sanity rule, but its resource ignores it.`));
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

export function isBrokenBudget(check: BudgetCheck): boolean {
  return check.broken && !check.sanity;
}

export function isBlockingBudget(check: BudgetCheck): boolean {
  return isBrokenBudget(check) && check.rule?.failCheck.value === true;
}

/** The limits that this tool can measure, or nothing when the whole rule is meant for another tool. */
function applicableLimits(rule: BudgetRule, tool: string): readonly BudgetLimit[] | undefined {
  const limits = rule.limits.filter((limit) => measures(tool, limit.section));
  const applies =
    rule.limits.length > 0 ? limits.length > 0 : rule.resource.spec.sections.some((section) => measures(tool, section));
  return applies ? limits : undefined;
}

function sanityMessage(key: string, check: BudgetCheck): string {
  const [actual, limit] = formatApart(check.actual, check.limit, check.unit);
  const bound = `${check.bound === 'max' ? 'maximum' : 'minimum'} of ${limit}`;
  const why = check.message ? ` ${check.message}` : '';
  return `The run is invalid: \`${check.metric ?? 'count'}\` of \`${key}\` is ${actual}, against a sanity ${bound}.${why}`;
}

export interface RuleResult {
  readonly checks: readonly BudgetCheck[];
  /** False when the results could not say whether any part of the rule holds. */
  readonly checked: boolean;
  /** For each part that could not be checked, the reason, as the end of a sentence. */
  readonly unchecked: readonly string[];
}

/** Checks one rule on head alone. Ignore lists, floors and `judged` play no part. */
export function checkRule(
  rule: BudgetRule,
  limits: readonly BudgetLimit[],
  comparison: Comparison,
  log: NoticeLog,
): RuleResult {
  const resource = rule.resource.spec.name;
  const sections = comparison.sections.filter((paired) => paired.head && findSection(paired.id)?.resource === resource);
  const matched = new Map<string, Entry>();
  for (const paired of sections) {
    for (const entry of headEntries(paired, rule.match.value))
      if (!matched.has(entry.key)) matched.set(entry.key, entry);
  }
  const unchecked: string[] = [];
  const mayBeHidden = sections.length > 0 && sections.every((paired) => isTruncated(paired.head));
  if (mayBeHidden && (matched.size === 0 || rule.match.value.includes('*'))) {
    unchecked.push('the report is truncated and may hide matching entries; measure with `HOTPATH_LIMIT=0`');
  }
  if (matched.size === 0) {
    const failed = log
      .of('problem')
      .some((each) => each.resource === resource && matches(rule.match.value, each.subject ?? ''));
    const known = !mayBeHidden && !failed;
    return { checks: known ? countChecks(rule, undefined, 0) : [], checked: known, unchecked };
  }

  const entries = [...matched.values()];
  const checks = entries.flatMap((entry) => (entry.count === undefined ? [] : countChecks(rule, entry, entry.count)));
  const uncounted = entries.filter((entry) => entry.count === undefined).map(({ key }) => key);
  if (uncounted.length > 0 && (rule.maxCount || rule.minCount.value > 1)) {
    const message = `${ruleName(rule)}: the count of ${someOf(uncounted)} is missing or cannot be read.`;
    log.add(problem('unreadable-value', message, { subject: rule.match.value }));
  }

  for (const limit of limits) {
    const paired = sections.find(({ id }) => id === limit.section.id);
    if (!paired?.head) {
      unchecked.push(`the results have no ${limit.section.id}; ${limit.section.remedy}`);
      continue;
    }
    const measured = new Map(headEntries(paired, rule.match.value).map((entry) => [entry.key, entry]));
    const partners = rule.relativeTo && headEntries(paired, rule.relativeTo.value);
    const obstacles: { key: string; why: string }[] = [];
    for (const key of matched.keys()) {
      const entry = measured.get(key);
      const result = entry ? checkLimit(rule, limit, paired.head, entry, partners) : 'it was not measured';
      if (typeof result !== 'string') checks.push(result);
      else if (entry?.unreadable?.includes(limit.metric)) {
        const message = `${ruleName(rule)}: \`${limit.metric}\` of \`${key}\` cannot be read.`;
        log.add(problem('unreadable-value', message, { subject: key, resource }));
      } else if (!log.failsClosed || !log.excuses({ subject: key, resource })) {
        obstacles.push({ key, why: result });
      }
    }
    for (const [why, alike] of groupBy(obstacles, (obstacle) => obstacle.why)) {
      const keys = alike.map(({ key }) => key);
      unchecked.push(`\`${limit.metric}\` of ${someOf(keys)} was not checked, because ${why}`);
    }
  }
  return { checks, checked: true, unchecked };
}

function headEntries(paired: PairedSection, pattern: string): Entry[] {
  return matchingPairs(paired, pattern).flatMap((index) => paired.pairs[index]?.head ?? []);
}

/** The check, or why there can be none. */
function checkLimit(
  rule: BudgetRule,
  limit: BudgetLimit,
  table: Table,
  entry: Entry,
  partners: readonly Entry[] | undefined,
): BudgetCheck | string {
  const metric = findMetric(limit.section, limit.metric);
  const actual = metricValue(entry, limit.metric);
  if (!metric || actual === undefined) return 'it was not measured';
  const unit = unitIn(metric, table, entry);
  const figures = {
    ...boundOf(rule, limit, entry.key),
    section: limit.section,
    metric: limit.metric,
    implied: false,
    limit: limit.limit.value.amount,
    span: limit.limit.span,
  };
  if (partners) {
    const alike = partners.length === 1 ? partners : partners.filter((other) => other.parameters === entry.parameters);
    const [partner] = alike;
    if (!partner || alike.length > 1) return `\`${rule.relativeTo?.value}\` matches no single partner`;
    const reference = metricValue(partner, limit.metric);
    if (!reference || partner.basis !== entry.basis)
      return `its partner \`${partner.key}\` has no value to take a share of`;
    return checkOf(rule, entry, {
      ...figures,
      unit: 'percent',
      actual: (actual / reference) * 100,
      relativeTo: partner.key,
    });
  }
  if (!metric.plainLimit && !fitsUnit(limit.limit.value, unit)) {
    return metric.unitFromEntry
      ? 'the limit is not in the kind of unit that the reading has'
      : 'the limit is in bytes and the report counts allocations';
  }
  const rounding = entry.rounding?.[limit.metric];
  return checkOf(rule, entry, {
    ...figures,
    unit,
    actual,
    closeCall: rounding !== undefined && Math.abs(actual - figures.limit) < rounding,
  });
}
