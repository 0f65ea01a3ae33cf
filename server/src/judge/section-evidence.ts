import { note, problem, warning } from '../common/notice';
import { eachInSteps, type Steps } from '../common/steps';
import { someOf } from '../common/wording';
import { findSection } from '../policy/catalogue';
import type { SectionRules } from '../policy/model';
import type { Comparison, Pair } from '../results/comparison';
import { metricValue } from '../results/metric-value';
import type { Entry } from '../results/model';
import { type JudgedMetric, needsBounds } from './crossing';
import type { JudgedSection } from './model';
import type { NoticeLog } from './notice-log';
import { reviewRounds } from './rounds-evidence';
import { judgedMetrics, metricsFor } from './section';
import { unsteadyRows } from './steady-rows';

/** Says where a compared section rests on less than the policy asks for. A saved comparison may not list every cell. */
export function* reviewSection(section: JudgedSection, log: NoticeLog, listsEveryCell: boolean): Steps<void> {
  const { rules } = section;
  const { id, resource } = rules.spec;
  const judged = rules.judged.value;
  // Nobody asked for a built-in metric by name, so it may be lacking.
  const required = judged && rules.metrics.span !== undefined;
  for (const metric of rules.metrics.value.filter((name) => !section.metrics.includes(name))) {
    const message = `${id}: the results lack \`${metric}\`, so it was not judged.`;
    if (required)
      log.unmeasured(warning('not-compared', `${message} Measure it, or take it out of \`metrics\`.`, { subject: id }));
    else log.add(note('metric-lacking', message, { subject: id }));
  }
  if (!judged) return;

  // Rounds give bounds of their own.
  const demandsOf = (own: SectionRules) => {
    const metrics = judgedMetrics(own, metricsFor(section, own));
    return { metrics, bounded: section.paired.rounds ? [] : metrics.filter((metric) => needsBounds(own, metric)) };
  };
  const usual = demandsOf(rules);
  const lacking: string[] = [];
  const unjudged: string[] = [];
  const uneven: Pair[] = [];
  yield* eachInSteps(unsteadyRows(section), (row) => {
    const { pair, outcome } = row;
    if (outcome === 'ignored' || outcome === 'below_floor' || outcome === 'too_few_calls') return;
    if (!row.rules.judged.value) return;
    const { metrics, bounded } = row.rules === rules ? usual : demandsOf(row.rules);
    if (!pair.head || !pair.bases.every(Boolean)) uneven.push(pair);
    if (!pair.head || outcome === 'added') return;

    const fault = faultOf(pair, pair.head, metrics, bounded);
    if (fault) log.add(problem('not-comparable', `${id}: \`${pair.key}\` ${fault}.`, { subject: pair.key, resource }));
    const unmeasured = fault || !listsEveryCell ? undefined : metrics.find(({ name }) => lacks(pair, name));
    if (!unmeasured) return;
    // A default metric may be lacking, but in a gate not all of them: then nothing about the entry was judged.
    if (log.failsClosed && (row.rules.metrics.span || row.metric === undefined)) {
      const message = `${id}: \`${unmeasured.name}\` of \`${pair.key}\` was not measured on every side.`;
      log.add(problem('not-measured', message, { subject: pair.key, resource }));
    } else (row.metric === undefined && hasAnyValue(pair, metrics) ? unjudged : lacking).push(pair.key);
  });
  reviewPresence(id, resource, uneven, log);
  reviewRounds(section, log);
  if (unjudged.length > 0) {
    const message = `${id}: only one side has values for ${someOf(unjudged)}, so nothing about them was judged. Check them yourself, or ignore them.`;
    log.add(warning('not-compared', message, { subject: id }));
  }
  if (lacking.length > 0) {
    const message = `${id}: for ${someOf(lacking)}, a metric has no value on one side or both, so that metric was not judged.`;
    log.add(note('metric-lacking', message, { subject: id }));
  }
}

function faultOf(
  pair: Pair,
  head: Entry,
  metrics: readonly JudgedMetric[],
  bounded: readonly JudgedMetric[],
): string | undefined {
  for (const base of pair.bases) {
    if (!base) continue;
    if (base.basis !== head.basis) {
      return `cannot be compared: it is ${base.basis ?? 'unstated'} in the baseline and ${head.basis ?? 'unstated'} in head`;
    }
    if (head.unreadable || base.unreadable) {
      const unreadable = metrics.find(({ name }) => head.unreadable?.includes(name) || base.unreadable?.includes(name));
      if (unreadable) return `has a value for \`${unreadable.name}\` that cannot be read`;
    }
    for (const { name } of bounded) {
      if (head.boundsOptional || lacks(pair, name) || (head.bounds?.[name] && base.bounds?.[name])) continue;
      return `has no usable confidence bounds for \`${name}\`; take more samples, or set \`confidence = "none"\``;
    }
  }
  return undefined;
}

function hasAnyValue({ head, bases }: Pair, metrics: readonly JudgedMetric[]): boolean {
  return [head, ...bases].some((entry) => entry && metrics.some(({ name }) => metricValue(entry, name) !== undefined));
}

function lacks({ head, bases }: Pair, metric: string): boolean {
  if (head && metricValue(head, metric) === undefined) return true;
  return bases.some((base) => base !== undefined && metricValue(base, metric) === undefined);
}

/** Applies `on_missing` and `on_added` to entries of one section that some side lacks. */
function reviewPresence(id: string, resource: string, pairs: readonly Pair[], log: NoticeLog): void {
  const { onAdded, onMissing } = log.policy;
  const patchy: string[] = [];
  for (const pair of pairs) {
    if (pair.head && pair.bases.every(Boolean)) continue;
    const inBase = pair.bases.some(Boolean);
    if ((inBase ? onMissing : onAdded).value === 'list') {
      if (pair.head && inBase) patchy.push(pair.key);
    } else if (!log.isAtFault(resource, pair.key)) {
      log.add(
        problem(inBase ? 'missing-entry' : 'added-entry', `${id}: \`${pair.key}\` ${absence(pair)}`, {
          subject: pair.key,
          resource,
        }),
      );
    }
  }
  if (patchy.length > 0)
    log.add(
      note('missing-entry', `${id}: only the baselines that have it were used for ${someOf(patchy)}.`, { subject: id }),
    );
}

/** A resource that a gate holds to budgets alone still must not lose or gain entries unnoticed. */
export function reviewBudgetedPresence({ sections, baselines }: Comparison, log: NoticeLog): void {
  const { policy } = log;
  if (policy.dialect !== 'gate' || baselines.length === 0) return;
  for (const paired of sections) {
    const resource = findSection(paired.id)?.resource ?? '';
    const budgeted = policy.budgets.some((rule) => rule.resource.spec.name === resource);
    const compared = policy.sections.some(({ spec, judged }) => spec.resource === resource && judged.value);
    if (budgeted && !compared && paired.head && paired.bases.every(Boolean))
      reviewPresence(paired.id, resource, paired.pairs, log);
  }
}

function absence({ head, bases }: Pair): string {
  if (!bases.some(Boolean)) return 'is new in head, and `on_added` is `"fail"`.';
  const where = head ? 'missing from one of the baselines' : 'in the baseline but not in head';
  return `is ${where}. If that is intended, ignore it or set \`on_missing = "list"\`.`;
}
