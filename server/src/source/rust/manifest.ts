import { posix } from 'node:path';
import { parse, TomlError } from 'smol-toml';

export interface Crate {
  /** As Rust spells it, with underscores. */
  readonly name: string;
  /** Its top file, from the manifest's folder. */
  readonly root: string;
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
  const packageName = tableOf(manifest.package).name;
  if (typeof packageName !== 'string') return { crates: [], members };

  const namesByRoot = new Map<string, string>([['src/main.rs', packageName]]);
  const declare = (name: unknown, root: unknown) => {
    if (typeof name === 'string' && typeof root === 'string') namesByRoot.set(posix.normalize(root), name);
  };
  const library = tableOf(manifest.lib);
  declare(library.name ?? packageName, library.path ?? 'src/lib.rs');
  for (const [kind, folder] of Object.entries(TARGET_FOLDERS)) {
    for (const name of namesIn(folder)) {
      declare(name.replace(/\.rs$/, ''), name.endsWith('.rs') ? `${folder}/${name}` : `${folder}/${name}/main.rs`);
    }
    for (const target of [manifest[kind]].flat().map(tableOf)) declare(target.name, target.path);
  }
  return { crates: Array.from(namesByRoot, ([root, name]) => ({ name: name.replaceAll('-', '_'), root })), members };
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
