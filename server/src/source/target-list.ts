import type { Definition } from './definition';
import { queryFor } from './query-for';
import type { Target } from './target';

/** Targets filed under the words that source text would hold for them. Build one for each load of results. */
export class TargetList<T extends Target = Target> {
  private indexesByWord: Map<string, number[]> | undefined;

  constructor(readonly targets: readonly T[]) {}

  /** The targets that share a word with one of these definitions, in the list's order. */
  near(definitions: readonly Definition[]): T[] {
    this.indexesByWord ??= this.file();
    const indexes = new Set<number>();
    for (const word of new Set(definitions.map((definition) => definition.word))) {
      for (const index of this.indexesByWord.get(word) ?? []) indexes.add(index);
    }
    return [...indexes].sort((a, b) => a - b).flatMap((index) => this.targets[index] ?? []);
  }

  private file(): Map<string, number[]> {
    const indexesByWord = new Map<string, number[]>();
    this.targets.forEach((target, index) => {
      const query = queryFor(target);
      if ('reason' in query) return;
      for (const word of query.words) {
        const indexes = indexesByWord.get(word);
        if (indexes) indexes.push(index);
        else indexesByWord.set(word, [index]);
      }
    });
    return indexesByWord;
  }
}
