import { groupBy } from '../../common/group-by';
import { note } from '../../common/notice';
import { shown } from '../../common/wording';
import { DURATION_UNITS } from '../../policy/units';
import { amountsOf } from '../../results/amounts';
import { amountOf, at, countOf, listOf, textOf } from '../../results/input/json';
import { type Case, type Measured, type Reading, skippedNotes } from '../../results/reading';
import { type Identity, sampledCase, studentBounds, timedCase } from '../../results/timing';

/** One item of `benchmarks`: a repetition, or a statistic over the repetitions. */
interface Row {
  readonly name: string;
  readonly statistic?: string;
  readonly item: unknown;
}

const STATISTIC = /^(.+)_(mean|median|stddev|cv|BigO|RMS)$/;
/** A memory manager watches a run of its own, of at most this many iterations. */
const MEMORY_ITERATIONS = 16;

export function readGoogleBenchmark(json: unknown): Reading {
  const items = listOf(at(json, 'benchmarks'));
  const names = new Set(items.map((item) => textOf(at(item, 'name'))));
  const rows = items.flatMap((item) => rowOf(item, names) ?? []);
  const timings = rows.filter(({ statistic }) => statistic !== 'BigO' && statistic !== 'RMS');
  // Two registrations of one name are no repetitions.
  const groups = [...groupBy(timings, ({ name, item }) => `${countOf(at(item, 'family_index'))} ${name}`).values()];
  const isSkipped = (group: readonly Row[]) => group.some(({ item }) => at(item, 'skipped') === true);
  const context = (field: string) => at(json, 'context', field);
  const scaling = "The CPU's clock speed was not fixed, which adds noise. Measure in rounds, or turn CPU scaling off.";
  return {
    format: 'google-benchmark',
    cases: groups.filter((group) => !isSkipped(group)).map(readCase),
    faults: rows.length < items.length ? ['one of its benchmarks has no name'] : [],
    // `library_build_type` is left out: it tells of the library, which Debian ships as a debug build, and not of the code.
    conditions: { cores: countOf(context('num_cpus')), toolVersion: textOf(context('library_version')) },
    createdAt: textOf(context('date')),
    notices: [
      ...skippedNotes(groups.filter(isSkipped).map(([{ name }]) => name)),
      ...(context('cpu_scaling_enabled') === true ? [note('conditions', scaling)] : []),
    ],
  };
}

function rowOf(item: unknown, names: ReadonlySet<string | undefined>): Row | undefined {
  const name = textOf(at(item, 'name'));
  const type = at(item, 'run_type');
  if (!name || type === 'iteration') return name ? { name, item } : undefined;
  const [, stem = name, suffix] = STATISTIC.exec(name) ?? [];
  if (type === 'aggregate') {
    const statistic = textOf(at(item, 'aggregate_name')) ?? suffix ?? 'other';
    return { name: textOf(at(item, 'run_name')) ?? stem, statistic, item };
  }
  // Old files mark a statistic only by its suffix, which a benchmark's own name may have too.
  const isStatistic = [
    ['mean', 'stddev'],
    ['BigO', 'RMS'],
  ].some((pair) => pair.every((each) => names.has(`${stem}_${each}`)));
  return suffix && isStatistic ? { name: stem, statistic: suffix, item } : { name, item };
}

function readCase(rows: readonly [Row, ...Row[]]): Case {
  const [{ name: key }] = rows;
  const failed = rows.find(({ item }) => at(item, 'error_occurred') === true);
  if (failed)
    return { key, sections: {}, failure: `failed (${shown(textOf(at(failed.item, 'error_message')) ?? '')})` };
  const slash = key.indexOf('/');
  const identity = {
    origin: { kind: 'google-benchmark', name: key },
    parameters: slash < 0 ? undefined : key.slice(slash + 1),
  };
  const repetitions = rows.filter(({ statistic }) => !statistic).map(({ item }) => item);
  if (repetitions.some((item) => at(item, 'iterations') === 0))
    return { key, sections: {}, failure: 'ran no iteration' };
  const { sections, failure } =
    repetitions.length > 0 ? sampledCase(repetitions.map(timeOf), identity) : fromStatistics(rows, identity);
  const alloc = failure ? undefined : allocationOf(repetitions[0], identity);
  return { key, failure, sections: { ...sections, 'benchmarks.alloc': alloc } };
}

/** The time on the clock, or the benchmark's own under `UseManualTime`. `cpu_time` would miss waiting and other threads. */
function timeOf(item: unknown): number {
  const scale = DURATION_UNITS.get(textOf(at(item, 'time_unit') ?? 'ns') ?? '');
  return (scale && amountOf(at(item, 'real_time'), scale)) ?? Number.NaN;
}

/** For `--benchmark_report_aggregates_only`. */
function fromStatistics(rows: readonly Row[], identity: Identity): Pick<Case, 'sections' | 'failure'> {
  const [mean, median, deviation] = ['mean', 'median', 'stddev'].map(
    (wanted) => rows.find(({ statistic }) => statistic === wanted)?.item,
  );
  const count = at(mean, 'repetitions');
  const bounds = studentBounds(timeOf(mean), timeOf(deviation), count);
  const more = { p50: median === undefined ? undefined : timeOf(median) };
  return timedCase({ scale: 1, mean: timeOf(mean), count, bounds, more }, { ...identity, boundsOptional: true });
}

function allocationOf(item: unknown, identity: Identity): Measured | undefined {
  const [allocs, total] = [at(item, 'allocs_per_iter'), at(item, 'total_allocated_bytes')];
  if (allocs === undefined) return undefined;
  const iterations = Math.min(MEMORY_ITERATIONS, countOf(at(item, 'iterations')) ?? Number.NaN);
  const avg = total === undefined ? undefined : (amountOf(total) ?? Number.NaN) / iterations;
  return { ...identity, ...amountsOf({ avg, allocs }) };
}
