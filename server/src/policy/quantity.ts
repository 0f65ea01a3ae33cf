import type { Unit } from './catalogue';
import type { QuantitySpec } from './keys';
import type { Quantity } from './model';
import type { Node } from './toml/tree';
import { BYTE_UNITS, DURATION_UNITS } from './units';

const DECIMAL = /^\+?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** The spec that a limit has under `relative_to`. */
export function asRelative(spec: QuantitySpec): QuantitySpec {
  return { ...spec, forms: ['percentage'] };
}

/** The amount that a limit or allowance states, or nothing when the spec does not allow it. */
export function readQuantity(node: Node, spec: QuantitySpec): Quantity | undefined {
  if (node.kind === 'string') return readQuantityText(node.value, spec);
  if (node.kind !== 'integer' && node.kind !== 'float') return undefined;
  const fits = spec.forms.includes('number') || (spec.forms.includes('whole') && node.kind === 'integer');
  // A custom reading may well be below zero.
  const inRange = Math.abs(node.value) <= 2 ** 63 && (node.value >= 0 || spec.metric?.unitFromEntry);
  return fits && inRange ? { amount: node.value, unit: 'number' } : undefined;
}

/** Reads as hotpath does: a number, at least one space, and a unit in its exact case. */
export function readQuantityText(written: string, spec: QuantitySpec): Quantity | undefined {
  const text = written.trim();
  if (text.endsWith('%')) {
    const digits = text.slice(0, -1).trimEnd();
    const amount = Number(digits);
    const valid = spec.forms.includes('percentage') && DECIMAL.test(digits) && Number.isFinite(amount);
    return valid ? { amount, unit: 'percent' } : undefined;
  }
  const space = text.lastIndexOf(' ');
  const digits = text.slice(0, Math.max(0, space)).trimEnd();
  const name = text.slice(space + 1);
  const duration = spec.forms.includes('duration') ? DURATION_UNITS.get(name) : undefined;
  const factor = duration ?? (spec.forms.includes('size') ? BYTE_UNITS.get(name) : undefined);
  if (factor === undefined || !DECIMAL.test(digits)) return undefined;
  if (name === 'B' && !spec.fractional && !/^\+?\d+$/.test(digits)) return undefined;
  const exact = Number(digits) * factor;
  if (exact >= 2 ** 64) return undefined;
  const unit: Unit = duration ? 'duration' : spec.metric?.unit === 'throughput' ? 'throughput' : 'bytes';
  // Fifteen digits make 1.1 ms exactly 1,100,000 ns.
  return { amount: spec.fractional ? Number(exact.toPrecision(15)) : Math.round(exact), unit };
}
