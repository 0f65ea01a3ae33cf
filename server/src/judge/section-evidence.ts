import { counted, someOf } from '../common/wording';
import { findSection } from '../policy/catalogue';
import type { Comparison, Pair } from '../results/comparison';
import { metricValue } from '../results/metric-value';
import type { Entry } from '../results/model';
import { type JudgedMetric, needsBounds } from './crossing';
import type { JudgedSection } from './model';
import type { Remarks } from './remarks';
import { judgedMetrics } from './section';

/** Says where a compared section rests on less than the policy asks for. `listsEveryCell` is false for a partial body. */
export function reviewSection(section: JudgedSection, remarks: Remarks, listsEveryCell: boolean): void {
  const { rules } = section;
  const { id, resource } = rules.spec;
  const judged = rules.judged.value;
  const onUnmeasured = judged && rules.metrics.span ? remarks.onUnmeasured : 'list';
  for (const metric of rules.metrics.value.filter((name) => !section.metrics.includes(name))) {
    remarks.raise(onUnmeasured, { key: id, message: `${id}: the results lack \`${metric}\`, so it was not judged.` });
  }
  noteTruncation(section, remarks);
  if (!judged) return;

  const metrics = judgedMetrics(rules, section.metrics);
  const bounded = metrics.filter((metric) => needsBounds(rules, metric));
  const lacking: string[] = [];
  const uneven: Pair[] = [];
  for (const row of section.rows) {
    const { pair, outcome } = row;
    if (outcome === 'ignored' || outcome === 'below_floor' || outcome === 'too_few_calls') continue;
    if (!pair.head || !pair.bases.every(Boolean)) uneven.push(pair);
    if (!pair.head || outcome === 'added') continue;

    const fault = faultOf(pair, pair.head, metrics, bounded);
    if (fault) remarks.fail({ key: pair.key, resource, message: `${id}: \`${pair.key}\` ${fault}.` });
    const unmeasured = fault || !listsEveryCell ? undefined : metrics.find(({ name }) => lacks(pair, name));
    if (!unmeasured) continue;
    // A default metric may be lacking, but in a gate not all of them: then nothing about the entry was judged.
    if (onUnmeasured === 'fail' || (remarks.onUnmeasured === 'fail' && row.metric === undefined)) {
      const message = `${id}: \`${unmeasured.name}\` of \`${pair.key}\` was not measured on every side.`;
      remarks.fail({ key: pair.key, resource, message });
    } else lacking.push(pair.key);
  }
  reviewPresence(id, resource, uneven, remarks);
  if (lacking.length > 0) {
    remarks.notes.add(
      `${id}: a judged metric has no value on one side or both, and so cannot cross, for ${someOf(lacking)}.`,
    );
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
      if (lacks(pair, name) || (head.bounds?.[name] && base.bounds?.[name])) continue;
      return `has no usable confidence bounds for \`${name}\`; take more samples, or set \`confidence = "none"\``;
    }
  }
  return undefined;
}

function lacks({ head, bases }: Pair, metric: string): boolean {
  if (head && metricValue(head, metric) === undefined) return true;
  return bases.some((base) => base !== undefined && metricValue(base, metric) === undefined);
}

function noteTruncation({ rules, omittedFromBase, omittedFromHead }: JudgedSection, remarks: Remarks): void {
  const omitted = [...omittedFromBase, ...omittedFromHead];
  if (omitted.length === 0) return;
  const entries = counted(omitted.length, rules.resource.spec.noun);
  const message = `${rules.spec.id}: ${entries} went unjudged because the other side is truncated (${someOf(omitted)}). Measure with \`HOTPATH_LIMIT=0\`.`;
  (rules.judged.value ? remarks.incomplete : remarks.notes).add(message);
  if (rules.judged.value && remarks.onUnmeasured === 'fail') remarks.fail({ key: rules.spec.id, message });
}

/** Applies `on_missing` and `on_added` to entries of one section that some side lacks. */
function reviewPresence(id: string, resource: string, pairs: readonly Pair[], remarks: Remarks): void {
  const { onAdded, onMissing } = remarks.policy;
  const patchy: string[] = [];
  for (const pair of pairs) {
    if (pair.head && pair.bases.every(Boolean)) continue;
    const inBase = pair.bases.some(Boolean);
    if ((inBase ? onMissing : onAdded).value === 'list') {
      if (pair.head && inBase) patchy.push(pair.key);
    } else if (!remarks.isAtFault(resource, pair.key)) {
      remarks.fail({ key: pair.key, resource, message: `${id}: \`${pair.key}\` ${absence(pair)}` });
    }
  }
  if (patchy.length > 0) remarks.notes.add(`${id}: only the baselines that have it were used for ${someOf(patchy)}.`);
}

/** A resource that a gate holds to budgets alone still must not lose or gain entries unnoticed. */
export function reviewBudgetedPresence({ sections, baselines }: Comparison, remarks: Remarks): void {
  const { policy } = remarks;
  if (policy.dialect !== 'gate' || baselines.length === 0) return;
  for (const paired of sections) {
    const resource = findSection(paired.id)?.resource ?? '';
    const budgeted = policy.budgets.some((rule) => rule.resource.spec.name === resource);
    const compared = policy.sections.some(({ spec, judged }) => spec.resource === resource && judged.value);
    if (budgeted && !compared && paired.head && paired.bases.every(Boolean))
      reviewPresence(paired.id, resource, paired.pairs, remarks);
  }
}

function absence({ head, bases }: Pair): string {
  if (!bases.some(Boolean)) return 'is new in head, and `on_added` is `"fail"`.';
  const where = head ? 'missing from one of the baselines' : 'in the baseline but not in head';
  return `is ${where}. If that is meant, ignore it or set \`on_missing = "list"\`.`;
}
