import { LIMITS } from '../policy/catalogue';
import type { PairedSection } from '../results/comparison';
import { KeySearch } from './key-search';

// Room for every pattern of one policy, and for a few that are being typed.
const PATTERNS_KEPT = LIMITS.patterns * 4;

const cache = new WeakMap<PairedSection, { search: KeySearch; known: Map<string, readonly number[]> }>();

/** Indexes of the pairs whose key the pattern matches. A keystroke changes one pattern, so the others are remembered. */
export function matchingPairs(paired: PairedSection, pattern: string): readonly number[] {
  const { search, known } = cache.get(paired) ?? remember(paired);
  const indexes = known.get(pattern) ?? search.indexesOf(pattern);
  known.delete(pattern);
  known.set(pattern, indexes);
  for (const oldest of known.keys()) {
    if (known.size <= PATTERNS_KEPT) break;
    known.delete(oldest);
  }
  return indexes;
}

function remember(paired: PairedSection) {
  const fresh = {
    search: new KeySearch(paired.pairs.map(({ key }) => key)),
    known: new Map<string, readonly number[]>(),
  };
  cache.set(paired, fresh);
  return fresh;
}
