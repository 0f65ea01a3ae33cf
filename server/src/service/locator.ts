import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { findSection } from '../policy/catalogue';
import type { Comparison } from '../results/comparison';
import { latestEntry } from '../results/pair';
import type { NotLocated, Point, Place as SourcePlace } from '../source/place';
import { isRooted, tidyPath } from '../source/reported-path';
import { isUnmoved } from '../source/rust/names';
import type { Target } from '../source/target';
import { TargetList } from '../source/target-list';
import { fileStamp, statsOf } from '../workspace/disk';
import { isInside } from '../workspace/paths';
import { topOf } from '../workspace/root';
import { type MeasuredCode, type OpenText, SourceIndex } from '../workspace/source';
import { SourceFiles } from '../workspace/source/files';
import { listSourceFiles } from '../workspace/source/search';

/** Counted from 0 in UTF-16 units, as editors do. */
export type Position = Pick<Point, 'line' | 'character'>;

export interface Place {
  readonly path: string;
  /** The name or literal that stands for the entry. */
  readonly range: { readonly start: Position; readonly end: Position };
  /** The whole definition, for an excerpt. */
  readonly definition: Place['range'];
  /** The code is known to differ from what was measured. */
  readonly changed: boolean;
}

export type LocateResult = { readonly place: Place } | ({ readonly place?: undefined } & NotLocated);

/** A line of a file, counted from 1 as terminals and code hosts do. */
export interface FileLine {
  readonly path: string;
  readonly line: number;
  readonly column?: number;
  readonly endColumn?: number;
}

/** An entry, with its index among the pairs of each section that has it. */
export interface MeasuredEntry extends Target {
  readonly indexes: Record<string, number>;
}

/** Finding many entries means parsing many files, so keystrokes are let in this often. */
const LONGEST_BUSY_MS = 20;

/** One project's source files, and what has changed in them. */
export class ProjectSource {
  /** Counts the changes, for those who keep what they derived. */
  revision = 0;
  /** Some entry was sought and not found. */
  hasUnlocated = false;
  readonly index: SourceIndex;
  #listing?: string;
  /** The revision in which everything was last in doubt, and that in which each file last changed. */
  #reset = 0;
  readonly #changedIn = new Map<string, number>();
  /** Of each file that holds a located entry, or has been open in the editor. */
  readonly #stamps = new Map<string, string>();

  /** No file outside `boundary` is read. */
  constructor(
    readonly root: string,
    readonly boundary: string,
    openText?: OpenText,
  ) {
    this.index = new SourceIndex(root, boundary, openText);
  }

  /** Without a path, everything is looked up again. */
  invalidate(path?: string): void {
    this.index.invalidate(path);
    this.revision++;
    if (path === undefined) this.#reset = this.revision;
    else this.#changedIn.set(path, this.revision);
  }

  lastChangeOf(path: string): number {
    return Math.max(this.#reset, this.#changedIn.get(path) ?? 0);
  }

  watch(path: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, fileStamp(statsOf(path)));
  }

  /** Says whether a watched file has changed on disk. What a file held before it was moved may now be anywhere. */
  poll(): boolean {
    const { revision } = this;
    for (const [path, before] of this.#stamps) {
      const stamp = fileStamp(statsOf(path));
      this.#stamps.set(path, stamp);
      if (stamp !== before) this.invalidate(stamp && before ? path : undefined);
    }
    return this.revision !== revision;
  }

  /** Notices new source files while some entry has no place. It lists the whole project, so call it seldom. */
  async rescan(): Promise<void> {
    if (!this.hasUnlocated) return;
    const before = this.#listing;
    this.#listing = (await listSourceFiles(this.root)).join('\n');
    if (this.#listing !== before) this.invalidate();
  }
}

/** Where the entries of one comparison are. Answers are kept until source changes, so editing a policy looks nothing up. */
export class ResultLocator {
  readonly #known = new Map<string, { readonly revision: number; readonly result: LocateResult }>();
  #entries?: TargetList<MeasuredEntry>;

  constructor(
    private readonly source: ProjectSource,
    private readonly comparison: Comparison,
    private readonly measured: MeasuredCode,
  ) {}

  /** Where an entry is in the current text, or why it has no place. */
  async locate(target: Target): Promise<LocateResult> {
    const id = `${target.resource} ${target.key}`;
    const known = this.#known.get(id);
    const { revision } = this.source;
    // An entry found through its reported file stays put until that file changes. Any other may be moved by any edit.
    const file = target.location && known?.result.place?.path;
    if (known && known.revision >= (file ? this.source.lastChangeOf(file) : revision)) return known.result;
    const found = await this.source.index.locate(this.#rooted(target));
    const result = found.place ? { place: await this.#placeOf(found.place) } : found;
    if (!found.place && found.code === 'not-found') this.source.hasUnlocated = true;
    this.#known.set(id, { revision, result });
    return result;
  }

  async locateAll(targets: readonly Target[]): Promise<LocateResult[]> {
    const results: LocateResult[] = [];
    let busySince = performance.now();
    for (const target of targets) {
      results.push(await this.locate(target));
      if (performance.now() - busySince < LONGEST_BUSY_MS) continue;
      await setImmediate();
      busySince = performance.now();
    }
    return results;
  }

  /** The entries in one file. `onMore` is called if a search that is still running may add some. */
  async inFile(path: string, onMore?: () => void): Promise<{ entry: MeasuredEntry; place: Place }[]> {
    if (!isInside(this.source.boundary, path)) return [];
    this.#entries ??= entriesOf(this.comparison);
    const placed = await this.source.index.inFile(path, this.#entries, onMore);
    return Promise.all(placed.map(async ({ target, place }) => ({ entry: target, place: await this.#placeOf(place) })));
  }

  /** The line of any entry, for a report: as found in the source for `targets`, and else as the results state it. */
  async lines(targets: readonly Target[]): Promise<(target: Target) => FileLine | undefined> {
    const { root, boundary, index } = this.source;
    const { sourceRoot } = this.comparison.head;
    const top = sourceRoot === undefined ? root : join(topOf(root), sourceRoot);
    const paths = new Map<string, string | undefined>();
    const statedPath = (file: string) => {
      const tidied = tidyPath(file);
      const path = tidied && !isRooted(tidied) && !tidied.startsWith('<') && join(top, tidied);
      return path && isInside(boundary, path) ? path : undefined;
    };
    const stated = ({ key, location }: Target): FileLine | undefined => {
      if (!location) return undefined;
      if (!paths.has(location.file)) paths.set(location.file, statedPath(location.file));
      const path = paths.get(location.file);
      const { line, column } = location;
      // hotpath points at the first character of a function's own name.
      const endColumn = column ? column + (key.split('::').at(-1)?.length || 1) : undefined;
      return path === undefined ? undefined : { path, line, column, endColumn };
    };

    // Source is usually as it was measured, and a look at the stated line shows that without parsing the file.
    const files = new SourceFiles(boundary, () => undefined);
    const sought = targets.filter((target) => {
      const line = target.resource === 'functions' ? stated(target) : undefined;
      const text = line && files.peek(line.path);
      return !line || text === undefined || !isUnmoved(text, target.key, { ...line, file: line.path });
    });
    const found = await index.locateAll(sought.map((target) => this.#rooted(target)));
    const places = new Map(sought.map(({ resource, key }, at) => [`${resource} ${key}`, found[at]?.place]));
    return (target) => {
      const place = places.get(`${target.resource} ${target.key}`);
      if (!place) return stated(target);
      const { start, end } = place.name;
      const endColumn = end.line === start.line ? end.character + 1 : undefined;
      return { path: place.path, line: start.line + 1, column: start.character + 1, endColumn };
    };
  }

  #rooted(target: Target): Target {
    return { ...target, sourceRoot: this.comparison.head.sourceRoot };
  }

  async #placeOf(place: SourcePlace): Promise<Place> {
    const { path, name, definition } = place;
    this.source.watch(path);
    const changed = await this.source.index.changed(place, this.measured);
    return { path, range: rangeOf(name), definition: rangeOf(definition), changed: changed === 'yes' };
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
  // A saved comparison lists a broken budget even when it lists no row for the entry.
  for (const { resource, key, location, origin } of recorded?.budgets ?? []) {
    if (key !== undefined) entryFor(resource, { key, location, origin });
  }
  return new TargetList(entries);
}

function rangeOf({ start, end }: SourcePlace['name']): Place['range'] {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}
