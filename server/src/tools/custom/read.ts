import { shown } from '../../common/wording';
import type { Unit } from '../../policy/catalogue';
import { BYTE_UNITS, DURATION_UNITS } from '../../policy/units';
import { at, numberOf, textOf } from '../../results/input/json';
import type { Case, Reading } from '../../results/reading';
import { namedCases } from '../../results/reading';

interface Dimension {
  readonly unit: Unit;
  readonly scale: number;
  /** Readings are compared only when this is equal. */
  readonly basis: string;
}

/** Other spellings of the units that a gate's limits use. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/^(nanoseconds?|nsecs?)$/i, 'ns'],
  [/^(microseconds?|usecs?|\u03bcs)$/i, 'us'],
  [/^(milliseconds?|msecs?)$/i, 'ms'],
  [/^(seconds?|secs?)$/i, 's'],
  [/^bytes?$/i, 'B'],
  [/^([kK]i?B|kb|[Kk]ilobytes?)$/, 'KB'],
  [/^(MiB|mb|[Mm]egabytes?)$/, 'MB'],
  [/^(GiB|gb|[Gg]igabytes?)$/, 'GB'],
  [/^TiB$/, 'TB'],
  [/^percent$/i, '%'],
];

/** Rates that are not converted, such as `req/min`, `ops per second`, `fps` or `Mbps`. A drop is still worse. */
const OTHER_RATE =
  /(\/ ?|\bper[ _-]|_per_)([mnu\u00b5\u03bc]?s|(milli|micro|nano)?sec(ond)?s?|min(ute)?s?|h|hr|hours?|days?)$|^([rqtfi]p[sm]|[kmgt]?i?(bps|hz|iops|flops))$/i;
const COUNT = /^(count|calls?|allocs?|allocations?|instructions?|cycles?|requests?|ops?|errors?|items?)$/i;

export function readCustom(json: unknown): Reading {
  return { format: 'custom', ...namedCases(json, 'readings', readCase) };
}

function readCase(item: unknown): Case | undefined {
  const key = textOf(at(item, 'name'));
  if (!key) return undefined;
  const stated = at(item, 'unit') ?? '';
  if (typeof stated !== 'string') return { key, sections: {}, failure: 'has a `unit` that is not text' };
  const { unit, scale, basis } = dimensionOf(stated.trim());
  const isRate = unit === 'rate' || unit === 'throughput' || OTHER_RATE.test(stated.trim());
  const worse = isRate && unit === 'number' ? 'down' : undefined;
  const value = numberOf((numberOf(at(item, 'value')) ?? Number.NaN) * scale);
  if (value === undefined)
    return { key, sections: {}, failure: 'needs a `value` that is a JSON number, without quotes' };
  if (value < 0 && (isRate || unit === 'duration' || unit === 'bytes' || COUNT.test(stated.trim())))
    return {
      key,
      sections: {},
      failure: `is negative, which no reading in ${shown(stated)} can be, so check the script that wrote it`,
    };
  return { key, sections: { 'custom.reading': { metrics: { value }, unit, basis, worse } } };
}

export function dimensionOf(stated: string): Dimension {
  const [, amount = stated, per] = /^(.*)\/(s|sec|second|op|iter)$/.exec(stated) ?? [];
  const name = SPELLINGS.find(([pattern]) => pattern.test(amount))?.[1] ?? amount;
  const [nanoseconds, bytes] = [DURATION_UNITS.get(name), BYTE_UNITS.get(name)];
  if (per?.startsWith('s')) {
    return bytes
      ? { unit: 'throughput', scale: bytes, basis: 'bytes per second' }
      : { unit: 'rate', scale: 1, basis: `${name}/s` };
  }
  if (nanoseconds) return { unit: 'duration', scale: nanoseconds, basis: 'time' };
  if (bytes) return { unit: 'bytes', scale: bytes, basis: 'size' };
  if (name === '%') return { unit: 'percent', scale: 1, basis: 'percent' };
  return { unit: 'number', scale: 1, basis: stated || 'no unit' };
}
