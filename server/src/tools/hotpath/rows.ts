import { InputError } from '../../common/input-error';
import type { SectionSpec } from '../../policy/catalogue';
import { countOf, isObject, type JsonObject, textOf } from '../../results/input/json';
import type { Entry } from '../../results/model';
import { EntryList } from './entry-list';

type RowReader = (row: JsonObject, list: EntryList) => void;

const labelled =
  (countField: string): RowReader =>
  (row, list) =>
    list.add(nameIn(row, 'label'), row, row[countField], siteOf(row));

const call =
  (field: string): RowReader =>
  (row, list) => {
    const key = [nameIn(row, field), textOf(row.route) ?? '-', textOf(row.source) ?? '-'].join(' | ');
    list.add(key, row, row.count, row.location);
  };

/** By section id or resource: where a row keeps its key and its count. */
const ROW_READERS: Readonly<Record<string, RowReader>> = {
  functions: (row, list) => list.add(nameIn(row, 'name'), row, row.calls, row.location),
  'functions.cpu': (row, list) =>
    list.add(nameIn(row, 'name'), { samples: row.samples, percent_total: row.percent }, undefined, row.location),
  sql: call('query'),
  http: call('endpoint'),
  'server.timing': (row, list) => list.add(nameIn(row, 'route'), row, row.count),
  'server.alloc': (row, list) => {
    if (isObject(row.alloc)) list.add(nameIn(row, 'route'), row.alloc, row.count);
  },
  mutexes: labelled('count'),
  channels: labelled('sent_count'),
  rw_locks: (row, list) => {
    const [reads, writes] = [countOf(row.read_count), countOf(row.write_count)];
    const count = reads === undefined || writes === undefined ? undefined : reads + writes;
    list.add(nameIn(row, 'label'), row, count, siteOf(row));
  },
  io: (row, list) => {
    for (const operation of ['read', 'write', 'flush', 'shutdown']) {
      const fields = row[operation];
      if (!isObject(fields) || (fields.count === 0 && !fields.errors)) continue;
      const key = `${nameIn(row, 'label')} | ${operation} | -`;
      list.add(key, { ...fields, total: fields.total_ns }, fields.count, siteOf(row));
    }
  },
  threads: (row, list) => list.add(nameIn(row, 'name'), { total: row.alloc_bytes }, 1),
};

/** The entries of one section, in the report's order and with any duplicates still among them. */
export function readRows(spec: SectionSpec, data: readonly unknown[], mode: string | undefined): Entry[] {
  const read = ROW_READERS[spec.id] ?? ROW_READERS[spec.resource] ?? labelled('count');
  const list = new EntryList(spec, mode);
  let index = 0;
  try {
    for (; index < data.length; index++) {
      const row = data[index];
      if (!isObject(row)) throw new InputError('is not an object');
      read(row, list);
    }
  } catch (error) {
    if (error instanceof InputError) error.message = `row ${index + 1} of \`${spec.reportField}\` ${error.message}`;
    throw error;
  }
  return list.entries;
}

function nameIn(row: JsonObject, field: string): string {
  const value = row[field];
  if (typeof value === 'string') return value;
  throw new InputError(`has no \`${field}\``);
}

/** Before 0.25 a site had only its `source`, as `file:line`. */
function siteOf(row: JsonObject): unknown {
  const [, file, line] = /^(.+):(\d+)$/.exec(textOf(row.source) ?? '') ?? [];
  return row.location ?? { file, line: Number(line) };
}
