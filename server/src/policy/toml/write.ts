import { unicodeEscape } from '../../common/wording';
import type { Path } from './tree';

export type TomlValue = string | number | boolean | readonly TomlValue[] | TomlTable;
export type TomlTable = { readonly [key: string]: TomlValue | undefined };

/** Characters that TOML forbids, or that would hide or reorder the text around them. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069\uFEFF]/gu;

/** A value on one line, in TOML 1.0. Keys whose value is undefined are left out. */
export function writeValue(value: TomlValue): string {
  if (typeof value === 'string') return writeString(value);
  if (typeof value !== 'object') return String(value);
  if (isList(value)) return `[${value.map(writeValue).join(', ')}]`;
  const pairs = writePairs(value);
  return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
}

export function writePairs(table: TomlTable): string[] {
  return Object.entries(table).flatMap(([name, value]) =>
    value === undefined ? [] : `${writeKey([name])} = ${writeValue(value)}`,
  );
}

export function writeString(text: string): string {
  // Half of a surrogate pair has no spelling in TOML.
  const escaped = text.replace(/\p{Cs}/gu, '\uFFFD').replace(/["\\]/g, '\\$&');
  return `"${escaped.replace(UNSAFE, unicodeEscape)}"`;
}

/** A dotted key or a header's name. Array positions are not written. */
export function writeKey(path: Path): string {
  const names = path.filter((step) => typeof step === 'string');
  return names.map((name) => (/^[\w-]+$/.test(name) ? name : writeString(name))).join('.');
}

/** A comment of one line, or nothing for a blank text. */
export function writeComment(text: string): string {
  const line = text.replace(UNSAFE, ' ').replace(/\s+/g, ' ').trim();
  return line && `# ${line}`;
}

function isList(value: TomlValue): value is readonly TomlValue[] {
  return Array.isArray(value);
}
