import { distance } from 'fastest-levenshtein';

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

/** The name that was most likely meant, if any is close. */
export function nearest(written: string, names: readonly string[]): string | undefined {
  if (written.length > 64) return undefined;
  const typed = written
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[\s-]+/g, '_')
    .toLowerCase();
  const ranked = names.toSorted((a, b) => distance(typed, a) - distance(typed, b));
  return (
    SYNONYMS.get(typed)?.find((name) => names.includes(name)) ??
    ranked.find((name) => isSlip(typed, name)) ??
    // `min_chnage` is fewer letters away from `min_calls`, but its words are those of `min_percent_change`.
    ranked.find((name) => typed.split('_').every((word) => name.split('_').some((part) => isLike(word, part))))
  );
}

function isLike(word: string, part: string): boolean {
  return isSlip(word, part) || (word.length > 2 && part.length > 2 && (part.startsWith(word) || word.startsWith(part)));
}

function isSlip(typed: string, name: string): boolean {
  const steps = distance(typed, name);
  // Two swapped letters count as two steps, which a short name could not otherwise afford.
  if (steps === 2 && [...typed].sort().join('') === [...name].sort().join('')) return true;
  return steps <= Math.min(3, Math.floor(Math.max(typed.length, name.length) / 3));
}
