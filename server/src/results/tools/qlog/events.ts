import { at, isObject, type JsonObject, listOf, numberOf, textOf } from '../../input/json';
import { MILLISECOND } from '../amounts';

export interface QlogEvent {
  /** Without its category, which the drafts renamed. */
  readonly name: string;
  /** Nanoseconds since the first event. */
  readonly time: number;
  readonly data: unknown;
}

const RUNNING_FORMATS = new Set<unknown>(['delta', 'relative_to_previous_event']);

/** Nanoseconds in the unit of a trace's times and round-trip times. */
export function timeUnitOf(trace: unknown): number {
  return at(trace, 'configuration', 'time_units') === 'us' ? MILLISECOND / 1000 : MILLISECOND;
}

/** Early drafts write numbers as strings. */
export function qlogNumber(value: unknown): number | undefined {
  return numberOf(typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value);
}

/** Gives every draft's events one shape. The result must be called on them in order, since times may be running sums. */
export function eventReader(trace: unknown): (raw: unknown) => QlogEvent | undefined {
  const columns = listOf(at(trace, 'event_fields')).map((column) => textOf(column)?.toLowerCase() ?? '');
  const format = at(trace, 'common_fields', 'time_format');
  const unit = timeUnitOf(trace);
  let first: number | undefined;
  let clock = 0;
  return (raw) => {
    const event: JsonObject = isObject(raw)
      ? raw
      : Object.fromEntries(columns.map((column, index) => [column, at(raw, index)]));
    const name = textOf(event.name ?? event.event ?? event.event_type ?? event.type);
    const stated = qlogNumber(event.time ?? event.relative_time ?? event.delta_time);
    if (name === undefined || stated === undefined) return undefined;
    const isRunning = 'delta_time' in event || RUNNING_FORMATS.has(event.time_format ?? format);
    clock = isRunning ? clock + stated : stated;
    first ??= clock;
    return {
      name: name.slice(name.lastIndexOf(':') + 1).toLowerCase(),
      time: (clock - first) * unit,
      data: event.data,
    };
  };
}
