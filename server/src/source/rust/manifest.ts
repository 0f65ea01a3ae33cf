import { posix } from 'node:path';
import { parse, TomlError } from 'smol-toml';

export interface Crate {
  /** As Rust spells it, with underscores. */
  readonly name: string;
  /** Its top file, from the manifest's folder. */
  readonly root: string;
}

/** A crate as Cargo's command line knows it. */
export interface CargoTarget {
  /** Such as `lib` or `bench`. */
  readonly kind: string;
  readonly name: string;
  readonly root: string;
  /** Those that it requires. */
  readonly features: readonly string[];
}

export interface Manifest {
  readonly crates: readonly Crate[];
  /** The folders of workspace members and path dependencies. The last step may hold a `*`. */
  readonly members: readonly string[];
}

const TARGET_FOLDERS = { bin: 'src/bin', example: 'examples', bench: 'benches', test: 'tests' };

/** Reads a Cargo.toml, adding the crates that Cargo finds by layout. Some of them may not exist. */
export function readManifest(text: string, namesIn: (folder: string) => readonly string[]): Manifest {
  const manifest = parseOrNothing(text);
  const dependencies = Object.values(tableOf(manifest.dependencies)).map((entry) => tableOf(entry).path);
  const members = [tableOf(manifest.workspace).members, dependencies].flat().filter((item) => typeof item === 'string');
  const crates = targetsOf(manifest, namesIn).map(({ name, root }) => ({ name: name.replaceAll('-', '_'), root }));
  return { crates, members };
}

export function readTargets(text: string, namesIn: (folder: string) => readonly string[]): CargoTarget[] {
  return targetsOf(parseOrNothing(text), namesIn);
}

function targetsOf(manifest: Record<string, unknown>, namesIn: (folder: string) => readonly string[]): CargoTarget[] {
  const packageName = tableOf(manifest.package).name;
  if (typeof packageName !== 'string') return [];

  const byRoot = new Map<string, CargoTarget>();
  const declare = (kind: string, name: unknown, path: unknown) => {
    if (typeof name !== 'string' || typeof path !== 'string') return;
    const table = [manifest[kind]]
      .flat()
      .map(tableOf)
      .find((each) => each.name === name);
    const features = [table?.['required-features']].flat().filter((item) => typeof item === 'string');
    const root = posix.normalize(path);
    byRoot.set(root, { kind, name, root, features });
  };
  const library = tableOf(manifest.lib);
  declare('bin', packageName, 'src/main.rs');
  declare('lib', library.name ?? packageName, library.path ?? 'src/lib.rs');
  for (const [kind, folder] of Object.entries(TARGET_FOLDERS)) {
    for (const name of namesIn(folder)) {
      const path = name.endsWith('.rs') ? `${folder}/${name}` : `${folder}/${name}/main.rs`;
      declare(kind, name.replace(/\.rs$/, ''), path);
    }
    for (const target of [manifest[kind]].flat().map(tableOf)) declare(kind, target.name, target.path);
  }
  return [...byRoot.values()];
}

/** A half-typed manifest is Cargo's to report. Reported locations work without it. */
function parseOrNothing(text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof TomlError) return {};
    throw error;
  }
}

function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

const PATH_ATTRIBUTE =
  /\bpath\s*=\s*"([^"\n]+)"\s*\)?\s*\](?:\s*#\[[^\]]*\])*\s*(?:pub(?:\([^)]*\))?\s+)?mod\s+(\w+)\s*;/g;

/** The modules that a file declares with `#[path]`. Each path is from that file's folder. */
export function movedModules(text: string): { name: string; path: string }[] {
  return Array.from(text.matchAll(PATH_ATTRIBUTE), ([, path = '', name = '']) => ({ name, path }));
}
