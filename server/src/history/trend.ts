import { groupBy } from '../common/group-by';
import { changeOf, movementOf } from '../judge/crossing';
import { middleOf, SHORTEST_LEVEL } from '../statistics/change-points';
import { FEWEST_TRACKS } from '../statistics/common-factor';
import { deviationOf, type Level, valueAt } from '../statistics/levels';
import type { Series } from './series';
import { type FittedLevel, fitAlone, fitTogether } from './steps';

/** A series from `--since` on, with what happened in it. */
export interface Trend extends Series {
  /** In the series' own unit. */
  readonly levels: readonly Level[];
  readonly steps: readonly Step[];
  /** The level at the start, and the level now. */
  readonly from: number;
  readonly to: number;
  /** In percent, by all steps and slow drift together. */
  readonly drift: number;
  readonly outcome: TrendOutcome;
}

export interface Step {
  /** The first value at the new level. */
  readonly index: number;
  /** In percent. */
  readonly change: number;
  readonly worse: boolean;
  /** Most series take it together. */
  readonly shared: boolean;
}

/**
 * - `shared`: it is worse by the threshold only with what most series did together, or only without that.
 * - `new-machine`: it is worse by the threshold than on the machine before, which was last used before it began.
 * - `unconfirmed`: the latest value is the worst yet, or the first the best, and too few are like it to show a step.
 * - `short`: there are too few values to find a step.
 * - `gone`: it is no longer measured.
 */
export type TrendOutcome =
  'regressed' | 'shared' | 'new-machine' | 'unconfirmed' | 'short' | 'held' | 'gone' | 'unjudged';

/** In percent. A smaller step is not listed, but counts towards the drift. */
const SMALLEST_STEP = 1;
export const FEWEST_COMMITS = 2 * SHORTEST_LEVEL;

/** `since` is a place in the order of commits. Steps are sought in the whole series, also before it. */
export function trendsOf(all: readonly Series[], since = 0): Trend[] {
  const fitted = new Map<Series, readonly FittedLevel[]>();
  const groups = groupBy(all.filter(isPositive), ({ machine, section, metric, unit, worse }) =>
    JSON.stringify([machine, section, metric.name, unit, worse]),
  );
  for (const group of groups.values()) {
    const fits = fitTogether(group.map(({ runs, values }) => ({ runs, values: logarithmsOf(values) })));
    for (const [index, series] of group.entries()) fitted.set(series, fits[index] ?? []);
  }
  const recent = recentRuns(all);
  const trends = all.flatMap((series) => {
    const last = lastRunOf(series);
    if (last < since) return [];
    const logarithms = fitted.get(series);
    const levels = logarithms ?? fitAlone(series.values);
    const isGone = last < (recent.get(suiteOf(series)) ?? 0);
    return trendOf(series, levels, logarithms ? Math.exp : (value) => value, since, isGone);
  });
  const doubted = worseOnNewMachine(trends);
  return trends.map((trend) => (doubted.has(trend) ? { ...trend, outcome: 'new-machine' } : trend));
}

/**
 * No series shows what happened between the last commit on one machine and the first on the next. A faster machine can
 * hide a slowdown there, so each series is also held against what the move did to most.
 */
function worseOnNewMachine(trends: readonly Trend[]): Set<Trend> {
  const subjects = groupBy(trends, ({ section, key, metric, unit }) => `${section} ${metric.name} ${unit} ${key}`);
  const moves = [...subjects.values()].flatMap((alike) =>
    alike.flatMap((after) => {
      const [first = 0] = after.runs;
      const earlier = alike.filter(({ machine, runs }) => machine !== after.machine && (runs[0] ?? 0) <= first);
      const [before] = earlier.sort((a, b) => lastRunOf(b) - lastRunOf(a));
      return before && lastRunOf(before) < first ? { before, after } : [];
    }),
  );
  const together = groupBy(moves, ({ after }) => `${suiteOf(after)} ${after.metric.name} ${after.unit}`);
  const doubted = [...together.values()].flatMap((group) => {
    const factors = group.map(({ before, after }) => after.from / before.to).filter(Number.isFinite);
    const usual = factors.length < FEWEST_TRACKS ? 1 : middleOf(factors);
    return group.flatMap(({ before, after }) => {
      const hasHeld = after.outcome === 'held' || after.outcome === 'short';
      return hasHeld && [1, usual].some((factor) => isWorse(after, before.from * factor, after.to)) ? after : [];
    });
  });
  return new Set(doubted);
}

function lastRunOf({ runs }: Series): number {
  return runs.at(-1) ?? -1;
}

/** Unlike `map`, this keeps the numbers unboxed, which makes all that follows much quicker. */
function logarithmsOf(values: readonly number[]): number[] {
  const logarithms: number[] = [];
  for (const value of values) logarithms.push(Math.log(value));
  return logarithms;
}

function isPositive({ values }: Series): boolean {
  return values.every((value) => value > 0);
}

function suiteOf({ machine, section }: Series): string {
  return `${section} ${machine}`;
}

/** For each section on each machine, the third latest run. One failed or truncated run does not retire an entry. */
function recentRuns(all: readonly Series[]): Map<string, number> {
  const suites = [...groupBy(all, suiteOf)].map(([suite, own]) => {
    const latest = [...new Set(own.flatMap(({ runs }) => runs.slice(-SHORTEST_LEVEL)))].sort((a, b) => b - a);
    return [suite, latest[SHORTEST_LEVEL - 1] ?? 0] as const;
  });
  return new Map(suites);
}

function trendOf(
  series: Series,
  fitted: readonly FittedLevel[],
  unscale: (fittedValue: number) => number,
  since: number,
  isGone: boolean,
): Trend {
  const start = Math.max(
    0,
    series.runs.findLastIndex((run) => run <= since),
  );
  const shown = fitted
    .filter(({ end }) => end > start)
    .map((level) => ({
      ...level,
      start: Math.max(0, level.start - start),
      end: level.end - start,
      first: valueAt(level, Math.max(start, level.start)),
    }));
  // A logarithm and its inverse leave an exact count a few bits off.
  const inUnit = (value: number) => Number(unscale(value).toPrecision(12));

  let withoutShared = shown[0]?.first ?? 0;
  const steps: Step[] = [];
  for (const [index, level] of shown.entries()) {
    const before = shown[index - 1]?.last ?? level.first;
    withoutShared += (level.sharedStep ? 0 : level.first - before) + (level.sharedDrift ? 0 : level.last - level.first);
    const change = changeOf(inUnit(before), inUnit(level.first));
    if (!level.stepped || Math.abs(change) < SMALLEST_STEP) continue;
    steps.push({ index: level.start, change, worse: change > 0 === (series.worse === 'up'), shared: level.sharedStep });
  }

  const levels = shown.map(({ start, end, first, last }) => ({ start, end, first: inUnit(first), last: inUnit(last) }));
  const [from, to] = [levels[0]?.first ?? 0, levels.at(-1)?.last ?? 0];
  const crossings = [to, inUnit(withoutShared)].filter((level) => isWorse(series, from, level)).length;
  const isUnconfirmed =
    start < series.values.length - 1 &&
    (endsWorse(series, fitted.at(-1)?.start ?? 0) || startsBetter(series, start, fitted[0]?.end ?? 0, to));
  const outcome = firstOf(
    ['unjudged', !series.judged],
    ['gone', isGone],
    ['regressed', crossings === 2],
    ['shared', crossings === 1],
    ['unconfirmed', isUnconfirmed],
    ['short', series.values.length < FEWEST_COMMITS],
  );
  const [runs, values] = [series.runs.slice(start), series.values.slice(start)];
  return { ...series, runs, values, levels, steps, from, to, drift: changeOf(from, to), outcome };
}

function firstOf(...outcomes: readonly (readonly [TrendOutcome, boolean])[]): TrendOutcome {
  return outcomes.find(([, fits]) => fits)?.[0] ?? 'held';
}

/** By the judge's own rule for a threshold and `min_change`. A level has no bounds: finding it was the test. */
function isWorse({ rules, metric, unit, worse, key }: Series, from: number, to: number): boolean {
  const side = (value: number) => ({ key, unit, metrics: { [metric.name]: value } });
  const spec = { ...metric.spec, unit };
  const plain = { ...rules, confidence: { value: 'none' } } as const;
  return movementOf(plain, undefined, { ...metric, spec }, side(from), side(to))?.crossed === worse;
}

function endsWorse(series: Series, levelStart: number): boolean {
  const level = series.values.slice(levelStart);
  const earlier = level.slice(0, Math.max(1, level.length - (SHORTEST_LEVEL - 1)));
  const latest = level.at(-1) ?? 0;
  return standsOut(latest, earlier) && isWorse(series, middleOf(earlier), latest);
}

/** A step just after the first commit leaves too few values before it for a level, so the first level hides it. */
function startsBetter(series: Series, start: number, levelEnd: number, now: number): boolean {
  const first = series.values[start] ?? 0;
  if (start >= SHORTEST_LEVEL - 1 || !isWorse(series, first, now)) return false;
  const later = series.values.slice(SHORTEST_LEVEL - 1, levelEnd);
  return later.length > 0 && standsOut(first, later) && isWorse(series, first, middleOf(later));
}

/** Whether a value lies beyond all the others, and far from them for their noise. */
function standsOut(value: number, others: readonly number[]): boolean {
  if (!others.every((other) => other < value) && !others.every((other) => other > value)) return false;
  const usual = middleOf(others);
  return Math.abs(value - usual) > 4 * deviationOf(others.map((other) => other - usual));
}
