import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { type Crate, type Manifest, movedModules, readManifest } from '../../source/rust/manifest';
import type { SourceFile } from '../../source/source-file';
import { foldersUp, isInside } from '../paths';
import type { SourceFiles } from './files';

const ANY_CRATE = '*';
const NO_MANIFEST: Manifest = { crates: [], members: [] };

/** Turns Rust module paths into files and back, from manifests and Cargo's layout. It parses no Rust. */
export class SourceCrates {
  private readonly moved = new WeakMap<SourceFile, ReturnType<typeof movedModules>>();
  private readonly manifests = new Map<string, Manifest>();
  private readonly modules = new Map<string, string[]>();
  private round = -1;

  constructor(private readonly files: SourceFiles) {}

  /** The crates of the packages in these folders and of their members, each with an absolute `root`. */
  declaredFrom(folders: readonly string[]): Crate[] {
    const packages = new Set(folders);
    for (const folder of packages) {
      for (const member of this.manifestIn(folder).members) {
        for (const found of this.expand(folder, member)) packages.add(found);
      }
    }
    return [...packages].flatMap((folder) => this.manifestIn(folder).crates);
  }

  /** The crates of a `src` folder that no manifest describes. */
  unnamedIn(folder: string): Crate[] {
    return ['lib.rs', 'main.rs'].map((top) => ({ name: ANY_CRATE, root: join(folder, 'src', top) }));
  }

  /** The files that may hold something below these modules of a crate, since any of them may be inline. */
  filesOf(crate: Crate, modules: readonly string[]): string[] {
    const found = [crate.root];
    let level = [crate.root];
    let folder = dirname(crate.root);
    for (const name of modules) {
      if (!/^[\p{L}\p{N}_]+$/u.test(name)) break;
      folder = join(folder, name);
      const moved = level.flatMap((parent) => this.movedBy(parent).filter((module) => module.name === name));
      level = [`${folder}.rs`, join(folder, 'mod.rs'), ...moved.map(({ path }) => path)];
      found.push(...level);
    }
    return found;
  }

  /** The module paths that a file may have. */
  modulesOf(path: string): string[] {
    this.refresh();
    const modules = this.modules.get(path) ?? this.cratesAround(path).flatMap((crate) => this.modulesIn(crate, path));
    this.modules.set(path, modules);
    return modules;
  }

  /** A manifest says that the file belongs to other crates than this. */
  excludes(path: string, crate: string): boolean {
    const crates = this.cratesAround(path);
    return crates.length > 0 && !crates.some(({ name }) => name === crate || name === ANY_CRATE);
  }

  private cratesAround(path: string): readonly Crate[] {
    const folders = foldersUp(dirname(path));
    const home = folders.find((folder) => this.manifestIn(folder).crates.length > 0);
    if (home) return this.manifestIn(home).crates;
    const sources = folders.find((folder) => basename(folder) === 'src');
    return sources ? this.unnamedIn(dirname(sources)) : [];
  }

  private modulesIn(crate: Crate, path: string): string[] {
    if (path === crate.root) return [crate.name];
    const top = dirname(crate.root);
    const steps = isInside(top, path) ? relative(top, path).replace(/\.rs$/, '').split(sep) : [];
    const usual = steps.length > 0 ? [[crate.name, ...(steps.at(-1) === 'mod' ? steps.slice(0, -1) : steps)]] : [];

    const moved = (steps.length > 0 ? steps : ['']).flatMap((_, depth) => {
      const above = steps.slice(0, depth);
      const parents = depth === 0 ? [crate.root] : [`${join(top, ...above)}.rs`, join(top, ...above, 'mod.rs')];
      const here = parents.flatMap((parent) => this.movedBy(parent)).filter((module) => module.path === path);
      return here.map(({ name }) => [crate.name, ...above, name]);
    });
    return [...usual, ...moved].map((segments) => segments.join('::'));
  }

  private movedBy(parent: string): ReturnType<typeof movedModules> {
    const file = this.files.get(parent);
    if (!file) return [];
    const moved =
      this.moved.get(file) ??
      movedModules(file.text).map(({ name, path }) => ({ name, path: resolve(dirname(parent), path) }));
    this.moved.set(file, moved);
    return moved;
  }

  private manifestIn(folder: string): Manifest {
    this.refresh();
    const known = this.manifests.get(folder);
    if (known) return known;
    const text = this.files.get(join(folder, 'Cargo.toml'))?.text;
    const { crates, members } = text
      ? readManifest(text, (below) => this.files.namesIn(join(folder, below)))
      : NO_MANIFEST;
    const manifest = { members, crates: crates.map(({ name, root }) => ({ name, root: resolve(folder, root) })) };
    this.manifests.set(folder, manifest);
    return manifest;
  }

  /** A step with a `*` is taken for every name, since a package too many does no harm. */
  private expand(folder: string, member: string): string[] {
    return member
      .split('/')
      .reduce(
        (folders, step) =>
          folders.flatMap((at) => (step.includes('*') ? this.files.namesIn(at) : [step]).map((name) => join(at, name))),
        [folder],
      );
  }

  private refresh(): void {
    if (this.round === this.files.round) return;
    this.round = this.files.round;
    this.manifests.clear();
    this.modules.clear();
  }
}
