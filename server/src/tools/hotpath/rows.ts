import { InputError } from '../../common/input-error';
import { findMetric, type SectionSpec, type Unit } from '../../policy/catalogue';
import { countOf, isObject, type JsonObject, membersOf, textOf } from '../../results/input/json';
import { unitIn } from '../../results/metric-value';
import type { Entry, Location } from '../../results/model';
import { Measures, parseValue } from './values';

/** A report's row, or a part of one, with the fields that the catalogue's metrics are named after. */
interface Row {
  readonly key: string;
  readonly fields: JsonObject;
  readonly count: unknown;
  readonly location?: unknown;
}

/** What a row's field stands for. Only a metric has a unit. */
interface Meaning {
  readonly metric: string;
  readonly unit: Unit | undefined;
  readonly holdsPercentiles: boolean;
}

type RowReader = (row: JsonObject, text: (field: string) => string) => Row[];

const labelled =
  (countField: string): RowReader =>
  (row, text) => [{ key: text('label'), fields: row, count: row[countField], location: siteOf(row) }];

const call =
  (field: string): RowReader =>
  (row, text) => [
    {
      key: [text(field), textOf(row.route) ?? '-', textOf(row.source) ?? '-'].join(' | '),
      fields: row,
      count: row.count,
      location: row.location,
    },
  ];

/** By section id or resource: where a row keeps its key and its count. */
const ROW_READERS: Readonly<Record<string, RowReader>> = {
  functions: (row, text) => [{ key: text('name'), fields: row, count: row.calls, location: row.location }],
  'functions.cpu': (row, text) => [
    {
      key: text('name'),
      fields: { samples: row.samples, percent_total: row.percent },
      count: undefined,
      location: row.location,
    },
  ],
  sql: call('query'),
  http: call('endpoint'),
  'server.timing': (row, text) => [{ key: text('route'), fields: row, count: row.count }],
  'server.alloc': (row, text) =>
    isObject(row.alloc) ? [{ key: text('route'), fields: row.alloc, count: row.count }] : [],
  mutexes: labelled('count'),
  channels: labelled('sent_count'),
  rw_locks: (row, text) => {
    const [reads, writes] = [countOf(row.read_count), countOf(row.write_count)];
    const count = reads === undefined || writes === undefined ? undefined : reads + writes;
    return [{ key: text('label'), fields: row, count, location: siteOf(row) }];
  },
  io: (row, text) =>
    ['read', 'write', 'flush', 'shutdown'].flatMap((operation) => {
      const fields = row[operation];
      if (!isObject(fields) || (fields.count === 0 && !fields.errors)) return [];
      const key = `${text('label')} | ${operation} | -`;
      return [{ key, fields: { ...fields, total: fields.total_ns }, count: fields.count, location: siteOf(row) }];
    }),
  threads: (row, text) => [{ key: text('name'), fields: { total: row.alloc_bytes }, count: 1 }],
};

/** The entries of one section, in the report's order and with any duplicates still among them. */
export function readRows(spec: SectionSpec, data: readonly unknown[], mode: string | undefined): Entry[] {
  const split = ROW_READERS[spec.id] ?? ROW_READERS[spec.resource] ?? labelled('count');
  const meaningOf = meaningsOf(spec, mode);
  const entries: Entry[] = [];
  data.forEach((row, index) => {
    if (!isObject(row)) throw new InputError(`row ${index + 1} of \`${spec.reportField}\` is not an object`);
    const text = (field: string) => {
      const value = row[field];
      if (typeof value === 'string') return value;
      throw new InputError(`row ${index + 1} of \`${spec.reportField}\` has no \`${field}\``);
    };
    for (const part of split(row, text)) entries.push(entryOf(part, meaningOf));
  });
  return entries;
}

function entryOf({ key, fields, count, location }: Row, meaningOf: (field: string) => Meaning): Entry {
  const measures = new Measures();
  for (const field in fields) {
    const meaning = meaningOf(field);
    if (meaning.unit) measures.add(meaning.metric, meaning.unit, fields[field]);
    if (!meaning.holdsPercentiles) continue;
    for (const [name, value] of membersOf(fields[field])) {
      const { metric, unit } = meaningOf(field.replace('percentiles', name));
      if (unit) measures.add(metric, unit, value);
    }
  }
  const share = parseValue(fields.percent_total, 'percent');
  const { metrics, rounding, unreadable, blank } = measures;
  return {
    key,
    count: countOf(count),
    share: Number.isNaN(share) ? undefined : share,
    metrics,
    rounding,
    unreadable,
    blank,
    location: locationOf(location),
  };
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

/** Every row has the same fields, so each is looked up once. */
function meaningsOf(spec: SectionSpec, mode: string | undefined): (field: string) => Meaning {
  const known = new Map<string, Meaning>();
  const lookUp = (field: string): Meaning => {
    // Before 0.27 a channel's delay was called its processing time.
    const metric = field.replace(/^proc_/, 'delay_');
    const found = findMetric(spec, metric);
    const unit = found && unitIn(found, { section: spec.id, entries: [], mode });
    const meaning = { metric, unit, holdsPercentiles: field.endsWith('percentiles') };
    known.set(field, meaning);
    return meaning;
  };
  return (field) => known.get(field) ?? lookUp(field);
}
