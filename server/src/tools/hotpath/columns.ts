import { findMetric, type SectionSpec, type Unit } from '../../policy/catalogue';
import { type JsonObject, membersOf } from '../../results/input/json';
import { unitIn } from '../../results/metric-value';
import type { Entry } from '../../results/model';
import { Measures, roundingOf, usualValue } from './values';

/** A field that holds a metric. */
interface Column {
  readonly field: string;
  readonly metric: string;
  readonly unit: Unit;
}

type Values = Pick<Entry, 'metrics' | 'rounding' | 'unreadable' | 'blank'>;

/** What a table's first row looked like. hotpath gives all rows the same fields, though in no fixed order. */
interface Layout {
  readonly columns: readonly Column[];
  readonly otherFields: readonly string[];
  /** Entries whose metrics are copies of this all have one shape, which makes every later step quicker. */
  readonly zeros: Readonly<Record<string, number>>;
}

/** Reads the metrics in the rows of one table. */
export class Columns {
  readonly #byField = new Map<string, Column | undefined>();
  #layout?: Layout;

  constructor(
    private readonly spec: SectionSpec,
    private readonly mode: string | undefined,
  ) {}

  valuesIn(row: JsonObject): Values {
    this.#layout ??= this.#layoutOf(Object.keys(row));
    return usualValues(row, this.#layout) ?? this.#anyValues(row);
  }

  #layoutOf(fields: readonly string[]): Layout {
    const columns = fields.flatMap((field) => this.#columnOf(field) ?? []);
    const zeros = Object.fromEntries(columns.map(({ metric }) => [metric, 0]));
    const otherFields = fields.filter((field) => !this.#columnOf(field) && !holdsPercentiles(field));
    return { columns, otherFields, zeros };
  }

  #anyValues(row: JsonObject): Values {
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
    return measures;
  }

  #columnOf(field: string): Column | undefined {
    if (this.#byField.has(field)) return this.#byField.get(field);
    const { spec, mode } = this;
    // Before 0.27 a channel's delay was called its processing time.
    const metric = field.replace(/^proc_/, 'delay_');
    const found = findMetric(spec, metric);
    const column = found && { field, metric, unit: unitIn(found, { section: spec.id, entries: [], mode }) };
    this.#byField.set(field, column);
    return column;
  }
}

function holdsPercentiles(field: string): boolean {
  return field.endsWith('percentiles');
}

/** The quick way through a long table. It gives nothing for a row with other fields, or with an unusual value. */
function usualValues(row: JsonObject, { columns, otherFields, zeros }: Layout): Values | undefined {
  if (Object.keys(row).length !== columns.length + otherFields.length) return undefined;
  if (!otherFields.every((field) => row[field] !== undefined)) return undefined;
  const metrics = { ...zeros };
  let rounding: Record<string, number> | undefined;
  // An iterator would cost more than the reading itself.
  for (let index = 0, column = columns[0]; column; column = columns[++index]) {
    const written = row[column.field];
    const value = usualValue(written, column.unit);
    if (value === undefined) return undefined;
    metrics[column.metric] = value;
    const halfStep = roundingOf(written, column.unit);
    if (halfStep === 0) continue;
    rounding ??= {};
    rounding[column.metric] = halfStep;
  }
  return { metrics, rounding, unreadable: undefined, blank: undefined };
}
