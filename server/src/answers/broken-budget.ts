import { sentences, shown } from '../common/wording';
import { boundOf } from '../judge/budget-limit';
import type { BudgetCheck } from '../judge/model';
import { findMetric } from '../policy/catalogue';
import { setCountBound, setLimit } from '../policy/edits';
import type { BudgetRule } from '../policy/model';
import { limitFor, writtenUnit } from './limit-text';
import type { Answer, BudgetSubject, Situation } from './model';

/** There is no ignore among these, because `ignore` has no effect on a budget. */
export function brokenBudgetAnswers(situation: Situation, { check }: BudgetSubject): Answer[] {
  // A recorded check may come from an older text, in which the rules stood in another order.
  const alike = situation.policy.budgets.filter(
    ({ resource, match }) => resource.spec.name === check.resource && match.value === check.pattern,
  );
  const rule = alike.find(({ index }) => index === check.ruleIndex) ?? alike[0];
  if (!rule) return [];
  const title = `Go to the budget for ${shown(check.pattern)}`;
  const goTo: Answer = { id: 'go-to-rule', title, takesReason: false, span: rule.span };
  if (!check.broken) return [goTo];
  return [goTo, ...(check.metric ? changeLimit(situation, rule, check) : changeCount(situation, rule, check))];
}

function changeLimit({ file }: Situation, rule: BudgetRule, check: BudgetCheck): Answer[] {
  const limit = rule.limits.find((each) => {
    const { bound, strict } = boundOf(rule, each, check.entity?.key ?? '');
    const sameMetric = each.section === check.section && each.metric === check.metric;
    return sameMetric && bound === check.bound && strict === check.strict;
  });
  const metric = limit && findMetric(limit.section, limit.metric);
  if (!limit || !metric) return [];
  const unit = rule.relativeTo ? 'percent' : writtenUnit(metric, check.unit);
  const value = limitFor(check.actual, { unit, bound: check.bound, strict: check.strict });
  const isUnreachable = check.strict && check.bound === 'min' && check.actual === 0;
  return [
    {
      id: 'change-limit',
      title: `${verb(check)} the limit on ${limit.section.family} ${limit.metric} to ${value}`,
      detail: reach(rule),
      takesReason: false,
      disabled: isUnreachable ? 'A value of 0 is above no limit.' : undefined,
      edits: () => setLimit(file, rule, limit, value),
    },
  ];
}

function changeCount({ file }: Situation, rule: BudgetRule, check: BudgetCheck): Answer[] {
  const { countKey } = rule.resource.spec;
  const title =
    check.actual === 0 && check.bound === 'min'
      ? `Let ${shown(check.pattern)} be absent`
      : `${verb(check)} \`${countKey}.${check.bound}\` to ${check.actual}`;
  const edits = () => setCountBound(file, rule, check.bound, check.actual);
  return [{ id: 'change-limit', title, detail: reach(rule), takesReason: false, edits }];
}

function verb({ bound }: BudgetCheck): string {
  return bound === 'max' ? 'Raise' : 'Lower';
}

function reach({ match, resource, sanity }: BudgetRule): string | undefined {
  return sentences(
    match.value.includes('*') && `It changes for every ${resource.spec.noun} that ${shown(match.value)} matches.`,
    sanity && 'This rule checks the harness, so the run itself may be at fault.',
  );
}
