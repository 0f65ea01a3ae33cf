import { InputError } from '../../common/input-error';
import { type Notice, note } from '../../common/notice';
import { findMetric, findSection, RESULT_SECTIONS, type Unit } from '../../policy/catalogue';
import { at, countOf, isObject, type JsonObject, listOf, membersOf, numberOf, textOf } from '../../results/input/json';
import type { Run, RunTotals, Table, Workload } from '../../results/model';
import { isBareSection } from './recognise';
import { isCallgrindRun, readTable } from './tables';
import { parseValue } from './values';

const EXACT_AND_WHOLE =
  'A build with the `hotpath-cloud` feature writes exact and whole reports, and uploads nothing unless asked to.';

/** Reads a report of any hotpath release. */
export function readHotpathReport(json: unknown): Run {
  if (!isObject(json)) throw new InputError('this is not a hotpath report');
  const report = isBareSection(json) ? withEnvelope(json) : json;
  const problems: Notice[] = [];
  const read = RESULT_SECTIONS.flatMap((spec) => readTable(spec, report, problems) ?? []);
  if (read.length === 0)
    throw new InputError('this hotpath report holds no section that can be judged, so check `HOTPATH_REPORT`');
  const rounded = read.some(revealsRounding);
  // Throughput is rounded even in exact reports, and hotpath judges it as written.
  const tables = rounded ? read : read.map(asWritten);
  const meta = (...path: string[]) => textOf(at(report, 'meta', ...path));
  const [policySource, rustc] = [meta('policy', 'source'), meta('rustc')];
  return {
    kind: 'run',
    tool: 'hotpath',
    format: 'hotpath-report',
    tables,
    conditions: { os: meta('os'), runtime: rustc && `rustc ${rustc}`, toolVersion: textOf(report.version) },
    notices: [...problems, ...notesOn(report, tables, rounded)],
    benchmark: meta('benchmark'),
    commit: meta('git', 'sha'),
    createdAt: meta('created_at'),
    sourceRoot: meta('source_root'),
    embeddedPolicy: policySource === undefined ? undefined : { source: policySource, path: meta('policy', 'path') },
    totals: totalsOf(report, tables),
    workload: workloadOf(report),
  };
}

function revealsRounding({ section, entries }: Table): boolean {
  const spec = findSection(section);
  const isExactIfAsked = (metric: string) => !spec || findMetric(spec, metric)?.unit !== 'throughput';
  return entries.some(({ rounding }) => rounding && Object.keys(rounding).some(isExactIfAsked));
}

function asWritten(table: Table): Table {
  if (!table.entries.some(({ rounding }) => rounding)) return table;
  return { ...table, entries: table.entries.map((entry) => ({ ...entry, rounding: undefined })) };
}

function notesOn(report: JsonObject, allTables: readonly Table[], rounded: boolean): Notice[] {
  const tables = allTables.filter(({ section }) => !findSection(section)?.shownOnly);
  const truncated = tables.flatMap(({ section, coverage }) =>
    coverage && coverage.included < coverage.total
      ? [`${section} lists ${coverage.included} of ${coverage.total} rows`]
      : [],
  );
  const notes = [
    rounded && note('rounded', `The report's values are rounded. ${EXACT_AND_WHOLE}`),
    truncated.length > 0 &&
      note(
        'truncated-report',
        `The report is truncated: ${truncated.join(', ')}. Set \`HOTPATH_LIMIT=0\`, or build with the \`hotpath-cloud\` feature.`,
      ),
    tables.some(({ coverage }) => !coverage) &&
      note(
        'unknown-coverage',
        'The report does not say how many rows were measured, so an entry cut off by the row limit looks added or removed. hotpath says so from 0.26.',
      ),
    isCallgrindRun(report) &&
      note('under-valgrind', 'The report comes from a run under Valgrind, where elapsed time means nothing.'),
  ];
  return notes.filter((notice) => notice !== false);
}

function workloadOf(report: JsonObject): Workload {
  const callers = RESULT_SECTIONS.map(({ reportField = '' }) => textOf(at(report, reportField, 'caller_name')));
  // 0.30.3 keeps these among the user's metadata.
  const criterion = (name: string) =>
    at(report, 'meta', 'criterion', name) ?? at(report, 'user_metadata', `criterion_${name}`);
  return {
    program: callers.find(Boolean),
    benchmark: textOf(criterion('benchmark')),
    iterations: textOf(criterion('iterations')) ?? countOf(criterion('iterations'))?.toString(),
  };
}

function totalsOf(report: JsonObject, tables: readonly Table[]): RunTotals {
  const value = (unit: Unit, ...path: string[]) => {
    const parsed = parseValue(at(report, ...path), unit);
    return Number.isNaN(parsed) ? undefined : parsed;
  };
  const elapsed =
    value('duration', 'functions_timing', 'total_elapsed_ns') ??
    value('duration', 'functions_alloc', 'total_elapsed_ns');
  const inBytes = tables.some(({ section, mode }) => section === 'functions.alloc' && mode === 'alloc-bytes');
  return {
    elapsed: isCallgrindRun(report) ? undefined : elapsed,
    allocated: inBytes ? value('bytes', 'functions_alloc', 'total_allocated') : undefined,
    peak_rss: value('bytes', 'threads', 'rss_bytes_max'),
  };
}

/** Wraps a bare section in the envelope of later reports. */
function withEnvelope(json: JsonObject): JsonObject {
  const data = isObject(json.output) ? membersOf(json.output).map(numericRow) : listOf(json.data).map(withRawValues);
  const mode = textOf(json.profiling_mode ?? json.hotpath_profiling_mode);
  const firstText = listOf(json.data)
    .map((row) => textOf(at(row, 'total')))
    .find((total) => total && /^\d/.test(total));
  if (!mode && !firstText)
    throw new InputError('this hotpath report does not say whether it holds times or allocations');
  const timing = mode ? mode === 'timing' : firstText?.endsWith('s');
  const counted = mode?.includes('count') || (firstText !== undefined && !firstText.endsWith('B'));
  const section = {
    ...json,
    data,
    total_elapsed_ns: json.total_elapsed_ns ?? json.total_elapsed_raw ?? json.total_elapsed,
    profiling_mode: timing ? 'timing' : counted ? 'alloc-count' : 'alloc-bytes',
  };
  return { [timing ? 'functions_timing' : 'functions_alloc']: section };
}

/** Up to 0.9 every value was a number, and the share was in hundredths of a percent. */
function numericRow([name, row]: [string, unknown]): unknown {
  if (!isObject(row)) return row;
  const share = numberOf(row.percent_total);
  return { ...row, name, percent_total: share === undefined ? undefined : share / 100 };
}

/** 0.10 and 0.11 could put exact numbers beside their rounded strings. */
function withRawValues(row: unknown): unknown {
  if (!isObject(row)) return row;
  const raw = isObject(row.percentiles_raw) ? row.percentiles_raw : {};
  return { ...row, ...raw, avg: row.avg_raw ?? row.avg, total: row.total_raw ?? row.total };
}
