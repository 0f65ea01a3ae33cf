import { InputError } from '../../common/input-error';
import { at, isObject, type JsonObject, listOf, membersOf, numberOf, textOf } from '../input/json';

/** Whether it is a report from before 0.12, which was one function section with no envelope. */
export function isBareSection(json: JsonObject): boolean {
  const named = 'hotpath_profiling_mode' in json || 'profiling_mode' in json || 'caller_name' in json;
  const rows = Array.isArray(json.data) ? json.data : undefined;
  return named
    ? isObject(json.output) || rows !== undefined
    : rows?.some((row) => at(row, 'name') && at(row, 'percent_total')) === true;
}

/** Wraps a bare section in the envelope of later reports. */
export function withEnvelope(json: JsonObject): JsonObject {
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
