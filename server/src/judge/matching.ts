import { LIMITS } from '../policy/catalogue';
import { compilePattern } from '../policy/pattern';
import type { PairedSection } from '../results/comparison';

// Room for every pattern of one policy, and for a few that are being typed.
const PATTERNS_KEPT = LIMITS.patterns * 4;

const cache = new WeakMap<PairedSection, Map<string, readonly number[]>>();

/** Indexes of the pairs whose key the pattern matches. A keystroke changes one pattern, so the others are remembered. */
export function matchingPairs(paired: PairedSection, pattern: string): readonly number[] {
  const known = cache.get(paired) ?? new Map<string, readonly number[]>();
  cache.set(paired, known);
  const indexes = known.get(pattern) ?? search(paired, pattern);
  known.delete(pattern);
  known.set(pattern, indexes);
  for (const oldest of known.keys()) {
    if (known.size <= PATTERNS_KEPT) break;
    known.delete(oldest);
  }
  return indexes;
}

function search({ pairs }: PairedSection, pattern: string): number[] {
  const covers = compilePattern(pattern);
  const indexes: number[] = [];
  for (let index = 0; index < pairs.length; index++) {
    const pair = pairs[index];
    if (pair && covers(pair.key)) indexes.push(index);
  }
  return indexes;
}
