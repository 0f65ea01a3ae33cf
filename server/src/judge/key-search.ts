import { compilePattern } from '../policy/pattern';

/**
 * Finds the keys that a pattern matches. One search of all keys, joined, for the pattern's longest literal part is many
 * times quicker than trying the pattern on each key. The pattern itself still decides among the keys that it turns up.
 */
export class KeySearch {
  readonly #joined: string;
  /** Where each key's successor starts in the joined text. */
  readonly #ends: Uint32Array;

  constructor(private readonly keys: readonly string[]) {
    this.#joined = keys.join('\n');
    this.#ends = new Uint32Array(keys.length);
    let end = 0;
    keys.forEach((key, index) => {
      end += key.length + 1;
      this.#ends[index] = end;
    });
  }

  /** In ascending order. */
  indexesOf(pattern: string): number[] {
    const covers = compilePattern(pattern);
    const literal = pattern.split('*').reduce((longest, part) => (part.length > longest.length ? part : longest));
    const indexes: number[] = [];
    for (let index = 0; index < this.keys.length; index++) {
      const hit = this.#joined.indexOf(literal, this.#ends[index - 1] ?? 0);
      if (hit < 0) break;
      while ((this.#ends[index] ?? Infinity) <= hit) index++;
      if (covers(this.keys[index] ?? '')) indexes.push(index);
    }
    return indexes;
  }
}
