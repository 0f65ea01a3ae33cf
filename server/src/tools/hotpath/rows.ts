import { InputError } from '../../common/input-error';
import type { SectionSpec } from '../../policy/catalogue';
import { countOf, isObject, type JsonObject, textOf } from '../../results/input/json';
import type { Entry, Location } from '../../results/model';
import { Columns } from './columns';
import { parseValue, usualValue } from './values';

/** Takes a report's row, or a part of one. The catalogue's metrics are named after its `fields`. */
type AddEntry = (key: string, fields: JsonObject, count: unknown, location?: unknown) => void;

type RowReader = (row: JsonObject, add: AddEntry) => void;

const labelled =
  (countField: string): RowReader =>
  (row, add) =>
    add(nameIn(row, 'label'), row, row[countField], siteOf(row));

const call =
  (field: string): RowReader =>
  (row, add) => {
    const key = [nameIn(row, field), textOf(row.route) ?? '-', textOf(row.source) ?? '-'].join(' | ');
    add(key, row, row.count, row.location);
  };

/** By section id or resource: where a row keeps its key and its count. */
const ROW_READERS: Readonly<Record<string, RowReader>> = {
  functions: (row, add) => add(nameIn(row, 'name'), row, row.calls, row.location),
  'functions.cpu': (row, add) =>
    add(nameIn(row, 'name'), { samples: row.samples, percent_total: row.percent }, undefined, row.location),
  sql: call('query'),
  http: call('endpoint'),
  'server.timing': (row, add) => add(nameIn(row, 'route'), row, row.count),
  'server.alloc': (row, add) => {
    if (isObject(row.alloc)) add(nameIn(row, 'route'), row.alloc, row.count);
  },
  mutexes: labelled('count'),
  channels: labelled('sent_count'),
  rw_locks: (row, add) => {
    const [reads, writes] = [countOf(row.read_count), countOf(row.write_count)];
    const count = reads === undefined || writes === undefined ? undefined : reads + writes;
    add(nameIn(row, 'label'), row, count, siteOf(row));
  },
  io: (row, add) => {
    for (const operation of ['read', 'write', 'flush', 'shutdown']) {
      const fields = row[operation];
      if (!isObject(fields) || (fields.count === 0 && !fields.errors)) continue;
      const key = `${nameIn(row, 'label')} | ${operation} | -`;
      add(key, { ...fields, total: fields.total_ns }, fields.count, siteOf(row));
    }
  },
  threads: (row, add) => add(nameIn(row, 'name'), { total: row.alloc_bytes }, 1),
};

/** The entries of one section, in the report's order and with any duplicates still among them. */
export function readRows(spec: SectionSpec, data: readonly unknown[], mode: string | undefined): Entry[] {
  const read = ROW_READERS[spec.id] ?? ROW_READERS[spec.resource] ?? labelled('count');
  const columns = new Columns(spec, mode);
  const entries: Entry[] = [];
  const add: AddEntry = (key, fields, count, location) => {
    const { metrics, rounding, unreadable, blank } = columns.valuesIn(fields);
    const share = usualValue(fields.percent_total, 'percent') ?? parseValue(fields.percent_total, 'percent');
    entries.push({
      key,
      count: countOf(count),
      share: Number.isNaN(share) ? undefined : share,
      metrics,
      rounding,
      unreadable,
      blank,
      location: locationOf(location),
    });
  };
  data.forEach((row, index) => {
    try {
      if (!isObject(row)) throw new InputError('is not an object');
      read(row, add);
    } catch (error) {
      if (error instanceof InputError) error.message = `row ${index + 1} of \`${spec.reportField}\` ${error.message}`;
      throw error;
    }
  });
  return entries;
}

function nameIn(row: JsonObject, field: string): string {
  const value = row[field];
  if (typeof value === 'string') return value;
  throw new InputError(`has no \`${field}\``);
}

export function locationOf(value: unknown): Location | undefined {
  if (!isObject(value) || typeof value.file !== 'string') return undefined;
  return { file: value.file, line: countOf(value.line) ?? 0, column: countOf(value.column) };
}

/** Before 0.25 a site had only its `source`, as `file:line`. */
function siteOf(row: JsonObject): unknown {
  const [, file, line] = /^(.+):(\d+)$/.exec(textOf(row.source) ?? '') ?? [];
  return row.location ?? { file, line: Number(line) };
}
