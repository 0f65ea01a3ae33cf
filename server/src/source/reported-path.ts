import { posix } from 'node:path';

const DEPENDENCY = /^<external>|^[\\/]rustc[\\/]|[\\/]\.?cargo[\\/](?:registry[\\/]src|git[\\/]checkouts)[\\/]/;
const UNTIDY = /\\|\/\/|\.\//;

export function isDependency(file: string): boolean {
  return DEPENDENCY.test(file);
}

/** A path as any machine may have written it, with forward slashes and no needless steps. */
export function tidyPath(file: string): string {
  return UNTIDY.test(file) ? posix.normalize(file.replaceAll('\\', '/')) : file;
}

export function isRooted(tidied: string): boolean {
  return /^(?:[a-z]:)?\//i.test(tidied);
}

/** The relative paths that a rooted one ends with, longest first. */
export function suffixesOf(tidied: string): string[] {
  const parts = tidied.split('/').slice(1).slice(-64);
  return parts.map((_, start) => parts.slice(start).join('/'));
}
