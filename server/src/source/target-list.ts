import type { Definition } from './definition';
import { type Locator, type Query, queryFor } from './query';
import type { Target } from './target';

export interface Sought<T extends Target> {
  readonly target: T;
  readonly query: Query;
  readonly index: number;
}

/** Targets filed under the words that source text would hold for them. Build one for each load of results. */
export class TargetList<T extends Target = Target> {
  private byWord: Map<string, Sought<T>[]> | undefined;

  constructor(readonly targets: readonly T[]) {}

  /** The targets that share a word with one of these definitions and pass a test, in the list's order. */
  near(
    locators: readonly Locator[],
    definitions: readonly Definition[],
    passes: (sought: Sought<T>) => boolean,
  ): Sought<T>[] {
    const byWord = this.file(locators);
    const words = new Set(definitions.map(({ word }) => word));
    const near = new Set([...words].flatMap((word) => byWord.get(word)?.filter(passes) ?? []));
    return [...near].sort((a, b) => a.index - b.index);
  }

  private file(locators: readonly Locator[]): Map<string, Sought<T>[]> {
    if (this.byWord) return this.byWord;
    const byWord = new Map<string, Sought<T>[]>();
    this.targets.forEach((target, index) => {
      const query = queryFor(locators, target);
      if ('reason' in query) return;
      const sought = { target, query, index };
      for (const word of query.words) {
        const others = byWord.get(word);
        if (others) others.push(sought);
        else byWord.set(word, [sought]);
      }
    });
    this.byWord = byWord;
    return byWord;
  }
}
