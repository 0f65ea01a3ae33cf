import { findMetric, type SectionSpec } from '../../policy/catalogue';
import { countOf, isObject, type JsonObject, membersOf } from '../../results/input/json';
import { unitIn } from '../../results/metric-value';
import type { Entry, Location } from '../../results/model';
import { type Column, UsualRows, type Values } from './usual-rows';
import { Measures, parseValue } from './values';

/** Gathers the entries of one table, and knows which fields of a row hold metrics. */
export class EntryList {
  readonly entries: Entry[] = [];
  readonly #columns = new Map<string, Column | undefined>();
  #usual?: UsualRows;

  constructor(
    private readonly spec: SectionSpec,
    private readonly mode: string | undefined,
  ) {}

  /** Takes a report's row, or a part of one. The catalogue's metrics are named after its `fields`. */
  add(key: string, fields: JsonObject, count: unknown, location?: unknown): void {
    // hotpath gives all rows the fields of the first, though in no fixed order.
    this.#usual ??= new UsualRows(
      Object.keys(fields).flatMap((field) => (holdsPercentiles(field) ? [] : [[field, this.#columnOf(field)]])),
    );
    const { share, metrics, rounding, unreadable, blank } = this.#usual.valuesIn(fields) ?? this.#valuesIn(fields);
    this.entries.push({
      key,
      count: countOf(count),
      share,
      metrics,
      rounding,
      unreadable,
      blank,
      location: locationOf(location),
    });
  }

  #valuesIn(row: JsonObject): Values {
    const measures = new Measures();
    const add = (field: string, written: unknown) => {
      const column = this.#columnOf(field);
      if (column) measures.add(column.metric, column.unit, written);
    };
    for (const field in row) {
      add(field, row[field]);
      if (!holdsPercentiles(field)) continue;
      for (const [name, value] of membersOf(row[field])) add(field.replace('percentiles', name), value);
    }
    const share = parseValue(row.percent_total, 'percent');
    return { ...measures, share: Number.isNaN(share) ? undefined : share };
  }

  #columnOf(field: string): Column | undefined {
    if (this.#columns.has(field)) return this.#columns.get(field);
    const { spec, mode } = this;
    // Before 0.27 a channel's delay was called its processing time.
    const metric = field.replace(/^proc_/, 'delay_');
    const found = findMetric(spec, metric);
    const column = found && { metric, unit: unitIn(found, { section: spec.id, entries: [], mode }) };
    this.#columns.set(field, column);
    return column;
  }
}

export function locationOf(value: unknown): Location | undefined {
  if (!isObject(value) || typeof value.file !== 'string') return undefined;
  return { file: value.file, line: countOf(value.line) ?? 0, column: countOf(value.column) };
}

function holdsPercentiles(field: string): boolean {
  return field.endsWith('percentiles');
}
