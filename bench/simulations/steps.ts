// Plants steps in the noise of real histories, and scores who finds them.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import { median, shuffle } from 'simple-statistics';
import { readActionData } from '../../server/src/history/import';
import { orderCommits, rulesOver, type Series, seriesOf } from '../../server/src/history/series';
import { trendsOf } from '../../server/src/history/trend';

const OURS = 'Hotpath Lens';
/** The peers are slower, so they get only the first draws. */
const [DRAWS, PEERS_DRAWS] = [100, 15];
const [RUNS, SERIES, PLANTED] = [120, 24, 4];
const SIZES = [5, 10, 25];
/** A step is planted at least this far from either end, and counts as found within this many commits. */
const [MARGIN, TOLERANCE] = [15, 3];
/** Series come and go, so only the latest runs have many in common. */
const LATEST_RUNS = 200;

interface Draw {
  readonly series: readonly Series[];
  /** Where each series steps, if it does. */
  readonly planted: readonly (number | undefined)[];
}

/** Gives the steps of each series of each draw, all in one list. */
type Detector = (draws: readonly Draw[]) => number[][];

const DETECTORS: Readonly<Record<string, Detector>> = {
  [OURS]: (draws) =>
    draws.flatMap(({ series }) => trendsOf(series).map(({ steps }) => steps.map(({ index }) => index))),
  'Apache Otava': (draws) => peer('otava', draws.flatMap(valuesOf)),
  asv: (draws) => peer('asv', draws.flatMap(valuesOf)),
  'asv, each run divided by its median': (draws) => peer('asv', draws.map(valuesOf).flatMap(withoutMedianRun)),
};

export async function stepsTable(): Promise<string[][]> {
  const corpus = process.env.HOTPATH_LENS_CORPUS;
  if (!corpus) throw new Error('set HOTPATH_LENS_CORPUS to a folder whose histories/ holds data.js files');
  const folder = join(corpus, 'histories');
  const rows = [['Noise of', 'Detector', ...SIZES.map((size) => `F1, ${size}% steps`), 'Series with a false change']];
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.js'))) {
    const real = await completeSeries(join(folder, file));
    const random = randomLcg(1);
    const drawsOf = (size: number) => Array.from({ length: DRAWS }, () => draw(real, size, random));
    const bySize = [0, ...SIZES].map(drawsOf);
    for (const [name, detect] of Object.entries(DETECTORS)) {
      const [unchanged = [], ...stepped] = bySize.map((draws) => draws.slice(0, name === OURS ? DRAWS : PEERS_DRAWS));
      const all = detect([unchanged, ...stepped].flat());
      const takeFound = (draws: readonly Draw[]) => all.splice(0, draws.flatMap(valuesOf).length);
      const found = takeFound(unchanged);
      const falseShare = found.filter((steps) => steps.length > 0).length / found.length;
      const scores = stepped.map((draws) => f1Score(draws, takeFound(draws)).toFixed(2));
      const source = `${file.replace('-data.js', '')}, ${Math.min(SERIES, real.length)} series`;
      rows.push([source, name, ...scores, `${(100 * falseShare).toFixed(1)}%`]);
    }
  }
  return rows;
}

async function completeSeries(path: string): Promise<Series[]> {
  const { suites } = await readActionData(readFileSync(path, 'utf8'));
  const measurements = suites[0]?.measurements.slice(-LATEST_RUNS) ?? [];
  const commits = orderCommits(measurements, []);
  const rules = rulesOver(['benchmarks.timing'], () => undefined);
  return seriesOf(measurements, commits, rules).filter(({ runs }) => runs.length === commits.length);
}

/** Shuffling whole runs removes the real steps, and keeps what the series of a run have in common. */
function draw(real: readonly Series[], size: number, random: () => number): Draw {
  const order = shuffle([...(real[0]?.runs ?? [])], random).slice(0, RUNS);
  const chosen = shuffle([...real], random).slice(0, SERIES);
  const count = size === 0 ? 0 : Math.round((chosen.length * PLANTED) / SERIES);
  const planted = chosen.map((_, index) =>
    index < count ? MARGIN + Math.floor(random() * (order.length - 2 * MARGIN)) : undefined,
  );
  const series = chosen.map((each, index) => {
    const worse = (1 + size / 100) ** (each.worse === 'up' ? 1 : -1);
    const values = order.map((run, at) => (each.values[run] ?? 0) * (at >= (planted[index] ?? RUNS) ? worse : 1));
    return { ...each, runs: [...order.keys()], values };
  });
  return { series, planted };
}

function f1Score(draws: readonly Draw[], found: readonly number[][]): number {
  const truths = draws.flatMap(({ planted }) => planted);
  const hits = truths.filter((at, index) => found[index]?.some((step) => at && Math.abs(step - at) <= TOLERANCE));
  return (2 * hits.length) / (found.flat().length + truths.filter((at) => at !== undefined).length);
}

function valuesOf({ series }: Draw): (readonly number[])[] {
  return series.map(({ values }) => values);
}

function withoutMedianRun(all: readonly (readonly number[])[]): number[][] {
  const relative = all.map((values) => {
    const usual = median([...values]);
    return values.map((value) => value / usual);
  });
  const factors = relative[0]?.map((_, run) => median(relative.map((values) => values[run] ?? 1))) ?? [];
  return relative.map((values) => values.map((value, run) => value / (factors[run] ?? 1)));
}

/** `python3` on PATH must have the packages `apache-otava` and `asv`. */
function peer(name: 'otava' | 'asv', series: readonly (readonly number[])[]): number[][] {
  const input = JSON.stringify(series);
  return JSON.parse(execFileSync('python3', ['bench/simulations/peers.py', name], { input, encoding: 'utf8' }));
}
