import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../common/input-error';
import { labelOf } from './paths';

/** For files that may vanish or be unreadable at any moment, where that only means that there is nothing to show. */
export function orNothing<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

export function namesIn(folder: string): string[] {
  return orNothing(() => readdirSync(folder).sort()) ?? [];
}

/** The decoder drops a byte order mark, as editors do. */
export function readText(path: string): string | undefined {
  return orNothing(() => new TextDecoder().decode(readFileSync(path)));
}

export function statsOf(path: string): Stats | undefined {
  return orNothing(() => statSync(path, { throwIfNoEntry: false }));
}

/** Changes whenever the file is written or replaced. Empty when it is not there. */
export function fileStamp(stats: Stats | undefined): string {
  return stats ? `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}` : '';
}

/** A link that leads nowhere is present too. */
export function isPresent(path: string): boolean {
  return orNothing(() => lstatSync(path)) !== undefined;
}

/** The root's `.hotpath/`. It is kept out of git, unless it has a `.gitignore` that says otherwise. */
export function localFolder(root: string): string {
  const folder = join(root, '.hotpath');
  try {
    mkdirSync(folder, { recursive: true });
    if (!isPresent(join(folder, '.gitignore'))) writeFileSync(join(folder, '.gitignore'), '*\n');
  } catch (error) {
    throw new InputError(`.hotpath: the folder cannot be created (${messageOf(error)}).`);
  }
  return folder;
}

/** Where `run` keeps a benchmark's results. */
export function resultsFolder(root: string, benchmark: string): string {
  return join(root, '.hotpath', benchmark);
}

/**
 * Replaces a file in one step, so that a full disk leaves the old one as it was. A write that is killed leaves only a
 * hidden draft, which nothing reads. An error names the file from `root`.
 */
export function writeWhole(root: string, path: string, text: string): void {
  // Two processes may write the same file at once.
  const draft = join(dirname(path), `.${crypto.randomUUID()}`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, text);
    renameSync(draft, path);
  } catch (error) {
    orNothing(() => rmSync(draft));
    throw new InputError(`${labelOf(root, path)}: it cannot be written (${messageOf(error)}).`);
  }
}
