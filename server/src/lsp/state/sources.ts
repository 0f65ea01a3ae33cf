import { findSection } from '../../policy/catalogue';
import type { Comparison } from '../../results/comparison';
import type { Place as SourcePlace } from '../../source/place';
import { type Target, targetOf } from '../../source/target';
import { TargetList } from '../../source/target-list';
import { fileAtCommit } from '../../workspace/git';
import { type Measured, SourceIndex } from '../../workspace/source-index';
import type { Documents } from '../documents';
import type { Benchmark, Place, Whereabouts } from '../session';
import { fileStamp } from './file-stamp';

/** An entry, with its index among the pairs of each section that has it. */
export interface MeasuredEntry extends Target {
  readonly indexes: Map<string, number>;
}

/** Where one project's entries are. Answers are kept until source changes, so a keystroke in a policy looks nothing up. */
export class Sources {
  /** Counts the changes, for those who keep what they derived. */
  revision = 0;
  readonly #index: SourceIndex;
  readonly #measured = new WeakMap<Comparison, Measured>();
  readonly #entries = new WeakMap<Comparison, TargetList<MeasuredEntry>>();
  #located = new WeakMap<Comparison, Map<string, Whereabouts>>();
  /** Of each file that holds a located entry. */
  readonly #stamps = new Map<string, string>();

  constructor(
    root: string,
    boundary: string,
    private readonly documents: Documents,
    private readonly isTrusted: () => boolean,
  ) {
    this.#index = new SourceIndex(root, boundary, (path) => documents.get(path)?.text);
  }

  async locateAll(benchmark: Benchmark, targets: readonly Target[]): Promise<Whereabouts[]> {
    const { comparison } = benchmark.judgement;
    const known = this.#located.get(comparison) ?? new Map<string, Whereabouts>();
    this.#located.set(comparison, known);
    const { sourceRoot } = comparison.head;
    const unknown = targets.filter((target) => !known.has(idOf(target))).map((target) => ({ ...target, sourceRoot }));
    const answers = unknown.length > 0 ? await this.#index.locateAll(unknown) : [];
    for (const [at, answer] of answers.entries()) {
      const target = unknown[at];
      if (target)
        known.set(idOf(target), answer.place ? { place: await this.#placeOf(benchmark, answer.place) } : answer);
    }
    return targets.flatMap((target) => known.get(idOf(target)) ?? []);
  }

  /** The entries in one file. `onMore` is called if a search that is still running may add some. */
  async inFile(
    benchmark: Benchmark,
    path: string,
    onMore?: () => void,
  ): Promise<{ entry: MeasuredEntry; place: Place }[]> {
    const { comparison } = benchmark.judgement;
    const list = this.#entries.get(comparison) ?? entriesOf(comparison);
    this.#entries.set(comparison, list);
    const placed = await this.#index.inFile(path, list, onMore);
    return Promise.all(
      placed.map(async ({ target, place }) => ({ entry: target, place: await this.#placeOf(benchmark, place) })),
    );
  }

  /** Without a path, everything is looked up again. */
  invalidate(path?: string): void {
    this.#index.invalidate(path);
    this.#located = new WeakMap();
    this.revision++;
  }

  /** Notices files that another program changed. */
  look(): void {
    const changed = [...this.#stamps].filter(([path, stamp]) => fileStamp(path) !== stamp);
    for (const [path] of changed) {
      this.#stamps.delete(path);
      this.invalidate(path);
    }
  }

  async #placeOf(benchmark: Benchmark, place: SourcePlace): Promise<Place> {
    const { path, name, definition } = place;
    if (!this.#stamps.has(path)) this.#stamps.set(path, fileStamp(path));
    const changed = await this.#index.changed(place, this.#measuredBy(benchmark));
    const uri = this.documents.uriOf(path);
    return { path, uri, range: rangeOf(name), extent: rangeOf(definition), changed: changed === 'yes' };
  }

  #measuredBy({ judgement: { comparison }, root, opened, modified }: Benchmark): Measured {
    const { commit, createdAt } = comparison.head;
    const ranHere = !comparison.recorded && !opened;
    const measured = this.#measured.get(comparison) ?? {
      textAtCommit: async (path: string) => (commit && this.isTrusted() ? fileAtCommit(root, commit, path) : undefined),
      measuredAt: ranHere ? Date.parse(createdAt ?? '') || modified : undefined,
    };
    this.#measured.set(comparison, measured);
    return measured;
  }
}

function entriesOf({ sections, head }: Comparison): TargetList<MeasuredEntry> {
  const entries = new Map<string, MeasuredEntry>();
  for (const { id, pairs } of sections) {
    const resource = findSection(id)?.resource ?? '';
    pairs.forEach((pair, index) => {
      const measured = pair.head ?? pair.bases.find((base) => base !== undefined);
      if (!measured) return;
      const target = targetOf(resource, measured, head.sourceRoot);
      const entry = entries.get(idOf(target)) ?? { ...target, indexes: new Map() };
      entries.set(idOf(target), entry);
      entry.indexes.set(id, index);
    });
  }
  return new TargetList([...entries.values()]);
}

function idOf({ resource, key }: Target): string {
  return `${resource} ${key}`;
}

function rangeOf({ start, end }: SourcePlace['name']): Place['range'] {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}
