import { ruleName } from '../../judge/budget-limit';
import { findingsOf } from '../../judge/findings';
import { judge } from '../../judge/judge';
import type { BudgetCheck, Judgement } from '../../judge/model';
import { findMetric } from '../../policy/catalogue';
import type { BudgetLimit, BudgetRule, Policy } from '../../policy/model';
import { compilePattern, matches } from '../../policy/pattern';
import { formatApart } from '../../policy/units';
import { metricValue } from '../../results/metric-value';
import type { Run } from '../../results/model';
import { pairRuns } from '../../results/pair';
import { measures } from '../../tools/registry';
import { blind, only, type Trial, withEntries, withValue } from './trial';

/** A relative budget may match its own partner, which is always at 100%, so one entry is not always enough. */
const ENTRIES_TRIED = 20;

const EXCUSED = "breaking it has no effect, because the entry is in the resource's `ignore` list";

type Judge = (head: Run) => Judgement;

/** Breaks each of a budget's limits in turn. Nothing when the budget is meant for another tool. */
export function tryBudget(run: Run, policy: Policy, rule: BudgetRule): Trial[] {
  const judgeAlone: Judge = (head) => judge(pairRuns(head, []), only(policy, { budgets: [rule] }));
  const clean = judgeAlone(run);
  if (clean.budgets.rules === 0) return [];
  const name = ruleName(rule);
  const { checks } = clean.budgets;
  const unmatched = checks.find(({ entity }) => !entity);
  if (unmatched)
    return [verdictOn(name, clean, unmatched, 'it is already broken, since nothing in the run matches it')];

  const limits = rule.limits.filter((limit) => measures(run, limit.section) && !isOpenEnd(rule, limit));
  const trials = limits.map((limit) => {
    const concerns = (check: BudgetCheck) => check.metric === limit.metric && check.span === limit.limit.span;
    return tryChecks(name, `${limit.section.family}.${limit.metric}`, concerns, run, clean, judgeAlone);
  });
  const { countKey } = rule.resource.spec;
  const tryCount = (bound: BudgetCheck['bound']) =>
    tryChecks(name, countKey, (check) => !check.section && check.bound === bound, run, clean, judgeAlone);
  if (rule.maxCount)
    trials.push(checks.length === 0 && rule.maxCount.value === 0 ? tryCalling(run, rule, judgeAlone) : tryCount('max'));
  if (rule.minCount.value > 1) trials.push(tryCount('min'));
  else if (rule.minCount.value === 1 && (rule.minCount.span || trials.length === 0))
    trials.push(tryNeverRunning(run, rule, judgeAlone));
  return trials.length > 0 ? trials : [blind(name, 'it sets no limit that can be broken')];
}

/** The 0 of a range such as `{ min = 0, max = 5 }` is not meant to be broken. */
function isOpenEnd({ limits }: BudgetRule, limit: BudgetLimit): boolean {
  const hasOtherEnd = limits.some(
    (other) => other !== limit && other.section === limit.section && other.metric === limit.metric,
  );
  return limit.bound === 'min' && limit.limit.value.amount === 0 && hasOtherEnd;
}

function tryChecks(
  name: string,
  metric: string,
  concerns: (check: BudgetCheck) => boolean,
  run: Run,
  clean: Judgement,
  judgeAlone: Judge,
): Trial {
  const checks = clean.budgets.checks.filter(concerns);
  let missed = blind(
    name,
    checks.length > 0 ? 'no value that it can take breaks the limit' : whyUnchecked(clean),
    metric,
  );
  for (const check of checks.toSorted((a, b) => Number(b.broken) - Number(a.broken)).slice(0, ENTRIES_TRIED)) {
    const judgement = check.broken ? clean : judgeAlone(breached(run, check));
    const broken = judgement.budgets.checks.find(
      (each) => each.broken && concerns(each) && each.entity?.key === check.entity?.key,
    );
    if (!broken) {
      if (isExcused(check)) missed = blind(name, EXCUSED, metric);
      continue;
    }
    const [actual, limit] = formatApart(broken.actual, broken.limit, broken.unit);
    const detail = `${actual} in \`${broken.entity?.key}\` ${check.broken ? 'already breaks' : 'is caught by'} the limit of ${limit}`;
    missed = { ...verdictOn(name, judgement, broken, detail), metric };
    if (missed.caught) break;
  }
  return missed;
}

/** A broken sanity rule gives a problem where another gives a finding. */
function verdictOn(rule: string, judgement: Judgement, check: BudgetCheck, detail: string): Trial {
  const finding = findingsOf(judgement).find((each) => each.kind === 'budget' && each.check === check);
  if (finding) return { rule, caught: true, failsCheck: finding.failsCheck, detail };
  const invalid =
    check.sanity && judgement.problems.some(({ subject }) => subject === (check.entity?.key ?? check.pattern));
  if (!invalid) return blind(rule, EXCUSED);
  return {
    rule,
    caught: true,
    failsCheck: judgement.check === 'failure',
    detail: `${detail}, which makes the run invalid`,
  };
}

function isExcused({ rule, entity }: BudgetCheck): boolean {
  return rule?.sanity === true && rule.resource.ignore.some(({ value }) => matches(value, entity?.key ?? ''));
}

function whyUnchecked({ budgets }: Judgement): string {
  return budgets.unchecked.join('; ') || 'no entry of the run is checked against it';
}

/** The run with one entry just past a check's limit, where a real run could be there. */
function breached(run: Run, check: BudgetCheck): Run {
  const { section, metric, bound, limit } = check;
  return withEntries(run, (entries, id) =>
    entries.map((entry) => {
      if (entry.key !== check.entity?.key) return entry;
      if (!section || !metric) return { ...entry, count: bound === 'max' ? limit + 1 : limit - 1 };
      if (id !== section.id) return entry;
      const partner = entries.find(({ key }) => key === check.relativeTo);
      const beyond = limit + (Math.abs(limit) / 10 || 1) * (bound === 'max' ? 1 : -1);
      const value = partner ? ((metricValue(partner, metric) ?? 0) * beyond) / 100 : beyond;
      const spec = findMetric(section, metric);
      const most = spec?.unit === 'percent' ? 100 : Infinity;
      const least = spec?.unitFromEntry && entry.unit !== 'duration' && entry.unit !== 'bytes' ? -Infinity : 0;
      return withValue(entry, metric, Math.max(least, Math.min(most, value)));
    }),
  );
}

function tryNeverRunning(run: Run, rule: BudgetRule, judgeAlone: Judge): Trial {
  const covers = compilePattern(rule.match.value);
  const head = withEntries(run, (entries) => entries.filter(({ key }) => !covers(key)));
  return tryRun(rule, judgeAlone(head), 'a run that never calls it is caught');
}

/** A budget that forbids any call rightly matches nothing, so the call is made up. */
function tryCalling(run: Run, rule: BudgetRule, judgeAlone: Judge): Trial {
  const entry = { key: rule.match.value.replaceAll('*', ''), count: 1, metrics: {} };
  const isOwn = (id: string) => rule.resource.spec.sections.some((section) => section.id === id);
  const head = withEntries(run, (entries, id) => (isOwn(id) ? [...entries, entry] : entries));
  return tryRun(rule, judgeAlone(head), 'one call is caught');
}

function tryRun(rule: BudgetRule, judgement: Judgement, detail: string): Trial {
  const broken = judgement.budgets.checks.find((check) => check.broken && !check.section);
  const trial = broken
    ? verdictOn(ruleName(rule), judgement, broken, detail)
    : blind(ruleName(rule), whyUnchecked(judgement));
  return { ...trial, metric: rule.resource.spec.countKey };
}
