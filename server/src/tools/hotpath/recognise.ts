import { RESULT_SECTIONS } from '../../policy/catalogue';
import { at, isObject, type JsonObject } from '../../results/input/json';

export function isHotpathReport(json: unknown): boolean {
  if (!isObject(json)) return false;
  return (
    json.type === 'hotpath_report' ||
    isBareSection(json) ||
    RESULT_SECTIONS.some(({ reportField }) => reportField && Array.isArray(at(json, reportField, 'data')))
  );
}

/** Whether it is a report from before 0.12, which was one function section with no envelope. */
export function isBareSection(json: JsonObject): boolean {
  const named = 'hotpath_profiling_mode' in json || 'profiling_mode' in json || 'caller_name' in json;
  const rows = Array.isArray(json.data) ? json.data : undefined;
  return named
    ? isObject(json.output) || rows !== undefined
    : rows?.some((row) => at(row, 'name') && at(row, 'percent_total')) === true;
}
