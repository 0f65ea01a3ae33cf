import { UnknownTextError, UnrecognisedFileError } from '../reading';
import type { JsonObject } from './json';
import { READ_LIMITS } from './limits';

export async function parseJson(text: string): Promise<unknown> {
  if (/^\s*[[{]/.test(text) && opensWithoutEnd(text)) throw new UnrecognisedFileError(TOO_DEEP);
  const json = await parseWithBareNumbers(text);
  if (nestsTooDeep(json)) throw new UnrecognisedFileError(TOO_DEEP);
  return json;
}

/** Python and old BenchmarkDotNet write bare `NaN` and `Infinity`. Only such files pay for the slower parser. */
async function parseWithBareNumbers(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    let failure = error;
    if (/[:,[]\s*-?(NaN|Infinity)\s*[,\]}]/.test(text)) {
      try {
        return (await import('json5')).default.parse(text);
      } catch (laxError) {
        failure = laxError;
      }
    }
    const cause = (await import('./diagnose')).whyNotJson(text, failure);
    throw cause ? new UnrecognisedFileError(cause) : new UnknownTextError('it is text, not JSON');
  }
}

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
