import { groupBy } from '../common/group-by';
import { problem } from '../common/notice';
import { someOf } from '../common/wording';
import { findMetric, findSection } from '../policy/catalogue';
import type { BudgetLimit, BudgetRule } from '../policy/model';
import { matches } from '../policy/pattern';
import type { Comparison, PairedSection } from '../results/comparison';
import { metricValue, unitIn } from '../results/metric-value';
import type { Entry, Table } from '../results/model';
import { isTruncated } from '../results/pair';
import { boundOf, breaks, checkOf, countChecks, ruleName } from './budget-limit';
import { fitsUnit } from './crossing';
import { matchingPairs } from './matching';
import type { BudgetCheck } from './model';
import type { NoticeLog } from './notice-log';
import { mostOmitted } from './partial-sums';

export interface RuleResult {
  readonly checks: readonly BudgetCheck[];
  /** False when the results could not say whether any part of the rule holds. */
  readonly checked: boolean;
  /** It matches nothing, which its minimum count of 0 allows, and it has no maximum that absence would satisfy. */
  readonly isIdle?: boolean;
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
    const checks = known ? countChecks(rule, undefined, 0) : [];
    return { checks, checked: known, isIdle: known && checks.length === 0 && !rule.maxCount, unchecked };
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

/** Of two middle rounds it is the one nearer to breaking, so that a budget which is broken half of the time is broken. */
function valueAgainst({ bound }: Pick<BudgetCheck, 'bound'>, entry: Entry, metric: string): number | undefined {
  if (!entry.rounds) return metricValue(entry, metric);
  const values = entry.rounds.flatMap((round) => metricValue(round, metric) ?? []);
  return values.sort((a, b) => (bound === 'max' ? a - b : b - a))[values.length >> 1];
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
  const bound = boundOf(rule, limit, entry);
  const actual = valueAgainst(bound, entry, limit.metric);
  if (!metric || actual === undefined) return 'it was not measured';
  const unit = unitIn(metric, table, entry);
  const figures = {
    ...bound,
    section: limit.section,
    metric: limit.metric,
    implied: false,
    limit: limit.limit.value.amount,
    span: limit.limit.span,
  };
  const atMost = actual + mostOmitted(limit.section, table);
  if (breaks(figures, actual, figures.limit) !== breaks(figures, atMost, figures.limit))
    return 'the list of threads is truncated, so the sum may be partial; measure with `HOTPATH_LIMIT=0`';
  if (partners) {
    const alike = partners.length === 1 ? partners : partners.filter((other) => other.parameters === entry.parameters);
    const [partner] = alike;
    if (!partner || alike.length > 1)
      return `\`${rule.relativeTo?.value}\` in \`relative_to\` does not match exactly one entry`;
    const reference = metricValue(partner, limit.metric);
    if (!reference || partner.basis !== entry.basis)
      return `\`${partner.key}\`, which \`relative_to\` names, has no value to take a percentage of`;
    return checkOf(rule, entry, {
      ...figures,
      unit: 'percent',
      actual: (actual / reference) * 100,
      relativeTo: partner.key,
    });
  }
  if (!metric.plainLimit && !fitsUnit(limit.limit.value, unit)) {
    return metric.unitFromEntry
      ? "the limit's unit does not fit the reading's"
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
