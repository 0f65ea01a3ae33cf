// The quick tests by which a tool recognises its files.
import { isObject, listOf, membersOf } from '../results/input/json';
import { ConsoleTableError } from '../results/reading';
import type { Format } from './tool';

export function has(value: unknown, ...keys: string[]): boolean {
  return isObject(value) && keys.every((key) => Object.hasOwn(value, key));
}

export function hasMemberWith(value: unknown, key: string): boolean {
  return membersOf(value).some(([, member]) => has(member, key));
}

/** An empty list counts, so that a run in which nothing was measured is reported and not passed over. */
export function isListOf(value: unknown, ...keys: string[]): boolean {
  return Array.isArray(value) && (value.length === 0 || listOf(value).some((item) => has(item, ...keys)));
}

export function firstLineHas(start: string, ...signs: RegExp[]): boolean {
  const [line = ''] = start.trimStart().split('\n', 1);
  return line.startsWith('{') && signs.every((sign) => sign.test(line));
}

/** The table that a tool prints for people. It is recognised only to say which option gives the file that is read. */
export function consoleTable(sign: RegExp, title: string, option: string): Format {
  const cause = `it is ${title}'s table for the console, so run it with \`${option}\` to get JSON`;
  return { kind: 'text', matches: (text) => sign.test(text), read: () => Promise.reject(new ConsoleTableError(cause)) };
}
