// What a threshold lets through and what it catches. Every answer comes from the judge.
import { randomInt, randomLcg } from 'd3-random';
import { Job } from '../common/steps';
import { worseDirection } from '../judge/crossing';
import { judgeSection } from '../judge/section';
import { findMetric } from '../policy/catalogue';
import { ROUNDS } from '../policy/grammar/benchmarks';
import type { SectionRules } from '../policy/model';
import type { Pair, PairedSection } from '../results/comparison';
import { metricValue } from '../results/metric-value';
import type { Distribution, Entry, Round, Run } from '../results/model';
import { pairRuns } from '../results/pair';
import { combineRounds } from '../results/rounds';
import { looksUpTo } from '../statistics/sequential';

/** A slowdown counts as caught when it is in this share of the cases. */
const RELIABLY = 0.9;
const LARGEST_SLOWDOWN = 1000;
/** So many entries stand for a larger section. */
const MOST_ENTRIES = 40;
const REHEARSALS = 10;
const NONE: ReadonlySet<string> = new Set();

/** The least whole threshold, from `atLeast` up, at which one pair of an entry is no regression. */
export function passingThreshold(rules: SectionRules, paired: PairedSection, pair: Pair, atLeast: number): number {
  const passes = (threshold: number) => regressions(withThreshold(rules, threshold), paired, [pair]) === 0;
  return leastWhere(passes, atLeast, Number.MAX_SAFE_INTEGER) ?? Number.MAX_SAFE_INTEGER;
}

/** The least slowdown, in whole percent, that these rules reliably catch in one comparison of the runs. */
export function caughtSlowdown(rules: SectionRules, runs: readonly Run[], keys: readonly string[]): number | undefined {
  const sample = sampled(runs, rules, keys);
  const pairs = sample.flatMap((run, index) => {
    const other = sample.at(index - 1) ?? run;
    return [pairRuns(run, [other]), pairRuns(other, [run])];
  });
  return leastCaught(
    rules,
    pairs.flatMap(({ sections }) => sections),
  );
}

/** The same for rounds up to their built-in limit, each made of two of the runs, drawn at random. */
export function caughtInRounds(rules: SectionRules, runs: readonly Run[], keys: readonly string[]): number | undefined {
  const sample = sampled(runs, rules, keys);
  const draw = randomInt.source(randomLcg(1));
  const [first, apart] = [draw(sample.length), draw(1, sample.length)];
  const count = ROUNDS.builtInMax;
  const plan = { id: '', count, looks: looksUpTo(count).length, tests: keys.length * rules.metrics.value.length };
  const rehearse = () => {
    const places = Array.from({ length: count }, first);
    const at = (place: number) => sample[place % sample.length] ?? [];
    const base = combineRounds(places.flatMap(at), { ...plan, side: 'base' });
    const head = combineRounds(
      places.flatMap((place) => at(place + apart())),
      { ...plan, side: 'head' },
    );
    return pairRuns(head, [base]).sections;
  };
  return leastCaught(rules, Array.from({ length: REHEARSALS }, rehearse).flat());
}

export function withThreshold(rules: SectionRules, value: number): SectionRules {
  return { ...rules, minPercentChange: { value } };
}

function leastCaught(rules: SectionRules, sections: readonly PairedSection[]): number | undefined {
  // No share of nothing is a slowdown.
  const canSlow = ({ head, bases }: Pair) =>
    bases[0] && head && rules.metrics.value.some((name) => metricValue(head, name));
  const cases = sections.map((paired) => ({ paired, pairs: paired.pairs.filter(canSlow) }));
  const total = cases.reduce((sum, { pairs }) => sum + pairs.length, 0);
  const isCaught = (percent: number) => {
    const slow = (pair: Pair) => ({ ...pair, head: pair.head && slowed(rules, pair.head, 1 + percent / 100) });
    return (
      cases.reduce((sum, { paired, pairs }) => sum + regressions(rules, paired, pairs.map(slow)), 0) >= RELIABLY * total
    );
  };
  return total > 0 ? leastWhere(isCaught, 1, LARGEST_SLOWDOWN) : undefined;
}

function regressions(rules: SectionRules, paired: PairedSection, pairs: readonly Pair[]): number {
  return new Job(judgeSection(rules, { ...paired, pairs }, NONE, undefined)).finish().counts.regression;
}

/** The least whole number from `low` to `high` that holds, where every larger one holds too. */
function leastWhere(holds: (value: number) => boolean, low: number, high: number): number | undefined {
  let [failing, holding] = [low - 1, low];
  while (!holds(holding)) {
    if (holding >= high) return undefined;
    [failing, holding] = [holding, Math.min(high, holding * 2)];
  }
  while (holding - failing > 1) {
    const middle = Math.floor(failing + (holding - failing) / 2);
    if (holds(middle)) holding = middle;
    else failing = middle;
  }
  return holding;
}

/** The runs with only this section, and evenly spaced entries of it. */
function sampled(runs: readonly Run[], { spec }: SectionRules, keys: readonly string[]): Run[] {
  const chosen = new Set(keys.filter((_, index) => index % Math.ceil(keys.length / MOST_ENTRIES) === 0));
  return runs.map((run) => ({
    ...run,
    tables: run.tables
      .filter(({ section }) => section === spec.id)
      .map((table) => ({ ...table, entries: table.entries.filter(({ key }) => chosen.has(key)) })),
  }));
}

/** The entry as if its code cost `factor` times as much. */
function slowed({ spec, resource }: SectionRules, entry: Entry, factor: number): Entry {
  const scaleOf = (name: string) => {
    const metric = findMetric(spec, name);
    return metric && worseDirection(resource, metric, entry) === 'down' ? 1 / factor : factor;
  };
  const slowRound = ({ metrics, distributions }: Round): Round => ({
    metrics: mapValues(metrics, (value, name) => value * scaleOf(name)),
    distributions: distributions && mapValues(distributions, (all, prefix) => scaled(all, scaleOf(`${prefix}p50`))),
  });
  return {
    ...entry,
    ...slowRound(entry),
    bounds: mapValues(entry.bounds ?? {}, ([low, high], name) => [low * scaleOf(name), high * scaleOf(name)] as const),
    rounds: entry.rounds?.map(slowRound),
  };
}

function scaled(distribution: Distribution, scale: number): Distribution {
  return distribution.rule === 'table'
    ? { ...distribution, values: mapValues(distribution.values, (value) => value * scale) }
    : { ...distribution, sorted: distribution.sorted.map((value) => value * scale) };
}

function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  change: (value: T, name: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}
