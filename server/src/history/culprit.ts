import { InputError } from '../common/input-error';
import { counted, shown, someOf } from '../common/wording';
import { changeOf } from '../judge/crossing';
import { medianOf, signOf } from '../judge/rounds';
import { matches } from '../policy/pattern';
import { middleOf } from '../statistics/change-points';
import { looksUpTo, type PairedChange, pairedChange } from '../statistics/sequential';
import { type Graph, type Search, searchCommits } from './bisect';
import type { MeasuredTable } from './measurement';
import { type Rules, type Subject, subjectsOf } from './series';

/** Two commits, measured one after the other, or why one of them could not be. */
export type BisectRound =
  | { readonly reference: readonly MeasuredTable[]; readonly commit: readonly MeasuredTable[] }
  | { readonly failed: string; readonly reason: string };

export interface Bench {
  /** `step` says what the round is for. */
  readonly measure: (reference: string, commit: string, step: string) => Promise<BisectRound>;
  readonly rulesOver: (sections: readonly string[]) => Rules;
}

export interface Range {
  readonly good: string;
  readonly bad: string;
  readonly graph: Graph;
  /** The entry to follow. Without one, it is the one that got worse most. */
  readonly entry?: string;
}

export interface Bisection extends Omit<Search, 'outcome'> {
  /** `same`: the bad end is not worse. `open`: the rounds ran out before that was clear. */
  readonly outcome: Search['outcome'] | 'same' | 'open';
  readonly culprit?: string;
  /** Why each commit could not be measured. */
  readonly skipped: ReadonlyMap<string, string>;
  /** How often the benchmark was run. */
  readonly measurements: number;
  /** What was followed or, when nothing was, what moved most. */
  readonly followed: Pick<Subject, 'section' | 'key' | 'unit'> & {
    readonly metric: string;
    readonly good: number;
    readonly bad: number;
    /** In percent. */
    readonly change: number;
  };
}

const MOST_ROUNDS_FOR_ENDS = 30;
/** In percent. A policy may allow more, but whoever bisects has seen something. */
const LARGEST_SOUGHT = 10;

/** Confirms that the bad end is worse than the good one, and then searches the commits between. */
export async function findCulprit(range: Range, bench: Bench): Promise<Bisection> {
  const { rounds, outcome, row } = await compareEnds(range, bench);
  const { section, key, unit, metric } = row.subject;
  const [good, bad] = [middleOf(row.good), middleOf(row.bad)];
  const change = row.offset === 0 ? row.change.estimate : changeOf(good, bad);
  const followed = { section, key, unit, metric: metric.name, good, bad, change };
  const skipped = new Map<string, string>();
  let measurements = 2 * rounds;
  if (outcome !== 'worse') return { outcome, candidates: [], skipped, measurements, followed };

  const differenceOf = (before: number, after: number) =>
    signOf(row.subject.worse) * Math.log(Math.max(after + row.offset, Number.MIN_VALUE) / (before + row.offset));
  const probe = async (reference: string, commit: string, suspects: number) => {
    const step = `Measuring ${commit.slice(0, 7)}; about ${counted(suspects, 'commit')} left`;
    const round = await bench.measure(reference, commit, step);
    if ('failed' in round) {
      // Without the good end nothing can be compared. It has worked before, so this may pass.
      if (round.failed === range.good) throw new InputError(round.reason);
      return void skipped.set(round.failed, round.reason);
    }
    measurements += 2;
    const [before, after] = [figureOf(row.subject, round.reference), figureOf(row.subject, round.commit)];
    if (before !== undefined && after !== undefined && before + row.offset > 0) return differenceOf(before, after);
    const lacking = after === undefined ? commit : reference;
    return void skipped.set(lacking, `Commit ${lacking.slice(0, 7)} gave no value for ${shown(key)}.`);
  };
  const ends = row.good.map((before, round) => differenceOf(before, row.bad[round] ?? before));
  const search = await searchCommits(range.graph, { ...range, ends }, probe);
  const culprit = search.outcome === 'found' ? search.candidates[0] : undefined;
  return { ...search, culprit, skipped, measurements, followed };
}

/** One subject's figures at the two ends, a round at a time. */
interface Row {
  readonly subject: Subject;
  readonly good: readonly number[];
  readonly bad: readonly number[];
  /** Added to each figure so that it has a logarithm. */
  readonly offset: number;
  readonly change: PairedChange;
}

/** The sequential rule of `run --rounds auto`, which here stops at the first clear regression. */
async function compareEnds({ good, bad, entry }: Range, bench: Bench) {
  const looks = looksUpTo(MOST_ROUNDS_FOR_ENDS);
  const rounds: Exclude<BisectRound, { failed: string }>[] = [];
  let subjects: readonly Subject[] = [];
  for (;;) {
    const round = await bench.measure(good, bad, `Comparing the good and the bad commit, round ${rounds.length + 1}`);
    if ('failed' in round)
      throw new InputError(`${round.reason} Both the good and the bad commit must be measurable; choose another.`);
    rounds.push(round);
    if (rounds.length === 1) subjects = subjectsAt(round.reference, round.commit, entry, bench);
    if (!looks.includes(rounds.length)) continue;

    const worseBy = ({ subject }: Row, percent: number) => signOf(subject.worse) * percent;
    // Someone who names an entry may be after a step that is smaller than its threshold.
    const sought = ({ subject }: Row) =>
      Math.min(subject.rules.minPercentChange.value, LARGEST_SOUGHT) / (entry ? 2 : 1);
    const isWorse = (row: Row) => row.change.confirmed && worseBy(row, row.change.estimate) >= sought(row) / 2;
    const isOpen = (row: Row) => row.change.interval.some((end) => worseBy(row, end) >= sought(row));
    const rows = subjects
      .flatMap((subject) => rowOf(subject, rounds, { tests: subjects.length, looks: looks.length }) ?? [])
      .sort((a, b) => worseBy(b, b.change.estimate) - worseBy(a, a.change.estimate));
    const [largest] = rows;
    if (!largest)
      throw new InputError('No entry had a value in every round, so the good and the bad commit cannot be compared.');

    const isLast = rounds.length === MOST_ROUNDS_FOR_ENDS;
    const [confirmed, leading] = [rows.find(isWorse), rows.find((row) => isWorse(row) || isOpen(row))];
    // While a larger change is still open, a smaller one that seems confirmed may be luck.
    const isOvershadowed =
      confirmed &&
      leading &&
      worseBy(leading, leading.change.estimate) > 1.5 * worseBy(confirmed, confirmed.change.estimate);
    const result = (outcome: 'worse' | 'same' | 'open', row: Row) => ({ rounds: rounds.length, outcome, row });
    if (confirmed && (!isOvershadowed || isLast || rounds.length > 12)) return result('worse', confirmed);
    if (!leading) return result('same', largest);
    if (isLast) return result('open', leading);
  }
}

/** What both ends measure: the named entry, else what the policy judges, else everything. */
function subjectsAt(
  good: readonly MeasuredTable[],
  bad: readonly MeasuredTable[],
  entry: string | undefined,
  bench: Bench,
): readonly Subject[] {
  const rules = bench.rulesOver(bad.map(({ section }) => section));
  const all = bad
    .flatMap((table) => table.entries.flatMap((values) => subjectsOf(table, values, rules)))
    .filter((subject) => figureOf(subject, good) !== undefined);
  if (all.length === 0)
    throw new InputError('The good and the bad commit have no entry in common, so they cannot be compared.');
  const firstOf = (...choices: Subject[][]) => choices.find((subjects) => subjects.length > 0);
  const named =
    entry === undefined
      ? all
      : firstOf(
          all.filter(({ key }) => key === entry),
          all.filter(({ key }) => matches(entry, key)),
        );
  if (!named) {
    const keys = someOf([...new Set(all.map(({ key }) => key))], 5);
    throw new InputError(
      `${shown(entry ?? '')} is not measured at both the good and the bad commit. They have ${keys}.`,
    );
  }
  return firstOf(named.filter(({ judged }) => judged)) ?? named;
}

function rowOf(
  subject: Subject,
  rounds: readonly Exclude<BisectRound, { failed: string }>[],
  multiplicity: Parameters<typeof pairedChange>[2],
): Row | undefined {
  const good = rounds.flatMap(({ reference }) => figureOf(subject, reference) ?? []);
  const bad = rounds.flatMap(({ commit }) => figureOf(subject, commit) ?? []);
  if (good.length + bad.length < 2 * rounds.length) return undefined;
  const all = [...good, ...bad];
  const offset = all.every((figure) => figure > 0) ? 0 : 2 * Math.max(...all.map(Math.abs)) || 1;
  const moved = (figures: readonly number[]) => figures.map((figure) => figure + offset);
  return { subject, good, bad, offset, change: pairedChange(moved(good), moved(bad), multiplicity) };
}

const indexes = new WeakMap<MeasuredTable, Map<string, MeasuredTable['entries'][number]>>();

/** As in rounds, the median sample stands in for a mean, which one slow sample moves. */
function figureOf({ section, key, metric }: Subject, tables: readonly MeasuredTable[]): number | undefined {
  const table = tables.find((each) => each.section === section);
  if (!table) return undefined;
  const byKey = indexes.get(table) ?? new Map(table.entries.map((entry) => [entry.key, entry]));
  indexes.set(table, byKey);
  const entry = byKey.get(key);
  return entry && ((metric.spec.bounded ? medianOf(metric, entry) : undefined) ?? entry.metrics[metric.name]);
}
