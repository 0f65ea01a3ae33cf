import { escapePattern } from '../common/escape-pattern';
import { LIMITS } from '../policy/catalogue';
import { compilePattern } from '../policy/pattern';
import type { PairedSection } from '../results/comparison';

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

/** Enough of a literal to rule out most keys. */
const LITERAL_LENGTH = 64;

/**
 * Finds the keys that patterns match. One search of all keys, joined, for the patterns' longest literal parts is many
 * times quicker than trying each pattern on each key. The pattern itself still decides among the keys that turn up.
 */
export class KeySearch {
  readonly #joined: string;
  /** Where each key's successor starts in the joined text. */
  readonly #ends: readonly number[];

  constructor(private readonly keys: readonly string[]) {
    this.#joined = keys.join('\n');
    let end = 0;
    this.#ends = keys.map((key) => {
      end += key.length + 1;
      return end;
    });
  }

  /** For each pattern, the indexes of its keys in ascending order. */
  indexesOf(patterns: readonly string[]): number[][] {
    if (patterns.length === 0) return [];
    const literals = patterns.map(longestLiteral);
    const anyLiteral = new RegExp(literals.map(escapePattern).join('|'), 'g');
    const near = this.#holding((from) => {
      anyLiteral.lastIndex = from;
      return anyLiteral.exec(this.#joined)?.index ?? -1;
    });
    const [only] = patterns;
    if (only !== undefined && patterns.length === 1) {
      const covers = compilePattern(only);
      return [near.filter((index) => covers(this.keys[index] ?? ''))];
    }
    const few = new KeySearch(near.map((index) => this.keys[index] ?? ''));
    return patterns.map((pattern, at) => {
      const covers = compilePattern(pattern);
      return few
        .#holding((from) => few.#joined.indexOf(literals[at] ?? '', from))
        .filter((index) => covers(few.keys[index] ?? ''))
        .map((index) => near[index] ?? -1);
    });
  }

  /** The keys in which a search of the joined text has a hit. */
  #holding(nextHit: (from: number) => number): number[] {
    const indexes: number[] = [];
    const ends = this.#ends;
    for (let index = 0; index < ends.length; index++) {
      const hit = nextHit(index === 0 ? 0 : (ends[index - 1] as number));
      if (hit < 0) break;
      // The last key ends after any hit.
      while ((ends[index] as number) <= hit) index++;
      indexes.push(index);
    }
    return indexes;
  }
}

function longestLiteral(pattern: string): string {
  const longest = pattern.split('*').reduce((most, part) => (part.length > most.length ? part : most));
  return longest.slice(0, LITERAL_LENGTH);
}
