import { InputError } from '../../../common/input-error';
import type { Content } from '../../input/content';
import { isObject, type JsonObject, numberOf, textOf } from '../../input/json';
import { READ_LIMITS } from '../../input/limits';
import { CUT_OFF, eachRecord } from '../../input/records';
import type { Reading } from '../../reading';
import { k6Cases } from './cases';
import { EXACT_SAMPLES } from './samples';
import { MOST_NAMES, Series } from './series';

/** Each of these is stamped when it ends, so the run began that much earlier. */
const SPANS = new Set(['http_req_duration', 'iteration_duration']);

/** The stream of `--out json`, which can be gigabytes long and is never held whole. */
export async function readK6Points(content: Content): Promise<Reading> {
  const allowance = { left: EXACT_SAMPLES };
  const declared = new Map<string, Series>();
  let began = Number.POSITIVE_INFINITY;
  let ended = Number.NEGATIVE_INFINITY;

  function take({ type, metric, data }: JsonObject): boolean {
    const name = textOf(metric);
    if (!name || !isObject(data)) return false;
    if (type === 'Metric') {
      if (declared.has(name)) throw new InputError('it holds several k6 runs, so save each to a file of its own');
      if (declared.size === READ_LIMITS.metrics)
        throw new InputError(`it has more than ${READ_LIMITS.metrics} metrics, which is the limit`);
      declared.set(name, new Series(name, data, allowance));
      return true;
    }
    const value = numberOf(data.value);
    if (type !== 'Point' || value === undefined || !declared.get(name)?.add(value, data.tags)) return false;
    if (!SPANS.has(name)) return true;
    const time = Date.parse(textOf(data.time) ?? '');
    if (Number.isNaN(time)) return false;
    began = Math.min(began, time - value);
    ended = Math.max(ended, time);
    return true;
  }

  const { fault, isCutOff } = await eachRecord(content, take);
  const series = [...declared.values()];
  const metrics = series.flatMap((each) => each.metrics((ended - began) / 1000));
  const { cases, notes = [] } = k6Cases(metrics);
  const remarks = [
    series.some((each) => each.hasTooManyNames) &&
      `Requests have more than ${MOST_NAMES} different \`name\` tags, so only those that a threshold names are listed.`,
    metrics.some(({ trend }) => trend?.error) &&
      'There are too many samples to keep, so some percentiles may be off by up to 0.05%.',
  ];
  return {
    tool: 'k6',
    format: 'k6-points',
    cases,
    notes: [...notes, ...remarks.filter((remark) => remark !== false)],
    faults: [...(fault ? [fault] : []), ...(isCutOff ? [CUT_OFF] : [])],
  };
}
