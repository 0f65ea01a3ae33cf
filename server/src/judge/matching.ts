import { LIMITS } from '../policy/catalogue';
import type { PairedSection } from '../results/comparison';
import { KeySearch } from './key-search';

// Room for every pattern of one policy, and for a few that are being typed.
const PATTERNS_KEPT = LIMITS.patterns * 4;

const cache = new WeakMap<PairedSection, { search: KeySearch; known: Map<string, readonly number[]> }>();

/** Indexes of the pairs whose key the pattern matches. */
export function matchingPairs(paired: PairedSection, pattern: string): readonly number[] {
  return pairsMatchingEach(paired, [pattern])[0] ?? [];
}

/** The same for many at once, which is quicker. A keystroke changes one pattern, so the others are remembered. */
export function pairsMatchingEach(paired: PairedSection, patterns: readonly string[]): (readonly number[])[] {
  const { search, known } = cache.get(paired) ?? remember(paired);
  const unknown = patterns.filter((pattern) => !known.has(pattern));
  const found = search.indexesOf(unknown);
  const results = patterns.map((pattern) => {
    const indexes = known.get(pattern) ?? found[unknown.indexOf(pattern)] ?? [];
    known.delete(pattern);
    known.set(pattern, indexes);
    return indexes;
  });
  for (const oldest of known.keys()) {
    if (known.size <= PATTERNS_KEPT) break;
    known.delete(oldest);
  }
  return results;
}

function remember(paired: PairedSection) {
  const fresh = {
    search: new KeySearch(paired.pairs.map(({ key }) => key)),
    known: new Map<string, readonly number[]>(),
  };
  cache.set(paired, fresh);
  return fresh;
}
