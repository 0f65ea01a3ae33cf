import { InputError } from '../../common/input-error';
import { type Notice, problem } from '../../common/notice';
import { resourceOf, type SectionSpec } from '../../policy/catalogue';
import { at, countOf, isObject, type JsonObject, listOf, textOf } from '../../results/input/json';
import type { Coverage, Entry, Table } from '../../results/model';
import { readRows } from './rows';
import { parseValue } from './values';

/** One catalogue section of a report, or nothing when the report lacks it. Keys that are listed twice go to `problems`. */
export function readTable(spec: SectionSpec, report: JsonObject, problems: Notice[]): Table | undefined {
  const section = spec.reportField ? report[spec.reportField] : undefined;
  if (section === undefined || section === null) return undefined;
  // Where the sampler could not run, the section holds only a message.
  if (spec.shownOnly && !Array.isArray(at(section, 'data'))) return undefined;
  if (!isObject(section) || !Array.isArray(section.data))
    throw new InputError(`\`${spec.reportField}\` has no list of rows under \`data\``);
  const mode = modeOf(spec, section);
  const rows = readRows(spec, section.data, mode);
  // Routes carry their allocations only in a build that tracks them.
  if (spec.reportField === 'server' && spec.family === 'alloc' && rows.length === 0) return undefined;
  const listed = section.percentiles;
  const percentiles = Array.isArray(listed) && listed.every((each) => typeof each === 'number') ? listed : undefined;
  return {
    section: spec.id,
    mode,
    percentiles,
    entries: resourceOf(spec).byName
      ? summedByName(rows)
      : withoutDuplicates(spec, rows, spec.shownOnly ? [] : problems),
    mostOmitted: resourceOf(spec).byName ? mostOmittedOf(section) : undefined,
    coverage: coverageOf(section.included_count, section.total_count, section.data.length),
    environment: environmentOf(spec, section, report),
  };
}

/** hotpath lists threads by the larger of what they allocated and freed, so none that it cut exceeds the last. */
function mostOmittedOf({ data, total_count: total }: JsonObject): number | undefined {
  const sizes = listOf(data).map((row) =>
    Math.max(...['alloc_bytes', 'dealloc_bytes'].map((field) => parseValue(at(row, field), 'bytes') ?? 0)),
  );
  const omitted = (countOf(total) ?? 0) - sizes.length;
  const isSorted = sizes.every((size, index) => size <= (sizes[index - 1] ?? size));
  return omitted > 0 && isSorted && sizes.length > 0 ? omitted * (sizes.at(-1) ?? 0) : undefined;
}

function coverageOf(included: unknown, total: unknown, listed: number): Coverage | undefined {
  const measured = countOf(total);
  return measured === undefined ? undefined : { included: countOf(included) ?? listed, total: measured };
}

export function isCallgrindRun(report: JsonObject): boolean {
  const run = textOf(at(report, 'meta', 'run'));
  return run ? run === 'callgrind' : isObject(report.functions_icount);
}

/** Where the report does not state it, the mode follows from the section and its units. */
function modeOf(spec: SectionSpec, section: JsonObject): string | undefined {
  if (spec.resource !== 'functions' && spec.resource !== 'server') return undefined;
  if (spec.family !== 'alloc') return spec.family;
  const stated = section.profiling_mode ?? section.hotpath_profiling_mode;
  if (stated === 'alloc-bytes' || stated === 'alloc-count') return stated;
  const counted = (row: unknown) => /^\d+$/.test(textOf(at(row, 'total')) ?? '');
  const sized = (row: unknown) => textOf(at(row, 'total'))?.endsWith('B');
  const rows = spec.resource === 'functions' ? listOf(section.data) : [];
  return !rows.some(sized) && rows.some(counted) ? 'alloc-count' : 'alloc-bytes';
}

function environmentOf(spec: SectionSpec, section: JsonObject, report: JsonObject): Record<string, string> | undefined {
  if (spec.family === 'icount') {
    const stated = (value: unknown) => textOf(value) ?? '';
    return {
      tool: stated(section.tool),
      rustc: stated(at(report, 'meta', 'rustc')),
      os: stated(at(report, 'meta', 'os')),
    };
  }
  if (spec.family !== 'alloc') return { run: isCallgrindRun(report) ? 'callgrind' : 'native' };
  const [counting] = /^(?:Exclusive|Cumulative)/.exec(textOf(section.description) ?? '') ?? [];
  return counting ? { counting: counting.toLowerCase() } : undefined;
}

function withoutDuplicates(spec: SectionSpec, rows: Entry[], problems: Notice[]): Entry[] {
  if (new Set(rows.map(({ key }) => key)).size === rows.length) return rows;
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const { key } of rows) (seen.has(key) ? repeated : seen).add(key);
  for (const key of repeated) {
    const message = `\`${key}\` is listed more than once in \`${spec.reportField}\`, so it cannot be judged. Give each its own label.`;
    problems.push(problem('duplicate-entry', message, { subject: key, resource: spec.resource }));
  }
  return rows.filter(({ key }) => !repeated.has(key));
}

function summedByName(rows: readonly Entry[]): Entry[] {
  const sums = new Map<string, Entry>();
  const add = (first?: number, second?: number): Record<string, number> =>
    first === undefined && second === undefined ? {} : { total: (first ?? 0) + (second ?? 0) };
  for (const row of rows) {
    const sum = sums.get(row.key);
    const unreadable = sum?.unreadable ?? row.unreadable;
    sums.set(row.key, {
      key: row.key,
      unreadable,
      count: (sum?.count ?? 0) + 1,
      metrics: unreadable ? {} : add(sum?.metrics.total, row.metrics.total),
      rounding: (sum?.rounding ?? row.rounding) && add(sum?.rounding?.total, row.rounding?.total),
    });
  }
  return [...sums.values()];
}
