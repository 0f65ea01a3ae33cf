import { groupBy } from '../common/group-by';
import { type JudgedMetric, worseDirection } from '../judge/crossing';
import { type Direction, findMetric, SECTIONS, type Unit } from '../policy/catalogue';
import { ignoresOf, type Policy, rulesFor, type SectionRules } from '../policy/model';
import { matches } from '../policy/pattern';
import { unitIn } from '../results/metric-value';
import { describeMachine } from '../results/model';
import { middleOf } from '../statistics/change-points';
import { builtInRules } from '../tuning/built-in-policy';
import type { MeasuredTable, MeasuredValues, Measurement } from './measurement';

/** One metric of one entry, and the rules for it. */
export interface Subject {
  readonly section: string;
  readonly key: string;
  readonly metric: JudgedMetric;
  readonly unit: Unit;
  readonly worse: Direction;
  readonly rules: SectionRules;
  /** The policy judges it: its section is judged, and it is neither ignored nor too small to count. */
  readonly judged: boolean;
}

/** A subject's values on one kind of machine, a commit at a time. */
export interface Series extends Subject {
  readonly machine: string;
  /** Ascending places in the order of commits. */
  readonly runs: readonly number[];
  readonly values: readonly number[];
}

/** The rules for each section that a policy can judge. */
export type Rules = (section: string) => SectionRules | undefined;

/** Sections that the policies leave out are shown, and not judged. If they have none of them, built-in values judge. */
export function rulesOver(measured: readonly string[], policyOf: (section: string) => Policy | undefined): Rules {
  const sections = SECTIONS.map(({ id }) => id).filter((id) => measured.includes(id));
  const written = sections.map((section) => policyOf(section)?.sections.find(({ spec }) => spec.id === section));
  const judged = { value: written.every((rules) => rules === undefined) };
  const all = sections.map((section, index) => written[index] ?? { ...builtInRules(section), judged });
  return (section) => all.find(({ spec }) => spec.id === section);
}

/** The metrics of an entry that its rules name. An imported entry has only one, which then stands in for them. */
export function subjectsOf(table: MeasuredTable, entry: MeasuredValues, ofSection: Rules): Subject[] {
  const { key, metrics, share = Number.POSITIVE_INFINITY, count = Number.POSITIVE_INFINITY } = entry;
  const sectionRules = ofSection(table.section);
  if (!sectionRules) return [];
  const rules = rulesFor(sectionRules, key);
  const judged =
    rules.judged.value &&
    !ignoresOf(rules).some(({ value }) => matches(value, key)) &&
    share >= rules.resource.minPercentTotal.value &&
    count >= rules.minCalls.value;
  const measured = Object.keys(metrics);
  const names = measured.length === 1 ? measured : rules.metrics.value.filter((name) => measured.includes(name));
  return names.flatMap((name) => {
    const spec = findMetric(rules.spec, name);
    if (!spec) return [];
    const worse = worseDirection(rules.resource, spec, entry);
    const unit = unitIn(spec, table, entry);
    return { section: table.section, key, metric: { name, spec }, unit, worse, rules, judged };
  });
}

/** Puts commits in order. `branch` lists those that git knows, oldest first. The others go among them by date. */
export function orderCommits(measurements: readonly Measurement[], branch: readonly string[]): string[] {
  const times = new Map<string, { date: number; measured: number }>();
  for (const { commit, date, measuredAt = date } of measurements) {
    const time = { date: Date.parse(date), measured: Date.parse(measuredAt) };
    const earlier = times.get(commit);
    if (!earlier || (time.date - earlier.date || time.measured - earlier.measured) < 0) times.set(commit, time);
  }
  const known = new Set(branch.filter((commit) => times.has(commit)));
  const others = [...times]
    .filter(([commit]) => !known.has(commit))
    .sort(([, a], [, b]) => b.date - a.date || b.measured - a.measured);
  const order: string[] = [];
  for (const commit of known) {
    const date = times.get(commit)?.date ?? 0;
    for (let next = others.at(-1); next && next[1].date <= date; next = others.at(-1)) {
      order.push(next[0]);
      others.pop();
    }
    order.push(commit);
  }
  return [...order, ...others.reverse().map(([commit]) => commit)];
}

/** Every series in the measurements. A commit that was measured several times has their median. */
export function seriesOf(measurements: readonly Measurement[], commits: readonly string[], rules: Rules): Series[] {
  const byCommit = groupBy(measurements, ({ commit }) => commit);
  const groups = new Map<string, { machine: string; entries: Map<string, Sightings> }>();
  for (const [run, commit] of commits.entries()) {
    for (const measurement of byCommit.get(commit) ?? []) {
      const machine = describeMachine(measurement.machine) || 'unknown';
      for (const table of measurement.tables) {
        const id = JSON.stringify([machine, table.section, table.mode]);
        const group = groups.get(id) ?? { machine, entries: new Map<string, Sightings>() };
        groups.set(id, group);
        for (const entry of table.entries) sight(group.entries, table, entry, run);
      }
    }
  }
  return [...groups.values()].flatMap(({ machine, entries }) =>
    [...entries.values()].flatMap((seen) =>
      subjectsOf(seen.table, seen.latest, rules).map((subject) => ({
        ...subject,
        machine,
        ...oneForEachRun(seen.metrics.get(subject.metric.name)),
      })),
    ),
  );
}

type Points = Pick<Series, 'runs' | 'values'>;

/** Each time that one entry was measured. */
interface Sightings {
  readonly table: MeasuredTable;
  latest: MeasuredValues;
  readonly metrics: Map<string, { runs: number[]; values: number[] }>;
}

function sight(entries: Map<string, Sightings>, table: MeasuredTable, entry: MeasuredValues, run: number): void {
  // Values in different dimensions cannot be compared, so they are different series.
  const id = entry.basis === undefined ? entry.key : `${entry.key}\0${entry.basis}`;
  let seen = entries.get(id);
  if (!seen) {
    seen = { table, latest: entry, metrics: new Map() };
    entries.set(id, seen);
  }
  seen.latest = entry;
  for (const name in entry.metrics) {
    const value = entry.metrics[name] ?? 0;
    const points = seen.metrics.get(name);
    if (points) {
      points.runs.push(run);
      points.values.push(value);
    } else seen.metrics.set(name, { runs: [run], values: [value] });
  }
}

function oneForEachRun(all: Points = { runs: [], values: [] }): Points {
  if (all.runs.every((run, index) => run !== all.runs[index + 1])) return all;
  const repeats = [...groupBy(all.values.entries(), ([index]) => all.runs[index] ?? 0)];
  return {
    runs: repeats.map(([run]) => run),
    values: repeats.map(([, same]) => middleOf(same.map(([, value]) => value))),
  };
}
