// Where the working tree's code is, other than in its source files: built inside it, or installed from it.

import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { at, textOf } from '../../results/input/json';
import { findTool } from '../../tools/registry';
import { SOURCE_FILE } from '../code-changes';
import { namesIn, orNothing, readText, statsOf } from '../disk';
import { isInside, labelOf } from '../paths';
import { ignoredPaths } from './commits';

const COMPILED = /\.(?:o|a|so|dylib|dll|pyd|exe|node|wasm|class|jar)$/;
const BUILD_FOLDER = /(?:^|\/)(?:dist|build|out|bin|obj|target|cmake-build-[^/]*|\.build|\.next|\.output)\//;
/** Other people's code and tools, which both sides may share. CI often keeps them in hidden folders, such as `.m2`. */
const DEPENDENCY_FOLDER = /^(?:node_modules|vendor|site-packages|\.(?!(?:build|next|output)$).+)$/;
/** Cargo's intermediate files are most of a `target` folder, and none is run. */
const CARGO_INTERMEDIATE = /^(?:incremental|\.fingerprint)$|\.(?:d|rmeta|rlib)$/;

const MOST_VISITED = 20_000;

export function isCode(path: string): boolean {
  return SOURCE_FILE.test(path) || COMPILED.test(path) || isExecutable(path);
}

/** Whether a file that git ignores was surely made by a build. An ignored script may be, or may be the user's own. */
export function isBuild(repository: string, path: string): boolean {
  const isBinary = COMPILED.test(path) || (isExecutable(path) && extname(path) === '');
  return (isBinary || BUILD_FOLDER.test(labelOf(repository, path))) && !isShared(repository, path);
}

function isExecutable(path: string): boolean {
  return ((statsOf(path)?.mode ?? 0) & 0o111) !== 0;
}

/** A dependency, or a benchmark tool that was downloaded into the project. */
function isShared(repository: string, path: string): boolean {
  return findTool(basename(path, '.exe')) !== undefined || isAmongDependencies(repository, dirname(path));
}

export function isAmongDependencies(repository: string, folder: string): boolean {
  if (folder === repository || !isInside(repository, folder)) return false;
  return holdsDependencies(folder) || isAmongDependencies(repository, dirname(folder));
}

function holdsDependencies(folder: string): boolean {
  const isEnvironment = ['pyvenv.cfg', 'conda-meta'].some((name) => existsSync(join(folder, name)));
  return isEnvironment || DEPENDENCY_FOLDER.test(basename(folder));
}

/** The built files in the working tree, nearest to the top first, as far as a bounded search finds them. */
export async function builtFiles(repository: string): Promise<string[]> {
  const queue = await ignoredPaths(repository);
  const files: string[] = [];
  for (const path of queue) {
    const place = join(repository, path);
    if (!path.endsWith('/')) {
      if (isBuild(repository, place) || (isCode(place) && !isShared(repository, place))) files.push(place);
    } else if (queue.length < MOST_VISITED && !holdsDependencies(place)) {
      for (const entry of orNothing(() => readdirSync(place, { withFileTypes: true })) ?? []) {
        if (!CARGO_INTERMEDIATE.test(entry.name)) queue.push(path + entry.name + (entry.isDirectory() ? '/' : ''));
      }
    }
  }
  return files;
}

/** A package that was installed from the working tree. An editable one has few files of its own, or none. */
export interface Installed {
  readonly name: string;
  readonly installer: 'pip' | 'cargo';
  readonly files: readonly string[];
}

/** The import folders of each Python that these words could start: on PATH, or beside a program that they name. */
export async function pythonFolders(words: readonly string[], cwd: string): Promise<string[]> {
  const beside = words
    .filter(isAbsolute)
    .flatMap((word) => ['python', 'python.exe'].map((name) => join(dirname(word), name)));
  const answers = [...new Set(['python3', 'python', ...beside.filter(existsSync)])].map((python) =>
    execa(python, ['-c', 'import sys; print("\\n".join(sys.path))'], { cwd, reject: false, timeout: 10_000 }),
  );
  const folders = (await Promise.all(answers)).flatMap(({ stdout = '' }) => stdout.split(/\r?\n/));
  return [...new Set(folders.filter(isAbsolute))];
}

export function installedFrom(repository: string, python: readonly string[]): Installed[] {
  const isOurs = (url: string | undefined) => {
    const source = url && orNothing(() => fileURLToPath(url));
    return !!source && isInside(repository, source) && !isAmongDependencies(repository, dirname(source));
  };
  return [...python.flatMap((folder) => pythonPackages(folder, isOurs)), ...cargoPackages(isOurs)];
}

type IsOurs = (url: string | undefined) => boolean;

/** Installers record the folder or the wheel that a package came from, and the files that they wrote. */
function pythonPackages(folder: string, isOurs: IsOurs): Installed[] {
  return namesIn(folder).flatMap((name): Installed[] => {
    if (!name.endsWith('.dist-info') || !isOurs(textOf(at(jsonIn(join(folder, name, 'direct_url.json')), 'url'))))
      return [];
    const listed = (readText(join(folder, name, 'RECORD')) ?? '').split('\n').map((line) => line.replace(/,.*/s, ''));
    // Python runs an editable package's finder at every start, whatever it then imports.
    const code = listed.filter(
      (file) => (SOURCE_FILE.test(file) || COMPILED.test(file)) && !basename(file).startsWith('__editable__'),
    );
    return [{ name: name.replace(/-.*/, ''), installer: 'pip', files: code.map((file) => resolve(folder, file)) }];
  });
}

function cargoPackages(isOurs: IsOurs): Installed[] {
  const home = process.env.CARGO_INSTALL_ROOT ?? process.env.CARGO_HOME ?? join(homedir(), '.cargo');
  const lines = (readText(join(home, '.crates.toml')) ?? '').matchAll(/^"(\S+) \S+ \(path\+(.+)\)" = \[([^\]]*)\]/gm);
  return [...lines].flatMap(([, name = '', url, programs = '']): Installed[] => {
    const files = [...programs.matchAll(/"(.+?)"/g)].map(([, program = '']) => join(home, 'bin', program));
    return isOurs(url) ? [{ name, installer: 'cargo', files }] : [];
  });
}

function jsonIn(path: string): unknown {
  return orNothing(() => JSON.parse(readText(path) ?? ''));
}
