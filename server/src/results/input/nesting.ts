import type { JsonObject } from './json';
import { READ_LIMITS } from './limits';

const WINDOW = 8192;
const STRIDE = 262_144;

/**
 * Parsing millions of open brackets would exhaust memory before the exact check could run. Such a stretch is long, so
 * looking at a small window now and then finds it, at no cost to an ordinary file.
 */
export function opensWithoutEnd(text: string): boolean {
  for (let start = 0; start < text.length; start += STRIDE) {
    const window = text.slice(start, start + WINDOW);
    if (window.split(/[[{]/).length - window.split(/[\]}]/).length > 5 * READ_LIMITS.nesting) return true;
  }
  return false;
}

export function nestsTooDeep(value: unknown, levelsLeft: number = READ_LIMITS.nesting): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levelsLeft === 0) return true;
  // This runs on every report, so it makes no lists and no closures.
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index += 1) if (nestsTooDeep(value[index], levelsLeft - 1)) return true;
    return false;
  }
  for (const key in value) {
    const member = (value as JsonObject)[key];
    if (typeof member === 'object' && nestsTooDeep(member, levelsLeft - 1)) return true;
  }
  return false;
}

export const TOO_DEEP = `it is nested more than ${READ_LIMITS.nesting} levels deep, which is the limit`;
