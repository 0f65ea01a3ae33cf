import { distance } from 'fastest-levenshtein';
import { alternatives, shown } from '../../common/wording';

const MOST_SLIPS = 3;

/** Words that people bring from other tools or older versions, and ours for the same thing. */
const SYNONYMS = new Map([
  ['instructions', ['icount']],
  ['threshold', ['min_percent_change']],
  ['mean', ['avg']],
  ['average', ['avg']],
  ['median', ['p50']],
  ['sum', ['total']],
  ['time', ['timing']],
  ['memory', ['alloc']],
  ['pattern', ['match']],
  ['name', ['match']],
  ['exclude', ['ignore']],
  ['calls', ['count', 'sent_count']],
  ['count', ['calls', 'sent_count']],
]);

/** The names that may have been meant. Several are given only where nothing tells them apart. */
export function nearest(written: string, names: readonly string[]): string[] {
  if (written.length > 64) return [];
  const typed = written
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[\s-]+/g, '_')
    .toLowerCase();
  const synonyms = SYNONYMS.get(typed)?.filter((name) => names.includes(name)) ?? [];
  if (synonyms.length > 0) return synonyms;
  const slips = closestSlips(typed, names);
  if (slips.length > 0) return slips;
  // `min_chnage` is fewer letters away from `min_calls`, but its words are those of `min_percent_change`.
  return names
    .filter((name) => typed.split('_').every((word) => name.split('_').some((part) => isLike(word, part))))
    .sort((a, b) => distance(typed, a) - distance(typed, b));
}

/** The names that are the fewest slips of the hand away, if any is only a few. */
export function closestSlips(typed: string, names: readonly string[]): string[] {
  const near = names.filter((name) => Math.abs(name.length - typed.length) <= MOST_SLIPS && isSlip(typed, name));
  const least = near.reduce((fewest, name) => Math.min(fewest, slipsBetween(typed, name)), MOST_SLIPS);
  return near.filter((name) => slipsBetween(typed, name) === least);
}

/** Such as "; did you mean `min` or `max`?", to end a message with. */
export function didYouMean(names: readonly string[]): string {
  return names.length > 0 ? `; did you mean ${alternatives(names.map(shown))}?` : '';
}

function isLike(word: string, part: string): boolean {
  return isSlip(word, part) || (word.length > 2 && part.length > 2 && (part.startsWith(word) || word.startsWith(part)));
}

function isSlip(typed: string, name: string): boolean {
  return slipsBetween(typed, name) <= Math.min(MOST_SLIPS, Math.floor(Math.max(typed.length, name.length) / 3));
}

/** Two swapped letters are one slip, although they are two steps. */
function slipsBetween(typed: string, name: string): number {
  const steps = distance(typed, name);
  return steps === 2 && [...typed].sort().join('') === [...name].sort().join('') ? 1 : steps;
}
