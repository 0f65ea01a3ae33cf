// What a unit means, where results state it as free text.
import type { Unit } from '../policy/catalogue';
import { BYTE_UNITS, DURATION_UNITS } from '../policy/units';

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
