// The quick way through a long table. It gives what `Measures` would, or nothing.
//
// Rows that are rounded alike share one record of their rounding, which is found by a signature. The signature has one
// digit for each of the row's values: 0 for an exact value, and otherwise the number of its unit. So
// `12 B, 1.5 KB, 2.0 MB` has the digits 0, 2 and 3.
import type { Unit } from '../../policy/catalogue';
import { BYTE_UNITS, DURATION_UNITS } from '../../policy/units';
import type { JsonObject } from '../../results/input/json';
import type { Entry } from '../../results/model';
import { roundingOf } from './values';

/** A field that holds a metric. */
export interface Column {
  readonly metric: string;
  readonly unit: Unit;
}

export type Values = Pick<Entry, 'share' | 'metrics' | 'rounding' | 'unreadable' | 'blank'>;

/** A field that holds a metric, the share, or both. */
interface Field {
  readonly metric: string | undefined;
  readonly unit: Unit;
  /** The key is a suffix's characters as one number, which is quicker to look up than a string. */
  readonly suffixes: ReadonlyMap<number, Suffix>;
}

interface Suffix {
  readonly size: number;
  /** What a rounded value with this suffix adds to its row's signature. */
  readonly signature: number;
}

const SHARE = 'percent_total';
const ZERO = '0'.charCodeAt(0);
const NINE = '9'.charCodeAt(0);
const POINT = '.'.charCodeAt(0);
/** A double holds this many digits exactly. */
const EXACT_DIGITS = 15;

/** What each suffix multiplies by. */
const SUFFIXES: Partial<Record<Unit, readonly (readonly [suffix: string, size: number])[]>> = {
  duration: [...DURATION_UNITS].map(([name, size]) => [` ${name}`, size]),
  bytes: [...BYTE_UNITS].map(([name, size]) => [` ${name}`, size]),
  percent: [['%', 1]],
  count: [['', 1]],
  instructions: [['', 1]],
};

/** A digit of a signature must tell all of a unit's suffixes apart, and 0 is taken. */
const RADIX = 1 + Math.max(...Object.values(SUFFIXES).map(({ length }) => length));

/** Reads rows that have the given fields, with a plain value such as `1.5 KB` for each metric. */
export class UsualRows {
  /** `null` for a field that is passed over. */
  readonly #fields = new Map<string, Field | null>();
  readonly #valuesPerRow: number;
  /** Entries whose metrics are copies of this all have one shape, which makes every later step quicker. */
  readonly #zeros: Readonly<Record<string, number>>;
  /** By signature. */
  readonly #roundings = new Map<number, Entry['rounding']>();

  constructor(private readonly columns: readonly (readonly [field: string, column: Column | undefined])[]) {
    let values = 0;
    for (const [name, column] of columns) {
      const unit = column?.unit ?? (name === SHARE ? 'percent' : undefined);
      this.#fields.set(name, unit ? { metric: column?.metric, unit, suffixes: suffixesOf(unit, values++) } : null);
    }
    this.#valuesPerRow = values;
    const zeros = Object.fromEntries(columns.flatMap(([, column]) => (column ? [[column.metric, 0]] : [])));
    // V8 gives a parsed object room for all its members, so that a copy is one allocation.
    this.#zeros = JSON.parse(JSON.stringify(zeros));
  }

  /** It is one function because V8 then optimises it once. In parts, reading took an eighth longer. */
  valuesIn(row: JsonObject): Values | undefined {
    const fields = this.#fields;
    const metrics = { ...this.#zeros };
    let share: number | undefined;
    let found = 0;
    let signature = 0;
    for (const name in row) {
      const field = fields.get(name);
      if (field === null) continue;
      const text = row[name];
      if (!field || typeof text !== 'string' || text === '' || text.length > EXACT_DIGITS) return undefined;

      let digits = 0;
      // It is 0 until the decimal point, and then 1, 10, 100 and so on.
      let divisor = 0;
      let key = 0;
      for (let at = 0; at < text.length; at++) {
        const code = text.charCodeAt(at);
        if (key === 0 && code >= ZERO && code <= NINE) {
          digits = digits * 10 + (code - ZERO);
          divisor *= 10;
        } else if (at === 0 || code === 0 || code > 255) return undefined;
        else if (key === 0 && divisor === 0 && code === POINT) divisor = 1;
        else key = key * 256 + code;
      }
      const { metric, unit, suffixes } = field;
      const suffix = suffixes.get(key);
      const endsInPoint = divisor === 1;
      if (!suffix || endsInPoint) return undefined;

      const amount = (digits / (divisor || 1)) * suffix.size;
      const hasTwoDecimals = divisor === 100;
      // This is the rule of `roundingOf`.
      if (suffix.size > 1 && (unit === 'bytes' || hasTwoDecimals)) signature += suffix.signature;
      if (metric) metrics[metric] = unit === 'bytes' || unit === 'duration' ? Math.round(amount) : amount;
      if (name === SHARE) share = amount;
      found++;
    }
    if (found < this.#valuesPerRow || !Number.isSafeInteger(signature)) return undefined;
    const rounding = signature === 0 ? undefined : (this.#roundings.get(signature) ?? this.#roundingIn(row, signature));
    return { share, metrics, rounding, unreadable: undefined, blank: undefined };
  }

  #roundingIn(row: JsonObject, signature: number): Entry['rounding'] {
    const rounding: Record<string, number> = {};
    for (const [name, column] of this.columns) {
      const halfStep = column && roundingOf(row[name], column.unit);
      if (halfStep) rounding[column.metric] = halfStep;
    }
    this.#roundings.set(signature, rounding);
    return rounding;
  }
}

/** `position` says which digit of the signature belongs to the field. */
function suffixesOf(unit: Unit, position: number): Map<number, Suffix> {
  const keyOf = (suffix: string) => [...suffix].reduce((key, character) => key * 256 + character.charCodeAt(0), 0);
  return new Map(
    SUFFIXES[unit]?.map(([suffix, size], index) => [
      keyOf(suffix),
      { size, signature: (index + 1) * RADIX ** position },
    ]),
  );
}
