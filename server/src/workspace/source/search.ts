import { readdir } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../../common/group-by';
import { type Language, languageOf } from '../../source/languages';
import { isInside, SKIPPED_FOLDERS } from '../paths';
import type { SourceFiles } from './files';

const FILES_BETWEEN_PAUSES = 100;

/** The answer to a search of the workspace, which can be used without waiting once it is there. */
class Pending {
  paths: Set<string> | undefined;
  readonly done: Promise<Set<string>>;

  constructor(search: Promise<Iterable<string>>) {
    this.done = search.then((paths) => {
      this.paths = new Set(paths);
      return this.paths;
    });
  }
}

/** Lists the workspace when first asked, and remembers which files hold each kind of entry. */
export class SourceSearch {
  private listing: Pending | undefined;
  private readonly marked = new Map<RegExp | Language, { readonly language: Language; readonly files: Pending }>();
  private readonly quotes = new Map<string, string>();

  constructor(
    private readonly folder: string,
    private readonly files: SourceFiles,
  ) {}

  /** Every source file and Cargo manifest. */
  all(): Pending {
    this.listing ??= new Pending(listSourceFiles(this.folder));
    return this.listing;
  }

  holding(language: Language, marker: RegExp): Pending {
    return this.sifted(marker, language, (path) => marker.test(this.files.peek(path) ?? ''));
  }

  /** The files that hold any string. */
  quoting(language: Language): Pending {
    return this.sifted(language, language, (path) => this.quotesIn(path) !== '');
  }

  /** The quoted parts of a file's lines. They are kept, so that a search for one string need not read every file again. */
  quotesIn(path: string): string {
    const quotes = this.quotes.get(path) ?? (this.files.peek(path)?.match(/".*"/g) ?? []).join('\n');
    this.quotes.set(path, quotes);
    return quotes;
  }

  /** Adds a new or edited file to the searches already made. Whoever uses them checks each file again. */
  include(path: string): void {
    this.quotes.delete(path);
    const folders = relative(this.folder, path).split(sep).slice(0, -1);
    if (!isListed(path) || !isInside(this.folder, path) || folders.some((name) => SKIPPED_FOLDERS.test(name))) return;
    const marked = [...this.marked.values()].filter(({ language }) => language === languageOf(path));
    for (const search of [this.listing, ...marked.map(({ files }) => files)]) {
      if (search?.paths) search.paths.add(path);
      else void search?.done.then((paths) => paths.add(path));
    }
  }

  forget(): void {
    this.listing = undefined;
    this.marked.clear();
    this.quotes.clear();
  }

  private sifted(key: RegExp | Language, language: Language, passes: (path: string) => boolean): Pending {
    const files = this.marked.get(key)?.files ?? new Pending(this.sift(language, passes));
    this.marked.set(key, { language, files });
    return files;
  }

  private async sift(language: Language, passes: (path: string) => boolean): Promise<string[]> {
    const paths = [...(await this.all().done)].filter((path) => languageOf(path) === language);
    const holding: string[] = [];
    for (const [index, path] of paths.entries()) {
      if (index % FILES_BETWEEN_PAUSES === 0) await setImmediate();
      if (passes(path)) holding.push(path);
    }
    return holding;
  }
}

/** Collects the searches that were begun and not waited for. */
export type Later = Set<Promise<unknown>> | undefined;

export async function awaited(search: Pending, later: Later): Promise<ReadonlySet<string> | undefined> {
  if (!later || search.paths) return search.done;
  later.add(search.done);
  return undefined;
}

const groupings = new WeakMap<ReadonlySet<string>, { size: number; byName: Map<string, string[]> }>();

/** The listed files whose last steps are this relative path. A listing only grows, so its size dates it. */
export function endingWith(listing: ReadonlySet<string>, ending: string): string[] {
  let grouping = groupings.get(listing);
  if (grouping?.size !== listing.size) {
    grouping = { size: listing.size, byName: groupBy(listing, (path) => basename(path)) };
    groupings.set(listing, grouping);
  }
  return (grouping.byName.get(basename(ending)) ?? []).filter((path) =>
    path.replaceAll(sep, '/').endsWith(`/${ending}`),
  );
}

function isListed(path: string): boolean {
  return languageOf(path) !== undefined || basename(path) === 'Cargo.toml';
}

/** Links are not followed, so the walk can neither loop nor leave. */
export async function listSourceFiles(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const below = entries.map((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED_FOLDERS.test(entry.name) ? [] : listSourceFiles(path);
    return entry.isFile() && isListed(path) ? [path] : [];
  });
  return (await Promise.all(below)).flat();
}
