import { problem } from '../../common/notice';
import type { BudgetLimit, BudgetRule } from '../../policy/model';
import type { Comparison, Recorded, RecordedCheck } from '../../results/comparison';
import { metricValue } from '../../results/metric-value';
import { boundOf, breaks, checkOf, countChecks, directedBy, ruleName } from '../budget-limit';
import { checkRule, type RuleResult } from '../budget-rule';
import type { BudgetCheck } from '../model';
import type { NoticeLog } from '../notice-log';
import { FULL_NEEDED, recordedPolicy } from './limits';

/** Checks a rule as far as a saved comparison allows, and raises a problem for the rest. */
export function checkRuleOnSaved(
  rule: BudgetRule,
  limits: readonly BudgetLimit[],
  comparison: Comparison,
  saved: Recorded,
  log: NoticeLog,
): RuleResult {
  const recorded = saved.budgets.filter(
    (check) => check.resource === rule.resource.spec.name && check.pattern === rule.match.value,
  );
  const countBroke = recorded.some(({ metric, broken }) => !metric && broken);
  const result =
    (!countBroke || saved.rows === 'all') && listsEveryEntry(rule, limits, comparison, saved)
      ? checkRule(rule, limits, comparison, log)
      : fromChecks(rule, limits, recorded, saved, log);
  const checks = result.checks.map((check) => {
    if (!check.closeCall) return check;
    const same = recorded.find(
      (other) =>
        other.key === check.entity?.key &&
        other.section === check.section?.id &&
        other.metric === check.metric &&
        sameLimit(other, check.limit),
    );
    if (same) return { ...check, broken: same.broken, closeCall: false };
    const message = `${ruleName(rule)}: the comparison's rounded \`${check.metric}\` is too close to the limit to tell. A comparison made with \`--full --precise\` is needed.`;
    log.add(problem('precise-needed', message, { subject: rule.match.value }));
    return { ...check, closeCall: false };
  });
  return { ...result, checks };
}

function listsEveryEntry(
  rule: BudgetRule,
  limits: readonly BudgetLimit[],
  { head }: Comparison,
  saved: Recorded,
): boolean {
  const tables = head.tables.filter((table) => rule.resource.spec.sections.some(({ id }) => id === table.section));
  const { match, relativeTo } = rule;
  const listed = (section: string) =>
    tables.find((table) => table.section === section)?.entries.find(({ key }) => key === match.value);
  const holdsLimits = limits.every(({ section, metric }) => {
    const entry = listed(section.id);
    // A section that is not listed may have counted calls that this one did not.
    return entry?.count && metricValue(entry, metric) !== undefined;
  });
  // A pattern without a star matches one entry, so that entry's row is all that it needs.
  if (!match.value.includes('*') && !relativeTo && limits.length > 0 && holdsLimits) return true;
  return (
    saved.rows === 'all' &&
    !rule.resource.spec.byName &&
    tables.length > 0 &&
    tables.every((table) => table.entries.length >= (table.coverage?.included ?? 0)) &&
    limits.every((limit) => tables.some((table) => table.section === limit.section.id))
  );
}

function fromChecks(
  rule: BudgetRule,
  limits: readonly BudgetLimit[],
  recorded: readonly RecordedCheck[],
  saved: Recorded,
  log: NoticeLog,
): RuleResult {
  const entityOf = ({ key, location, origin }: RecordedCheck) =>
    key === undefined ? undefined : { key, location, origin };
  const earlier =
    recordedPolicy(saved)?.budgets.filter(
      (other) =>
        other.resource.spec === rule.resource.spec &&
        other.match.value === rule.match.value &&
        other.relativeTo?.value === rule.relativeTo?.value,
    ) ?? [];
  // One broken check shows every entry only when the pattern can match no second one.
  const showsAll = saved.rows === 'all' || !rule.match.value.includes('*');
  const unanswered: string[] = [];

  const counts = new Map(recorded.filter((check) => !check.metric).map((check) => [check.key, check]));
  const checks: BudgetCheck[] = [...counts.values()].flatMap((check) =>
    countChecks(rule, entityOf(check), check.actual),
  );
  const nothingRan = counts.has(undefined);
  const onlyImplied = rule.minCount.value <= 1 && !rule.maxCount;
  const countsHeld = earlier.some(
    (other) =>
      other.minCount.value >= rule.minCount.value &&
      (other.maxCount?.value ?? Infinity) <= (rule.maxCount?.value ?? Infinity),
  );
  if (!(nothingRan || countsHeld || (counts.size > 0 && showsAll) || (onlyImplied && recorded.length > 0)))
    unanswered.push('the count');

  for (const limit of nothingRan ? [] : limits) {
    const { amount } = limit.limit.value;
    const listed = recorded.filter(
      (check) =>
        check.section === limit.section.id &&
        check.metric === limit.metric &&
        (check.relativeTo === undefined) === (rule.relativeTo === undefined),
    );
    const bound = boundOf(rule, limit, directedBy(undefined, listed[0]));
    const relativeAlike = rule.relativeTo === undefined || earlier.length > 0;
    for (const check of relativeAlike ? new Map(listed.map((each) => [each.key, each])).values() : []) {
      checks.push(
        checkOf(rule, entityOf(check), {
          ...boundOf(rule, limit, directedBy(check.key, check)),
          section: limit.section,
          metric: limit.metric,
          implied: false,
          unit: check.unit,
          limit: amount,
          actual: check.actual,
          relativeTo: check.relativeTo,
          span: limit.limit.span,
          closeCall: Math.abs(check.actual - amount) < check.rounding.actual,
        }),
      );
    }
    const heldThen = earlier.some((other) =>
      other.limits.some(
        (old) =>
          old.section === limit.section &&
          old.metric === limit.metric &&
          old.bound === limit.bound &&
          !breaks({ ...bound, strict: false }, old.limit.value.amount, amount),
      ),
    );
    const noTighter = listed.some(
      (check) => check.bound === bound.bound && (sameLimit(check, amount) || !breaks(bound, check.limit, amount)),
    );
    if (!(heldThen || (relativeAlike && (noTighter || (listed.length > 0 && showsAll)))))
      unanswered.push(`\`${limit.metric}\``);
  }

  if (unanswered.length > 0) {
    const remedy = saved.rows === 'all' ? 'The reports themselves are needed.' : FULL_NEEDED;
    const message = `${ruleName(rule)}: the comparison does not hold ${unanswered.join(' or ')}. ${remedy}`;
    log.add(problem('full-needed', message, { subject: rule.match.value }));
  }
  return { checks, checked: checks.length > 0 || unanswered.length === 0, unchecked: [] };
}

function sameLimit(check: RecordedCheck, limit: number): boolean {
  return Math.abs(check.limit - limit) <= check.rounding.limit;
}
