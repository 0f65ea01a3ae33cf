import { setImmediate } from 'node:timers/promises';
import { findSection } from '../../policy/catalogue';
import type { Comparison } from '../../results/comparison';
import { latestEntry } from '../../results/pair';
import type { Place as SourcePlace } from '../../source/place';
import type { Target } from '../../source/target';
import { TargetList } from '../../source/target-list';
import { fileStamp, statsOf } from '../../workspace/disk';
import { fileAtCommit } from '../../workspace/git';
import { type Measured, SourceIndex } from '../../workspace/source';
import type { Documents } from '../documents';
import type { Benchmark, Place, Whereabouts } from '../session';

/** An entry, with its index among the pairs of each section that has it. */
export interface MeasuredEntry extends Target {
  readonly indexes: Record<string, number>;
}

interface Answer {
  readonly revision: number;
  readonly where: Whereabouts;
}

/** Finding many entries means parsing many files, so keystrokes are let in this often. */
const LONGEST_BUSY_MS = 20;

/** Where one project's entries are. Answers are kept until source changes, so a keystroke in a policy looks nothing up. */
export class Sources {
  /** Counts the changes, for those who keep what they derived. */
  revision = 0;
  readonly #index: SourceIndex;
  readonly #measured = new WeakMap<Comparison, Measured>();
  readonly #entries = new WeakMap<Comparison, TargetList<MeasuredEntry>>();
  #located = new WeakMap<Comparison, Map<string, Answer>>();
  /** The revision in which each file last changed. */
  readonly #changedIn = new Map<string, number>();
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
    const known = this.#located.get(comparison) ?? new Map<string, Answer>();
    this.#located.set(comparison, known);
    const answers: Whereabouts[] = [];
    let busySince = performance.now();
    for (const target of targets) {
      let answer = known.get(idOf(target));
      if (!answer || !this.#holds(answer, target)) {
        const { revision } = this;
        const found = await this.#index.locate({ ...target, sourceRoot: comparison.head.sourceRoot });
        answer = { revision, where: found.place ? { place: await this.#placeOf(benchmark, found.place) } : found };
        known.set(idOf(target), answer);
      }
      answers.push(answer.where);
      if (performance.now() - busySince < LONGEST_BUSY_MS) continue;
      await setImmediate();
      busySince = performance.now();
    }
    return answers;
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
    this.revision++;
    if (path === undefined) this.#located = new WeakMap();
    else this.#changedIn.set(path, this.revision);
  }

  /** Notices files that another program changed. */
  look(): void {
    const changed = [...this.#stamps].filter(([path, stamp]) => fileStamp(statsOf(path)) !== stamp);
    for (const [path] of changed) {
      this.#stamps.delete(path);
      this.invalidate(path);
    }
  }

  /** An entry found through its reported file stays put until that file changes. Any other may be moved by any edit. */
  #holds({ revision, where: { place } }: Answer, { location }: Target): boolean {
    return revision >= (place && location ? (this.#changedIn.get(place.path) ?? 0) : this.revision);
  }

  async #placeOf(benchmark: Benchmark, place: SourcePlace): Promise<Place> {
    const { path, name, definition } = place;
    if (!this.#stamps.has(path)) this.#stamps.set(path, fileStamp(statsOf(path)));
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

function entriesOf({ sections, head, recorded }: Comparison): TargetList<MeasuredEntry> {
  const byResource = new Map<string, Map<string, MeasuredEntry>>();
  const { sourceRoot } = head;
  const entries: MeasuredEntry[] = [];
  const entryFor = (resource: string, { key, location, origin }: Omit<Target, 'resource'>) => {
    const byKey = byResource.get(resource) ?? new Map<string, MeasuredEntry>();
    let entry = byKey.get(key);
    if (!entry) {
      entry = { resource, key, location, origin, sourceRoot, indexes: {} };
      byResource.set(resource, byKey.set(key, entry));
      entries.push(entry);
    }
    return entry;
  };
  for (const { id, pairs } of sections) {
    const resource = findSection(id)?.resource ?? '';
    pairs.forEach((pair, index) => {
      const measured = latestEntry(pair);
      if (measured) entryFor(resource, measured).indexes[id] = index;
    });
  }
  // A body lists a broken budget even when it lists no row for the entry.
  for (const { resource, key, location, origin } of recorded?.budgets ?? []) {
    if (key !== undefined) entryFor(resource, { key, location, origin });
  }
  return new TargetList(entries);
}

function idOf({ resource, key }: Target): string {
  return `${resource} ${key}`;
}

function rangeOf({ start, end }: SourcePlace['name']): Place['range'] {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}
