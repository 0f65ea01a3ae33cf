import { LIMITS } from '../catalogue';
import type { TableSpec, ValueSpec } from './types';

export const BOOLEAN: ValueSpec = { type: 'boolean' };
export const COUNT: ValueSpec = { type: 'number', whole: true, min: 0 };
export const PATTERN: ValueSpec = { type: 'string', role: 'pattern' };
export const PATTERNS: ValueSpec = { type: 'strings', role: 'pattern', maxItems: LIMITS.patterns };

/** From each value's name to its meaning. */
export function oneOf(values: Readonly<Record<string, string>>): ValueSpec {
  return { type: 'enum', values: Object.entries(values).map(([name, doc]) => ({ name, doc })) };
}

export function table(spec: TableSpec): ValueSpec {
  return { type: 'table', table: spec };
}
