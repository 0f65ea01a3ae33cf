import { middleOf } from './change-points';
import { deviationOf, residualsOf } from './levels';

/** One series among several that were measured together. */
export interface Track {
  /** The run that each value comes from, ascending. A series need not be in every run. */
  readonly runs: readonly number[];
  readonly values: readonly number[];
}

/** With fewer series, a step in one cannot be told from a step in all. */
export const FEWEST_TRACKS = 3;
/** A series that follows the factor less than this says little about it. */
const WEAKEST_LOADING = 0.3;

/** The median of each run, for the runs that hold enough of the tracks. */
function medianTrack(tracks: readonly Track[]): Track {
  const columns: number[][] = [];
  for (const { runs, values } of tracks) {
    for (let index = 0; index < runs.length; index++) {
      const run = runs[index] ?? 0;
      const column = columns[run];
      if (column) column.push(values[index] ?? 0);
      else columns[run] = [values[index] ?? 0];
    }
  }
  const runs = columns.flatMap((column, run) => (column.length >= FEWEST_TRACKS ? run : []));
  return { runs, values: runs.map((run) => middleOf(columns[run] ?? [])) };
}

/**
 * How far each run lies from the usual, by Tukey's median polish. A series that was added after a step has another
 * idea of what is usual, so each is centred again on what the others show.
 */
export function commonLevel(tracks: readonly Track[]): Track {
  const complete = tracks.every(({ runs }) => runs.length === tracks[0]?.runs.length);
  let common: Track = { runs: [], values: [] };
  for (let sweep = 0; sweep < (complete ? 1 : 4); sweep++) {
    const effects = byRun(common);
    common = medianTrack(
      tracks.map(({ runs, values }) => {
        const centre = middleOf(
          sweep === 0 ? values : values.map((value, at) => value - (effects[runs[at] ?? 0] ?? 0)),
        );
        return { runs, values: residualsOf(values, [{ start: 0, end: values.length, first: centre, last: centre }]) };
      }),
    );
  }
  return common;
}

/**
 * The noise that tracks have in common. `tracks` hold residuals. Each follows the factor with a strength of its own,
 * since a slow machine slows a loop over memory more than a loop over registers. The median of each run is improved by
 * one step of Huber's estimator, in which a track counts less the worse the factor explains it.
 */
export function commonFactor(tracks: readonly Track[]): Track {
  const rough = medianTrack(tracks);
  const effects = byRun(rough);
  const fits = tracks.flatMap((track) => {
    const { runs, values } = track;
    const loading = loadingOf(track, effects);
    if (loading < WEAKEST_LOADING) return [];
    const errors = values.map((value, index) => value / loading - (effects[runs[index] ?? 0] ?? 0));
    const spread = deviationOf(errors);
    return spread > 0 ? { runs, errors, spread } : [];
  });
  if (fits.length < FEWEST_TRACKS) return rough;

  // No few tracks may decide the factor, or a step in code that they share would be removed with it.
  const narrowest = 0.7 * middleOf(fits.map(({ spread }) => spread));
  const [sums, weights] = [new Float64Array(effects.length), new Float64Array(effects.length)];
  for (const { runs, errors, spread } of fits) {
    const scale = Math.max(spread, narrowest);
    for (let index = 0; index < runs.length; index++) {
      const run = runs[index] ?? 0;
      const error = errors[index] ?? 0;
      const weight = 1 / (scale * Math.max(scale, Math.abs(error)));
      sums[run] = (sums[run] ?? 0) + weight * error;
      weights[run] = (weights[run] ?? 0) + weight;
    }
  }
  const values = rough.runs.map((run) => (effects[run] ?? 0) + (sums[run] ?? 0) / (weights[run] || 1));
  return { runs: rough.runs, values };
}

/** The slope of a track on the factor. It is taken from the moves between runs, where a step is only one outlier. */
export function loadingOf({ runs, values }: Track, effects: Float64Array): number {
  const [own, common] = [values.slice(1), values.slice(1)];
  for (let index = 1; index < runs.length; index++) {
    own[index - 1] = (values[index] ?? 0) - (values[index - 1] ?? 0);
    common[index - 1] = (effects[runs[index] ?? 0] ?? 0) - (effects[runs[index - 1] ?? 0] ?? 0);
  }
  const slopeWithin = (limit: number, guess: number) => {
    let [products, squares] = [0, 0];
    for (let index = 0; index < own.length; index++) {
      const x = common[index] ?? 0;
      const y = own[index] ?? 0;
      if (Math.abs(y - guess * x) > limit) continue;
      products += x * y;
      squares += x * x;
    }
    return squares > 0 ? Math.max(0, products / squares) : 0;
  };
  const guess = slopeWithin(Number.POSITIVE_INFINITY, 0);
  const errors = own.slice();
  for (let index = 0; index < errors.length; index++) errors[index] = (own[index] ?? 0) - guess * (common[index] ?? 0);
  return slopeWithin(3 * deviationOf(errors), guess);
}

/** A track's values, indexed by run, and 0 for the runs that it lacks. */
export function byRun({ runs, values }: Track): Float64Array {
  const table = new Float64Array((runs.at(-1) ?? -1) + 1);
  for (const [index, run] of runs.entries()) table[run] = values[index] ?? 0;
  return table;
}

/** The first index of a track that is at or after a run. */
export function indexOfRun({ runs }: Pick<Track, 'runs'>, run: number): number {
  const index = run > (runs.at(-1) ?? -1) ? -1 : runs.findIndex((other) => other >= run);
  return index < 0 ? runs.length : index;
}
