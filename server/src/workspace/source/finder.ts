import { basename, dirname, join, posix, relative } from 'node:path';
import { Chooser, type Found } from '../../source/choose';
import { type Definition, named } from '../../source/definition';
import { languageOf } from '../../source/languages';
import type { NotLocated } from '../../source/place';
import type { Match, Query } from '../../source/query';
import { isRooted, tidyPath } from '../../source/reported-path';
import type { Crate } from '../../source/rust/manifest';
import type { SourceFile } from '../../source/source-file';
import { foldersUp, isInside, labelOf } from '../paths';
import { type PathGuess, SourceBases } from './bases';
import { SourceCrates } from './crates';
import type { SourceFiles } from './files';
import { awaited, endingWith, type Later, SourceSearch } from './search';

type LocateResult = Found | NotLocated;
type Maybe = Promise<LocateResult | undefined>;

const notFound = (reason: string): NotLocated => ({ code: 'not-found', reason });
const SEARCHING = notFound('The workspace is still being searched.');

/** Tries the reported file, then the files that a Rust path names, and only then a search of the workspace. */
export class SourceFinder {
  readonly search: SourceSearch;
  private readonly bases: SourceBases;
  private readonly crates: SourceCrates;
  private readonly chooser = new Chooser();
  private readonly knownCrates = new Map<unknown, Map<string, Crate[]>>();

  constructor(
    private readonly root: string,
    private readonly files: SourceFiles,
  ) {
    this.search = new SourceSearch(isInside(root, files.boundary) ? files.boundary : root, files);
    this.bases = new SourceBases(root, files.boundary);
    this.crates = new SourceCrates(files);
  }

  async find(query: Query, sourceRoot: string | undefined, later?: Later): Promise<LocateResult> {
    const found = await this.byQuery(query, sourceRoot, later);
    const isMissing = 'code' in found && found.code === 'not-found' && found !== SEARCHING;
    return (isMissing && (await this.byLiteral(query, later))) || found;
  }

  private async byQuery(query: Query, sourceRoot: string | undefined, later: Later): Promise<LocateResult> {
    const file = query.location?.file;
    const readings = file ? this.bases.readings(file, sourceRoot) : [];
    // Another reading of the path is another file, so the first one has the last word.
    const reported = readings.find(({ path }) => this.files.get(path) && !this.isForeign(query, path))?.path;
    const inReported = reported && (await this.among(query, [reported], true));
    if (inReported) return inReported;

    const folders = this.bases.folders(sourceRoot);
    const declared = this.cratesNamed(query, sourceRoot, () => folders);
    const byName = await this.inCrates(query, declared);
    if (byName) return byName;
    if (reported) return notFound(`${this.shown(reported)} does not hold ${query.subject}.`);
    if (file && this.leadsOutside(file, readings[0]?.path)) {
      return { code: 'outside', reason: `${file} is outside the workspace.` };
    }

    const elsewhere = declared.length > 0 ? undefined : await this.inUndeclared(query, folders, readings, later);
    const found =
      elsewhere ?? (await (file ? this.byEnding(query, file, declared, later) : this.byMarker(query, later)));
    return found ?? notFound(`The workspace has no ${file || 'file'} that holds ${query.subject}.`);
  }

  /** A quick test that every query which `find` puts in this file passes. It reads no other source file. */
  sieve(file: SourceFile, definitions: readonly Definition[]): (query: Query, sourceRoot?: string) => boolean {
    const tests = new Map<string | undefined, (reported: string) => boolean>();
    const modules = this.modulesOf(file);
    return (query, sourceRoot) => {
      if (!tests.has(sourceRoot)) tests.set(sourceRoot, this.bases.mayMean(file.path, sourceRoot));
      const reported = !!query.location?.file && !!tests.get(sourceRoot)?.(query.location.file);
      const matches = query.match({ text: file.text, definitions, reported, modules });
      return matches.length > 0 || literalMatches(query, definitions).length > 0;
    };
  }

  invalidate(path: string | undefined): void {
    if (path && languageOf(path)) this.search.include(path);
    else this.search.forget();
    // A new file may be a new example or binary.
    if (!path || !languageOf(path) || /[\\/](?:bin|examples|benches|tests)[\\/]/.test(path)) this.knownCrates.clear();
  }

  /** For a crate that no manifest at or above the root leads to. */
  private async inUndeclared(query: Query, folders: string[], readings: PathGuess[], later: Later): Maybe {
    if (!query.modules) return undefined;
    const listing = await awaited(this.search.all(), later);
    if (!listing) return SEARCHING;
    const packages = () => [...listing].filter((path) => basename(path) === 'Cargo.toml').map(dirname);
    const listed = this.cratesNamed(query, listing, packages);
    if (listed.length > 0) return this.inCrates(query, listed);
    if (readings.length === 0)
      return this.inCrates(
        query,
        folders.flatMap((folder) => this.crates.unnamedIn(folder)),
      );
    // No package has that name, as after a rename, so the reported file is the best evidence.
    const direct = readings.find(({ path, direct }) => direct && this.files.get(path));
    return direct && this.among(query, [direct.path], true);
  }

  /** For a reported path that starts from a folder which the result does not name. */
  private async byEnding(query: Query, file: string, declared: readonly Crate[], later: Later): Maybe {
    if (declared.length > 0) return undefined;
    const listing = await awaited(this.search.all(), later);
    if (!listing) return SEARCHING;
    const paths = endingWith(listing, tidyPath(file)).filter((path) => !this.isForeign(query, path));
    return this.among(query, paths, true);
  }

  private async byMarker(query: Query, later: Later): Maybe {
    const { search } = query;
    if (!search) return undefined;
    const marked = await awaited(this.search.holding(query.language, search.marker), later);
    if (!marked) return SEARCHING;
    const holds = (text = '') => search.needles.some((needle) => text.includes(needle)) && search.marker.test(text);
    const paths = [...marked].filter((path) => holds(this.files.get(path)?.text));
    return this.among(query, paths, false);
  }

  private async byLiteral(query: Query, later: Later): Maybe {
    const { language, subject, words, literal } = query;
    if (!literal) return undefined;
    const quoting = await awaited(this.search.quoting(language), later);
    if (!quoting) return SEARCHING;
    const spelt = `"${literal}"`;
    const paths = [...quoting].filter((path) => this.search.quotesIn(path).includes(spelt));
    return this.among(
      { language, subject, words, match: ({ definitions }) => literalMatches(query, definitions) },
      paths,
      false,
    );
  }

  private inCrates(query: Query, crates: readonly Crate[]): Maybe {
    const paths = crates.flatMap((crate) => this.crates.filesOf(crate, query.modules?.slice(1) ?? []));
    const holding = [...new Set(paths)].filter((path) => this.files.get(path)?.text.includes(query.words[0] ?? ''));
    return this.among(query, holding, false);
  }

  private async among(query: Query, paths: readonly string[], reported: boolean): Maybe {
    const outlines: { file: SourceFile; definitions: readonly Definition[] }[] = [];
    for (const path of paths) {
      const file = languageOf(path) === query.language ? this.files.get(path) : undefined;
      if (file) outlines.push({ file, definitions: await file.definitions() });
    }
    const peers = outlines.length === 1 ? outlines[0]?.definitions : outlines.flatMap(({ definitions }) => definitions);
    const matches = outlines.flatMap(({ file, definitions }) => {
      const modules = this.modulesOf(file);
      return query
        .match({ text: file.text, definitions, reported, modules, peers })
        .map((match) => ({ ...match, file }));
    });
    const best = this.chooser.best(matches, query.location);
    if (best.length < 2) return best[0];
    const places = best
      .slice(0, 3)
      .map(({ file, definition }) => `${this.shown(file.path)}:${file.pointAt(definition.name.start).line + 1}`);
    const more = best.length > places.length ? ` and ${best.length - places.length} more` : '';
    return { code: 'ambiguous', reason: `Several places could be ${query.subject}: ${places.join(', ')}${more}.` };
  }

  private modulesOf({ path }: SourceFile): string[] {
    const language = languageOf(path);
    return language === 'rust' ? this.crates.modulesOf(path) : language === 'go' ? this.goPackageOf(path) : [];
  }

  /** Its import path, by the nearest `go.mod`. */
  private goPackageOf(path: string): string[] {
    for (const folder of foldersUp(dirname(path))) {
      const [, module] = /^module\s+"?([^\s"]+)/m.exec(this.files.get(join(folder, 'go.mod'))?.text ?? '') ?? [];
      if (module) return [posix.join(module, labelOf(folder, dirname(path)))];
    }
    return [];
  }

  private cratesNamed(query: Query, cacheKey: unknown, folders: () => string[]): Crate[] {
    if (!query.modules) return [];
    let byName = this.knownCrates.get(cacheKey);
    if (!byName) {
      byName = new Map();
      for (const crate of this.crates.declaredFrom(folders()))
        byName.set(crate.name, [...(byName.get(crate.name) ?? []), crate]);
      this.knownCrates.set(cacheKey, byName);
    }
    return byName.get(query.modules[0] ?? '') ?? [];
  }

  /** The file is another crate's. A label may look like a path, but names no crate. */
  private isForeign({ modules, subject }: Query, path: string): boolean {
    if (modules?.[0] === undefined || !this.crates.excludes(path, modules[0])) return false;
    return !this.files.get(path)?.text.includes(`"${subject}"`);
  }

  /** A rooted path is usually another machine's, so only a relative one can be said to leave. */
  private leadsOutside(file: string, likeliest: string | undefined): boolean {
    return !isRooted(tidyPath(file)) && likeliest !== undefined && !this.files.allows(likeliest);
  }

  private shown(path: string): string {
    return tidyPath(relative(this.root, path));
  }
}

function literalMatches({ literal }: Query, definitions: readonly Definition[]): Match[] {
  return literal ? named(definitions, 'literal', literal).map((definition) => ({ definition, rank: 0 })) : [];
}
