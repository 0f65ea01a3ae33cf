import { sentences, shown } from '../common/wording';
import { worseDirection } from '../judge/crossing';
import { matchingPairs } from '../judge/matching';
import { findMetric, resourceOf, type SectionSpec } from '../policy/catalogue';
import { addBudget, budgetObstacle, setLimit } from '../policy/edits';
import { metricValue, unitIn } from '../results/metric-value';
import type { Entry } from '../results/model';
import { limitFor, writtenUnit } from './limit-text';
import type { Answer, RowSubject, Situation } from './model';
import { STAR_IN_NAME } from './reach';

const HEADROOM_PERCENT = 10;

/** A limit on the section's leading metric that today's value meets, in every benchmark that shares the policy. */
export function addBudgetAnswers(situation: Situation, subject: RowSubject, spec: SectionSpec): Answer[] {
  const { file, policy, judgements } = situation;
  const { key, head } = subject.pair;
  const name = head && [...spec.defaults.metrics, ...Object.keys(head.metrics)].find((each) => has(head, each));
  const metric = name && findMetric(spec, name);
  if (!head || !name || !metric || (spec.undocumentedBudget && policy.dialect === 'policy')) return [];

  const rules = policy.budgets.filter((rule) => rule.resource.spec.name === spec.resource && rule.match.value === key);
  const existing = rules.find(({ limits }) => limits.some((limit) => limit.section === spec && limit.metric === name));
  if (existing) {
    return [{ id: 'go-to-rule', title: `Go to the budget for ${shown(key)}`, takesReason: false, span: existing.span }];
  }

  const runs = judgements
    .filter(({ judgement }) => spec.tools.includes(judgement.comparison.head.tool))
    .map(({ name: benchmark, judgement }) => {
      const paired = judgement.comparison.sections.find(({ id }) => id === spec.id);
      const entries = paired ? matchingPairs(paired, key).flatMap((index) => paired.pairs[index]?.head ?? []) : [];
      return { benchmark, table: paired?.head, entries };
    });
  const unit = unitIn(metric, runs.find(({ benchmark }) => benchmark === subject.benchmark)?.table, head);
  const peers = runs.flatMap(({ table, entries }) => entries.filter((entry) => unitIn(metric, table, entry) === unit));
  const resourceRules = policy.resources.find((each) => each.spec.name === spec.resource);
  const bound = worseDirection(resourceRules, metric, key) === 'up' ? 'max' : 'min';
  const outward = bound === 'max' ? 1 : -1;
  const worst = peers.reduce((value, entry) => {
    const other = metricValue(entry, name) ?? value;
    return (other - value) * outward > 0 ? other : value;
  }, metricValue(head, name) ?? 0);
  const withHeadroom = worst + (outward * Math.abs(worst) * HEADROOM_PERCENT) / 100;
  const limit = limitFor(withHeadroom, { unit: writtenUnit(metric, unit), bound });

  // A rule also demands that its entry ran, which would break every other benchmark that lacks it.
  const lacking = runs.filter(({ benchmark, entries }) => entries.length === 0 && benchmark !== subject.benchmark);
  const count = lacking.length > 0 ? { min: 0 } : undefined;
  const rule = rules.find(({ relativeTo, sanity }) => !relativeTo && !sanity);
  const countsAllocations = metric.unit === 'bytes' && unit === 'count';
  const isOwn = worst === metricValue(head, name);
  return [
    {
      id: 'add-budget',
      title: countsAllocations
        ? `Add a budget for ${shown(key)} in ${spec.id}`
        : `Add a budget for ${shown(key)}: ${spec.family} ${name} at ${bound === 'max' ? 'most' : 'least'} ${limit}`,
      detail: sentences(
        `That is ${isOwn ? "today's value" : 'the worst value that the rule covers today'} with ${HEADROOM_PERCENT}% headroom.`,
        !rule &&
          count &&
          `It may be absent, as it is in ${lacking.map(({ benchmark }) => shown(benchmark)).join(', ')}.`,
        key.includes('*') && STAR_IN_NAME,
      ),
      takesReason: false,
      disabled: countsAllocations
        ? 'A budget is in bytes, and these results count allocations.'
        : rule
          ? undefined
          : budgetObstacle(file),
      edits: () =>
        rule
          ? setLimit(file, rule, { section: spec, metric: name, bound: 'worse' }, limit)
          : addBudget(file, spec.resource, {
              match: key,
              [resourceOf(spec).countKey]: count,
              [spec.family]: { [name]: limit },
            }),
    },
  ];
}

function has(entry: Entry, metric: string): boolean {
  return metricValue(entry, metric) !== undefined;
}
