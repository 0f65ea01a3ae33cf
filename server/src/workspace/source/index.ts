import { resolve } from 'node:path';
import type { Changed, Located, Place } from '../../source/place';
import { queryFor } from '../../source/query';
import type { SourceFile } from '../../source/source-file';
import type { Target } from '../../source/target';
import type { TargetList } from '../../source/target-list';
import { loadLocators } from '../../tools/registry';
import { type MeasuredCode, SourceChanges } from './changes';
import { type OpenText, SourceFiles } from './files';
import { SourceFinder } from './finder';

export type { MeasuredCode, OpenText };

export interface Placed<T extends Target> {
  readonly target: T;
  readonly place: Place;
}

/** Finds the entries of one root's results in its source files. Nothing is read until it is asked for. */
export class SourceIndex {
  private readonly files: SourceFiles;
  private readonly finder: SourceFinder;
  private readonly changes: SourceChanges;

  /** No file outside `boundary` is ever read. `openText` gives an open buffer's text by absolute path. */
  constructor(root: string, boundary: string, openText: OpenText = () => undefined) {
    this.files = new SourceFiles(resolve(boundary), openText);
    this.finder = new SourceFinder(resolve(root), this.files);
    this.changes = new SourceChanges(this.files);
  }

  /** A file's current text, parsed at most once for all who ask. */
  file(path: string): SourceFile | undefined {
    this.files.lookAgain();
    return this.files.get(resolve(path));
  }

  locate(target: Target): Promise<Located> {
    this.files.lookAgain();
    return this.place(target);
  }

  /** One answer for each target, in order. Each file is looked at once. */
  async locateAll(targets: readonly Target[]): Promise<Located[]> {
    this.files.lookAgain();
    const answers: Located[] = [];
    for (const target of targets) answers.push(await this.place(target));
    return answers;
  }

  /**
   * The targets that `locate` puts in this file.
   * An entry with no location, such as a route, may need one search of the workspace to rule out a twin.
   * With `onMore`, such entries are left out until that search ends, and then it is called: ask again.
   */
  async inFile<T extends Target>(path: string, list: TargetList<T>, onMore?: () => void): Promise<Placed<T>[]> {
    this.files.lookAgain();
    const file = this.files.get(resolve(path));
    if (!file || list.targets.length === 0) return [];
    this.finder.search.include(file.path);
    const definitions = await file.definitions();
    const mayHold = this.finder.sieve(file, definitions);
    const placed: Placed<T>[] = [];
    const searches = new Set<Promise<unknown>>();
    const near = list.near(await loadLocators(), definitions, ({ query, target }) => mayHold(query, target.sourceRoot));
    for (const { target, query } of near) {
      const found = await this.finder.find(query, target.sourceRoot, onMore && searches);
      if ('file' in found && found.file.path === file.path) {
        placed.push({ target, place: found.file.placeOf(found.definition) });
      }
    }
    if (searches.size > 0) void Promise.all(searches).then(onMore);
    return placed;
  }

  /** Whether the definition at a place differs from the one that was measured. */
  changed(place: Place, measured: MeasuredCode = {}): Promise<Changed> {
    return this.changes.changed(place, measured);
  }

  /**
   * Edits to files that were already found are noticed without this.
   * Pass a path when a file was created, edited or deleted, and none after new results or a branch switch.
   */
  invalidate(path?: string): void {
    this.finder.invalidate(path && resolve(path));
  }

  private async place(target: Target): Promise<Located> {
    const query = queryFor(await loadLocators(), target);
    const found = 'reason' in query ? query : await this.finder.find(query, target.sourceRoot);
    return 'file' in found ? { place: found.file.placeOf(found.definition) } : found;
  }
}
