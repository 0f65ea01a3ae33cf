import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parse } from 'smol-toml';
import which from 'which';
import type { ProjectTree } from '../tools/setup';
import { BENCHMARKS_FILE } from './benchmarks-file';
import { orNothing, readText } from './disk';
import { SKIPPED_FOLDERS } from './paths';

/** Their benchmarks are somebody else's, or are only there to be read by a test. */
const FOREIGN_FOLDERS = /^(?:testdata|fixtures|third[-_]party)$/;
/** They mark a repository, a project of ours or a Python environment inside this project. */
const SEPARATE = ['.git', BENCHMARKS_FILE, 'pyvenv.cfg', 'conda-meta'];
const MOST_FOLDERS = 20_000;

/** The files under a root, nearest first. `ignored` is what git ignores there, if it may be asked. */
export function readProjectTree(root: string, ignored: readonly string[] = []): ProjectTree {
  const exists = (path: string) => existsSync(join(root, path));
  const read = (path: string) => readText(join(root, path)) ?? '';
  const left = new Set(ignored.map((path) => path.replace(/\/$/, '')));
  const [files, folders] = [[] as string[], ['.']];
  for (const folder of folders) {
    for (const entry of orNothing(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? []) {
      const path = posix.join(folder, entry.name);
      if (left.has(path)) continue;
      if (!entry.isDirectory()) files.push(path);
      else if (
        folders.length < MOST_FOLDERS &&
        !SKIPPED_FOLDERS.test(entry.name) &&
        !FOREIGN_FOLDERS.test(entry.name)
      ) {
        if (!SEPARATE.some((name) => exists(`${path}/${name}`))) folders.push(path);
      }
    }
  }
  return {
    files,
    ignored,
    read,
    exists,
    data: (path) => orNothing(() => (path.endsWith('.json') ? JSON.parse : parse)(read(path))),
    hasProgram: (name) => which.sync(name, { nothrow: true }) !== null,
    isWindows: process.platform === 'win32',
  };
}
