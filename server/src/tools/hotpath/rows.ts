import { InputError } from '../../common/input-error';
import { findMetric, type SectionSpec, type Unit } from '../../policy/catalogue';
import { countOf, isObject, type JsonObject, membersOf, textOf } from '../../results/input/json';
import { unitIn } from '../../results/metric-value';
import type { Entry, Location } from '../../results/model';
import { Measures, readValue } from './values';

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

type RowReader = (row: JsonObject) => Row[];

const labelled =
  (countField: string): RowReader =>
  (row) => [{ key: nameIn(row, 'label'), fields: row, count: row[countField], location: siteOf(row) }];

const call =
  (field: string): RowReader =>
  (row) => [
    {
      key: [nameIn(row, field), textOf(row.route) ?? '-', textOf(row.source) ?? '-'].join(' | '),
      fields: row,
      count: row.count,
      location: row.location,
    },
  ];

/** By section id or resource: where a row keeps its key and its count. */
const ROW_READERS: Readonly<Record<string, RowReader>> = {
  functions: (row) => [{ key: nameIn(row, 'name'), fields: row, count: row.calls, location: row.location }],
  'functions.cpu': (row) => [
    {
      key: nameIn(row, 'name'),
      fields: { samples: row.samples, percent_total: row.percent },
      count: undefined,
      location: row.location,
    },
  ],
  sql: call('query'),
  http: call('endpoint'),
  'server.timing': (row) => [{ key: nameIn(row, 'route'), fields: row, count: row.count }],
  'server.alloc': (row) =>
    isObject(row.alloc) ? [{ key: nameIn(row, 'route'), fields: row.alloc, count: row.count }] : [],
  mutexes: labelled('count'),
  channels: labelled('sent_count'),
  rw_locks: (row) => {
    const [reads, writes] = [countOf(row.read_count), countOf(row.write_count)];
    const count = reads === undefined || writes === undefined ? undefined : reads + writes;
    return [{ key: nameIn(row, 'label'), fields: row, count, location: siteOf(row) }];
  },
  io: (row) =>
    ['read', 'write', 'flush', 'shutdown'].flatMap((operation) => {
      const fields = row[operation];
      if (!isObject(fields) || (fields.count === 0 && !fields.errors)) return [];
      const key = `${nameIn(row, 'label')} | ${operation} | -`;
      return [{ key, fields: { ...fields, total: fields.total_ns }, count: fields.count, location: siteOf(row) }];
    }),
  threads: (row) => [{ key: nameIn(row, 'name'), fields: { total: row.alloc_bytes }, count: 1 }],
};

/** The entries of one section, in the report's order and with any duplicates still among them. */
export function readRows(spec: SectionSpec, data: readonly unknown[], mode: string | undefined): Entry[] {
  const split = ROW_READERS[spec.id] ?? ROW_READERS[spec.resource] ?? labelled('count');
  const meanings = new Meanings(spec, mode);
  const entries: Entry[] = [];
  let number = 0;
  try {
    for (const row of data) {
      number++;
      if (!isObject(row)) throw new InputError('is not an object');
      for (const part of split(row)) entries.push(entryOf(part, meanings));
    }
  } catch (error) {
    if (error instanceof InputError) error.message = `row ${number} of \`${spec.reportField}\` ${error.message}`;
    throw error;
  }
  return entries;
}

function nameIn(row: JsonObject, field: string): string {
  const value = row[field];
  if (typeof value === 'string') return value;
  throw new InputError(`has no \`${field}\``);
}

function entryOf({ key, fields, count, location }: Row, meanings: Meanings): Entry {
  const measures = new Measures();
  for (const field in fields) {
    const meaning = meanings.of(field);
    if (meaning.unit) measures.add(meaning.metric, meaning.unit, fields[field]);
    if (!meaning.holdsPercentiles) continue;
    for (const [name, value] of membersOf(fields[field])) {
      const { metric, unit } = meanings.of(field.replace('percentiles', name));
      if (unit) measures.add(metric, unit, value);
    }
  }
  const share = readValue(fields.percent_total, 'percent').value;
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
class Meanings {
  readonly #known = new Map<string, Meaning>();

  constructor(
    private readonly spec: SectionSpec,
    private readonly mode: string | undefined,
  ) {}

  of(field: string): Meaning {
    return this.#known.get(field) ?? this.#lookUp(field);
  }

  #lookUp(field: string): Meaning {
    const { spec, mode } = this;
    // Before 0.27 a channel's delay was called its processing time.
    const metric = field.replace(/^proc_/, 'delay_');
    const found = findMetric(spec, metric);
    const unit = found && unitIn(found, { section: spec.id, entries: [], mode });
    const meaning = { metric, unit, holdsPercentiles: field.endsWith('percentiles') };
    this.#known.set(field, meaning);
    return meaning;
  }
}
