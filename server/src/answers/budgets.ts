import { sentences, shown } from '../common/wording';
import { boundOf, directedBy } from '../judge/budget-limit';
import { worseDirection } from '../judge/crossing';
import { matchingPairs } from '../judge/matching';
import type { BudgetCheck } from '../judge/model';
import { findMetric, type MetricSpec, resourceOf, type SectionSpec, type Unit } from '../policy/catalogue';
import { addBudget, budgetObstacle, setCountBound, setLimit } from '../policy/edits';
import type { BudgetRule } from '../policy/model';
import { BYTE_UNITS, DURATION_UNITS } from '../policy/units';
import { metricValue, unitIn } from '../results/metric-value';
import type { Entry } from '../results/model';
import { measures } from '../tools/registry';
import type { Answer, BudgetSubject, RowSubject, Situation } from './model';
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
    .filter(({ judgement }) => measures(judgement.comparison.head, spec))
    .map(({ name: benchmark, judgement }) => {
      const paired = judgement.comparison.sections.find(({ id }) => id === spec.id);
      const entries = paired ? matchingPairs(paired, key).flatMap((index) => paired.pairs[index]?.head ?? []) : [];
      return { benchmark, table: paired?.head, entries };
    });
  const unit = unitIn(metric, runs.find(({ benchmark }) => benchmark === subject.benchmark)?.table, head);
  const peers = runs.flatMap(({ table, entries }) => entries.filter((entry) => unitIn(metric, table, entry) === unit));
  const resourceRules = policy.resources.find((each) => each.spec.name === spec.resource);
  const bound = worseDirection(resourceRules, metric, head) === 'up' ? 'max' : 'min';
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
          `The entry is allowed to be missing, because it is missing in ${lacking.map(({ benchmark }) => shown(benchmark)).join(', ')}.`,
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
    const { bound, strict } = boundOf(rule, each, directedBy(check.entity?.key, check));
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
      disabled: isUnreachable ? 'The value is 0, and no limit can be lower than that.' : undefined,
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
    sanity && 'This budget checks the test setup, so the run itself may be at fault.',
  );
}

/** `percent` is a relative limit, `count` a whole number, and a unit without a spelling of its own a plain number. */
interface LimitShape {
  readonly unit: Unit;
  readonly bound: 'min' | 'max';
  /** The value itself must not be the limit. */
  readonly strict?: boolean;
}

/** The tightest limit of three digits that the value meets, as a policy writes it. */
function limitFor(value: number, { unit, bound, strict }: LimitShape): string | number {
  const units =
    unit === 'duration' ? DURATION_UNITS : unit === 'bytes' || unit === 'throughput' ? BYTE_UNITS : undefined;
  // Of two spellings of one unit the first is taken, which is the one in ASCII.
  const [name, size] = [...(units ?? [])].reduce(
    (best, each) => (each[1] > best[1] && each[1] <= value ? each : best),
    [units?.keys().next().value ?? '', 1],
  );
  const isCount = unit === 'count' || unit === 'calls';
  const scaled = value / size;
  const digitsStep = scaled === 0 ? 1 : 10 ** (Math.floor(Math.log10(Math.abs(scaled))) - 2);
  const step = isCount ? 1 : units && size === 1 ? Math.max(1, digitsStep) : digitsStep;
  // Twelve digits drop the error of the division, which would cost a whole step.
  const steps = Number((scaled / step).toPrecision(12));
  const outward = bound === 'max' ? 1 : -1;
  let amount = Number(((bound === 'max' ? Math.ceil(steps) : Math.floor(steps)) * step).toPrecision(15));
  const inBaseUnits = units ? Math.round(amount * size) : amount;
  const room = (inBaseUnits - value) * outward;
  if (strict ? room <= Math.abs(value) * 1e-12 : room < -Math.abs(value) * 4 * Number.EPSILON) {
    amount = Number((amount + outward * step).toPrecision(15));
  }
  if (value >= 0) amount = Math.max(0, amount);
  return units ? `${amount} ${name}` : unit === 'percent' ? `${amount}%` : amount;
}

/** The unit in which an absolute limit on the metric is written, given the one that its values have. */
function writtenUnit(metric: MetricSpec, unit: Unit): Unit {
  return metric.plainLimit || unit === 'percent' ? 'number' : unit;
}
