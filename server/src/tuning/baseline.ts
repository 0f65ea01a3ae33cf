import { groupBy } from '../common/group-by';
import { messagesOf } from '../common/notice';
import { edgeOfAllowance, worseDirection } from '../judge/crossing';
import { judge } from '../judge/judge';
import type { BudgetCheck } from '../judge/model';
import { metricsFor } from '../judge/section';
import { type Direction, findMetric, findSection, type MetricSpec, type Unit } from '../policy/catalogue';
import type { Policy, SectionRules } from '../policy/model';
import { metricValue, unitIn } from '../results/metric-value';
import type { Run } from '../results/model';
import { pairRuns } from '../results/pair';

/** One value of a baseline, and what a later run may make of it. */
export interface Allowance {
  readonly section: string;
  readonly key: string;
  readonly metric: string;
  readonly unit: Unit;
  readonly value: number;
  readonly limits: readonly Limit[];
}

export interface Limit extends Pick<BudgetCheck, 'bound' | 'strict' | 'unit' | 'limit' | 'relativeTo'> {
  /** The section's `min_percent_change`. Without one, the limit is a budget's. */
  readonly threshold?: number;
}

/** Each entry's judged and budgeted metrics. Where the policy names none, the section's built-in ones. */
export function allowancesOf(run: Run, policy: Policy | undefined): Allowance[] {
  const { sections, budgets } = judge(pairRuns(run, [run]), policy);
  const checksOf = groupBy(budgets.checks, ({ section, entity }) => `${section?.id}\n${entity?.key}`);
  return run.tables.flatMap((table) => {
    const spec = findSection(table.section);
    const section = sections.find(({ paired }) => paired.id === table.section);
    const rows = new Map(section?.rows.map((row) => [row.pair.key, row]));
    return table.entries.flatMap((entry) => {
      const row = rows.get(entry.key);
      const listed = section ? metricsFor(section, (row ?? section).rules) : (spec?.defaults.metrics ?? []);
      const checks = checksOf.get(`${table.section}\n${entry.key}`) ?? [];
      return [...new Set([...listed, ...checks.flatMap(({ metric }) => metric ?? [])])].flatMap((metric) => {
        const metricSpec = spec && findMetric(spec, metric);
        const value = metricValue(entry, metric);
        if (!metricSpec || value === undefined) return [];
        const unit = unitIn(metricSpec, table, entry);
        const worse = worseDirection(section?.rules.resource, metricSpec, entry);
        const isJudged = row?.outcome === 'unchanged' && row.rules.judged.value && listed.includes(metric);
        const limits = [
          ...(isJudged ? thresholdLimit(row.rules, metricSpec, value, unit, worse) : []),
          ...checks
            .filter((check) => check.metric === metric)
            .map(({ bound, strict, unit, limit, relativeTo }) => ({ bound, strict, unit, limit, relativeTo })),
        ];
        return { section: table.section, key: entry.key, metric, unit, value, limits };
      });
    });
  });
}

/** A change exactly at the threshold crosses it, while one exactly at `min_change` does not. */
function thresholdLimit(rules: SectionRules, metric: MetricSpec, value: number, unit: Unit, worse: Direction): Limit[] {
  const threshold = rules.minPercentChange.value;
  if (value === 0 && threshold > 100) return [];
  const share = (Math.abs(value) * threshold) / 100;
  const allowance = rules.minChange
    ? Math.abs(edgeOfAllowance(rules.minChange.value, metric, unit, value, worse) - value)
    : 0;
  const limit = value + Math.max(share, allowance) * (worse === 'up' ? 1 : -1);
  return [{ bound: worse === 'up' ? 'max' : 'min', strict: share > allowance, unit, limit, threshold }];
}

/** A failed case would be missing from the baseline, and a broken harness would be the measure of every later run. */
export function baselineFault(run: Run, policy: Policy | undefined): string | undefined {
  const sanity = policy && { ...policy, sections: [], budgets: policy.budgets.filter((rule) => rule.sanity) };
  if (run.tables.every(({ entries }) => entries.length === 0))
    return messagesOf(run.notices, 'problem')[0] ?? 'It measured nothing.';
  return judge(pairRuns(run, []), policy?.dialect === 'gate' ? sanity : policy).problems[0]?.message;
}
