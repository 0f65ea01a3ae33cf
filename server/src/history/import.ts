// Reads the `data.js` that github-action-benchmark keeps. It is a script, but only the JSON in it is looked at.
import { median } from 'simple-statistics';
import { groupBy } from '../common/group-by';
import { InputError } from '../common/input-error';
import { type Notice, note } from '../common/notice';
import { counted, someOf } from '../common/wording';
import { dimensionOf } from '../results/dimension';
import { at, isObject, listOf, membersOf, numberOf, textOf } from '../results/input/json';
import { parseJson } from '../results/input/parse-json';
import { COMMIT_ID, COMMIT_URL, type MeasuredValues, type Measurement } from './measurement';

export interface ImportedSuite {
  readonly suite: string;
  readonly benchmark: string;
  readonly measurements: readonly Measurement[];
}

/** The action's tools whose values are rates. JMH's are too in its throughput mode, which their unit shows. */
const BIGGER_IS_BETTER = ['pytest', 'benchmarkjs', 'customBiggerIsBetter'];
const OPERATIONS_PER = /^(?:ops?|iter)\/(ns|us|ms|s|sec|min)$/;
const IN_A_SECOND: Readonly<Record<string, number>> = { ns: 1e9, us: 1e6, ms: 1e3, s: 1, sec: 1, min: 1 / 60 };

/** Each suite becomes a benchmark named after it, unless `benchmark` takes them all. */
export async function readActionData(
  text: string,
  benchmark?: string,
): Promise<{ suites: ImportedSuite[]; notices: Notice[] }> {
  const json = text.replace(/^\s*window\.BENCHMARK_DATA\s*=/, '').trim();
  const entries = json.startsWith('{') ? at(await parseJson(json.replace(/;$/, '')), 'entries') : undefined;
  if (!isObject(entries)) {
    throw new InputError(
      "it is not github-action-benchmark's data, which is `window.BENCHMARK_DATA =` and a JSON object with `entries`",
    );
  }
  const suites = membersOf(entries).map(([suite, runs]) => ({
    suite,
    runs: listOf(runs),
    benchmark: benchmark ?? benchmarkNameOf(suite),
  }));
  const log: Log = { runs: 0, values: 0, repeated: new Set() };
  const imported = suites.map(({ suite, runs, benchmark }) => {
    // Two suites may measure different things under one name, such as one test on two systems.
    const others = suites.filter((other) => other.suite !== suite && other.benchmark === benchmark);
    const taken = new Set(others.flatMap((other) => other.runs.flatMap(benchesOf).map((bench) => at(bench, 'name'))));
    const keyOf = (name: string) => (taken.has(name) ? `${suite}/${name}` : name);
    return { suite, benchmark, measurements: runs.flatMap((run) => measurementOf(run, keyOf, log) ?? []) };
  });
  const measured = imported.filter(({ measurements }) => measurements.length > 0);
  if (measured.length === 0) throw new InputError('it holds no run with a commit id, a date and a value');
  return { suites: measured, notices: noticesOf(log) };
}

/** What was left out or joined. */
interface Log {
  runs: number;
  values: number;
  readonly repeated: Set<string>;
}

function benchmarkNameOf(suite: string): string {
  const words = suite.toLowerCase().match(/[a-z0-9_]+(?:\.[a-z0-9_]+)*/g) ?? ['default'];
  return words.join('-').slice(0, 64);
}

function benchesOf(run: unknown): readonly unknown[] {
  return listOf(at(run, 'benches'));
}

/** The commit's author and message are left behind. */
function measurementOf(run: unknown, keyOf: (name: string) => string, log: Log): Measurement | undefined {
  const commit = textOf(at(run, 'commit', 'id'))?.toLowerCase();
  const date = new Date(numberOf(at(run, 'date')) ?? textOf(at(run, 'commit', 'timestamp')) ?? Number.NaN);
  const readings = benchesOf(run).flatMap((bench) => readingOf(bench, textOf(at(run, 'tool')) ?? '', keyOf) ?? []);
  if (!commit || !COMMIT_ID.test(commit) || !(date.getTime() >= 0 && date.getFullYear() < 1e4) || !readings[0]) {
    log.runs++;
    return undefined;
  }
  log.values += benchesOf(run).length - readings.length;

  const tables = [...groupBy(readings, ({ section }) => section)].map(([section, own]) => {
    const repeats = groupBy(own, ({ entry, metric }) => JSON.stringify([entry, metric]));
    const entries = [...repeats.values()].map((same): MeasuredValues => {
      const [{ entry, metric }] = same;
      if (same.length > 1) log.repeated.add(entry.key);
      return { ...entry, metrics: { [metric]: median(same.map(({ value }) => value)) } };
    });
    return { section, entries };
  });
  const url = textOf(at(run, 'commit', 'url'));
  return { commit, date: date.toISOString(), machine: {}, url: COMMIT_URL.test(url ?? '') ? url : undefined, tables };
}

interface ImportedValue {
  readonly section: string;
  readonly metric: string;
  readonly entry: Omit<MeasuredValues, 'metrics'>;
  readonly value: number;
}

/** In base units, since Catch2 gives one benchmark in `us` in one run and in `ms` in the next. */
function readingOf(bench: unknown, tool: string, keyOf: (name: string) => string): ImportedValue | undefined {
  const [name, stated] = [textOf(at(bench, 'name')), numberOf(at(bench, 'value'))];
  // For a Go benchmark with several figures, the action has put all but the first into the unit, after a tab.
  const unitText = (textOf(at(bench, 'unit')) ?? '').split('\t')[0]?.trim() ?? '';
  const perSecond = IN_A_SECOND[OPERATIONS_PER.exec(unitText)?.[1] ?? ''];
  const { unit, scale, basis } = dimensionOf(unitText);
  const value = numberOf((stated ?? Number.NaN) * (perSecond ?? scale));
  if (name === undefined || value === undefined) return undefined;

  const key = keyOf(name);
  const isCustom = tool.startsWith('custom');
  if (!isCustom && (perSecond || unit === 'duration')) {
    return { section: 'benchmarks.timing', metric: perSecond ? 'ops_per_sec' : 'avg', entry: { key }, value };
  }
  const worse = BIGGER_IS_BETTER.includes(tool) ? 'down' : undefined;
  const dimension = perSecond ? ({ unit: 'rate', basis: 'ops/s' } as const) : { unit, basis };
  // A rate is taken to be better when it is higher, so one that is said not to be is kept as a plain number.
  const isPlain = isCustom && !worse && (dimension.unit === 'rate' || dimension.unit === 'throughput');
  const entry = { key, basis: dimension.basis, unit: isPlain ? 'number' : dimension.unit, worse } as const;
  return { section: 'custom.reading', metric: 'value', entry, value };
}

function noticesOf({ runs, values, repeated }: Log): Notice[] {
  return [
    runs > 0 && note('runs-left-out', `Left out ${counted(runs, 'run')} without a commit id, a date or a value.`),
    values > 0 && note('values-left-out', `Left out ${counted(values, 'value')} without a name or a number.`),
    repeated.size > 0 &&
      note('repeated-names', `Some runs list ${someOf([...repeated])} more than once, so the median was taken.`),
  ].filter((notice) => notice !== false);
}
