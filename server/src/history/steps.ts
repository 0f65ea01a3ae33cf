import { changePoints, middleOf, stepsAt } from '../statistics/change-points';
import {
  byRun,
  commonFactor,
  commonLevel,
  FEWEST_TRACKS,
  indexOfRun,
  loadingOf,
  type Track,
} from '../statistics/common-factor';
import { deviationOf, drifts, type Level, levelsOf, noiseAround, residualsOf } from '../statistics/levels';

/** A level of one series, and whether most series made the same move. */
export interface FittedLevel extends Level {
  /** It begins with a step, as against the start of the series or a bend in a drift. */
  readonly stepped: boolean;
  readonly sharedStep: boolean;
  readonly sharedDrift: boolean;
}

type Fit = readonly FittedLevel[];

/** Runs between two steps of the common level. The machine may differ from one epoch to the next. */
interface Epoch {
  readonly start: number;
  readonly end: number;
  /** How far the common level moved at its start, and within it. */
  readonly step: number;
  readonly drift: number;
}

interface Search extends Track {
  /** Where epochs begin in this track. */
  readonly borders: readonly number[];
  /** The values without the noise that all series of a run had in common. */
  adjusted: readonly number[];
  cuts: readonly number[];
}

const PASSES = 3;
/** More series than this tell little more about the noise that they share. */
const MOST_WITNESSES = 32;
/** An echo is weak, so it may be found this many runs from the step that caused it. */
const NEARBY = 40;

/**
 * The levels of series that were measured together, given as logarithms. Steps that move the median of all series are
 * found first. Between those, the common factor is noise: it is removed, and each series is searched on its own.
 */
export function fitTogether(tracks: readonly Track[]): Fit[] {
  if (tracks.length < FEWEST_TRACKS) return tracks.map(({ values }) => fitAlone(values));
  const epochs = epochsOf(tracks);
  const searches = tracks.map((track): Search => {
    const borders = new Set(epochs.map(({ start }) => indexOfRun(track, start)));
    const inside = [...borders].filter((index) => index > 0 && index < track.runs.length);
    return { ...track, borders: inside, adjusted: track.values, cuts: [] };
  });
  // A series without a step is not searched again.
  for (let [pass, open] = [0, searches]; pass < PASSES && open.length > 0; pass++) {
    const noises = noisesOf(searches, epochs);
    for (const search of open) {
      search.adjusted = withoutNoise(search, noises);
      search.cuts = ownCuts(search);
    }
    open = open.filter(({ cuts }) => cuts.length > 0);
  }
  const fits = searches.map((search) => fitOf(search.adjusted, allCuts(search)));
  const shared = epochs.map((epoch) => sharedMoves(epoch, searches, fits));
  return searches.map((search, track) => markShared(search, fits[track] ?? [], shared, track));
}

export function fitAlone(values: readonly number[]): Fit {
  return fitOf(values, changePoints(values));
}

function fitOf(adjusted: readonly number[], cuts: readonly number[]): Fit {
  const levels = levelsOf(adjusted, cuts);
  const noise = levels.some(drifts) ? noiseAround(adjusted, levels) : 0;
  return levels.map((level, index) => {
    const before = levels[index - 1];
    // Two fitted lines never meet exactly, so a jump beside a drift must stand well clear of the noise.
    const least = before && (drifts(before) || drifts(level)) ? 4 * noise : 0;
    const stepped = before !== undefined && Math.abs(level.first - before.last) > least;
    return { ...level, stepped, sharedStep: false, sharedDrift: false };
  });
}

function epochsOf(tracks: readonly Track[]): Epoch[] {
  const { runs, values } = commonLevel(tracks);
  const afterLast = tracks.reduce((most, track) => Math.max(most, track.runs.at(-1) ?? 0), 0) + 1;
  const levels = levelsOf(values, changePoints(values));
  return levels.map(({ start, end, first, last }, index) => ({
    start: index === 0 ? 0 : (runs[start] ?? 0),
    end: runs[end] ?? afterLast,
    step: index === 0 ? 0 : first - (levels[index - 1]?.last ?? 0),
    drift: last - first || 0,
  }));
}

/** The common noise of each run of an epoch. */
interface Noise {
  readonly epoch: Epoch;
  readonly effects: Float64Array;
}

/** The steps that are known so far are kept out of the noise. */
function noisesOf(searches: readonly Search[], epochs: readonly Epoch[]): Noise[] {
  const strongest = strongestCuts(searches);
  return epochs.map((epoch) => {
    const measured = searches.flatMap((search, index) => {
      const [start, end] = spanOf(search, epoch);
      const cuts = strongest[index]?.filter((cut) => cut > start && cut < end).map((cut) => cut - start) ?? [];
      return end > start ? { search, start, end, cuts } : [];
    });
    // The size of a step is still a guess, so series that have none are better witnesses, if they are enough.
    const steady = measured.filter(({ cuts }) => cuts.length === 0);
    const able = steady.length >= Math.max(FEWEST_TRACKS, measured.length / 2) ? steady : measured;
    const witnesses = able.filter((_, index) => index % Math.ceil(able.length / MOST_WITNESSES) === 0);
    const residuals = witnesses.map(({ search, start, end, cuts }) => ({
      runs: search.runs.slice(start, end),
      values: residualsOf(search.values.slice(start, end), levelsOf(search.adjusted.slice(start, end), cuts)),
    }));
    return { epoch, effects: byRun(noiseOf(commonFactor(residuals), epoch)) };
  });
}

function withoutNoise(track: Track, noises: readonly Noise[]): number[] {
  const { runs, values } = track;
  const adjusted = values.slice();
  for (const { epoch, effects } of noises) {
    const [start, end] = spanOf(track, epoch);
    const loading = loadingOf({ runs: runs.slice(start, end), values: values.slice(start, end) }, effects);
    for (let index = start; index < end; index++)
      adjusted[index] = (values[index] ?? 0) - loading * (effects[runs[index] ?? 0] ?? 0);
  }
  return adjusted;
}

function spanOf(track: Track, { start, end }: Epoch): [start: number, end: number] {
  return [indexOfRun(track, start), indexOfRun(track, end)];
}

/** The factor without its own level or drift, which are reported and so must stay in the series. */
function noiseOf({ runs, values }: Track, { drift }: Epoch): Track {
  return { runs, values: residualsOf(values, levelsOf(values, drift === 0 ? [] : changePoints(values))) };
}

/**
 * A step in some series pulls the factor a little, and so shows in the others as a smaller step the other way. Only
 * the large steps at each place are believed at first. Once they are out of the factor, their echoes are gone.
 */
function strongestCuts(searches: readonly Search[]): number[][] {
  const steps = searches.map((search) =>
    search.cuts.map((cut) => {
      const [before, after] = sidesOf(search.adjusted, search, cut);
      return { cut, run: search.runs[cut] ?? 0, size: Math.abs(middleOf(after) - middleOf(before)) };
    }),
  );
  const largest = new Map<number, number>();
  for (const { run, size } of steps.flat()) {
    for (let near = run - NEARBY; near <= run + NEARBY; near++)
      largest.set(near, Math.max(size, largest.get(near) ?? 0));
  }
  return steps.map((own) => own.filter(({ run, size }) => size >= (largest.get(run) ?? 0) / 2).map(({ cut }) => cut));
}

function ownCuts({ adjusted, borders }: Search): number[] {
  return [0, ...borders].flatMap((start, index) =>
    changePoints(adjusted.slice(start, borders[index])).map((cut) => start + cut),
  );
}

/** A series' own cuts, and the borders of epochs at which it steps too. */
function allCuts(search: Search): number[] {
  return boundsOf(search).filter((cut) => {
    if (!search.borders.includes(cut)) return true;
    // The factor was centred within each epoch, so across a border only the measured values can be compared.
    const [before, after] = sidesOf(search.values, search, cut);
    return stepsAt([...before, ...after], before.length);
  });
}

/** Which series take the step at an epoch's start, and which its drift. */
interface SharedMoves {
  readonly epoch: Epoch;
  readonly step: readonly boolean[];
  readonly drift: readonly boolean[];
}

function sharedMoves(epoch: Epoch, searches: readonly Search[], fits: readonly Fit[]): SharedMoves {
  const steps = searches.map((search, track) => {
    const start = indexOfRun(search, epoch.start);
    if (!search.borders.includes(start)) return undefined;
    const found = fits[track]?.some(
      (level) => level.start === start || (drifts(level) && level.start < start && level.end > start),
    );
    return moveOf(sidesOf(search.adjusted, search, start), epoch.step, found === true);
  });
  const slopes = searches.map((search) => {
    const [start, end] = spanOf(search, epoch);
    if (epoch.drift === 0 || end - start < 2) return undefined;
    const middle = (start + end) >> 1;
    const found = search.cuts.some((cut) => cut > start && cut < end);
    return moveOf([search.adjusted.slice(start, middle), search.adjusted.slice(middle, end)], epoch.drift, found);
  });
  return { epoch, step: takersOf(steps), drift: takersOf(slopes) };
}

function markShared(search: Search, levels: Fit, shared: readonly SharedMoves[], track: number): Fit {
  /** How far the moves that this series shares took the common level, from one of its values to a later one. */
  const commonMove = (first: number, last: number) => {
    const [from = 0, to = 0] = [search.runs[first], search.runs[last]];
    return shared.reduce((sum, { epoch, step, drift }) => {
      const overlap = Math.max(0, Math.min(to, epoch.end) - Math.max(from, epoch.start)) / (epoch.end - epoch.start);
      const stepped = step[track] && epoch.start > from && epoch.start <= to;
      return sum + (stepped ? epoch.step : 0) + (drift[track] ? overlap * epoch.drift : 0);
    }, 0);
  };
  return levels.map((level, index) => {
    const before = levels[index - 1];
    const isBorder = ({ epoch, step }: SharedMoves) => step[track] && indexOfRun(search, epoch.start) === level.start;
    // One series may show as a drift what the common level shows as stairs, or the other way round.
    const isStair = ({ epoch, drift }: SharedMoves) => {
      const [run = 0, share] = [search.runs[level.start], (level.first - (before?.last ?? 0)) / epoch.drift];
      return drift[track] && run >= epoch.start && run <= epoch.end && share > 0 && share < 1;
    };
    return {
      ...level,
      sharedStep: before !== undefined && (shared.some(isBorder) || shared.some(isStair)),
      sharedDrift: drifts(level) && commonMove(level.start, level.end - 1) / (level.last - level.first) > 1 / 3,
    };
  });
}

interface Move {
  /** Positive in the direction of the common move. */
  readonly size: number;
  readonly found: boolean;
}

function moveOf([before, after]: readonly [number[], number[]], common: number, found: boolean): Move {
  return { size: (middleOf(after) - middleOf(before)) * Math.sign(common), found };
}

/**
 * Which series make a move together: none, unless most of those that were measured do. A series that moves far more
 * than the others has a cause of its own as well.
 */
function takersOf(moves: readonly (Move | undefined)[]): boolean[] {
  const measured = moves.filter((move) => move !== undefined);
  const clear = measured.filter(({ size, found }) => found && size > 0).map(({ size }) => size);
  if (clear.length === 0) return [];
  const usual = middleOf(clear);
  const takes = ({ size, found }: Move) => size > (found ? usual / 10 : usual / 2);
  const takers = measured.filter(takes).length;
  if (takers < FEWEST_TRACKS || takers <= measured.length / 2) return [];
  const largest = Math.max(2 * usual, usual + 6 * deviationOf(clear.map((size) => size - usual)));
  return moves.map((move) => move !== undefined && move.size > 0 && move.size <= largest);
}

/** The values on each side of a cut, as far as the next cuts or borders. */
function sidesOf(values: readonly number[], search: Search, cut: number): [number[], number[]] {
  const bounds = boundsOf(search);
  const index = bounds.indexOf(cut);
  return [values.slice(bounds[index - 1] ?? 0, cut), values.slice(cut, bounds[index + 1])];
}

function boundsOf({ borders, cuts }: Pick<Search, 'borders' | 'cuts'>): number[] {
  return [...borders, ...cuts].sort((a, b) => a - b);
}
