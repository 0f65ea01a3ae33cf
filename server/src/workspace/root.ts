import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { namesIn } from './disk';
import { foldersUp, SKIPPED_FOLDERS } from './paths';

const OUR_FILES = /^(?:(?:.+-)?(?:policy|gate)\.toml|benchmarks\.toml|baselines|.+\.json)$/;

/** The nearest folder from `start` upward that holds files of ours; else the git root; else `fallback`. */
export function findRoot(start: string, fallback: string = start): string {
  return foldersUp(resolve(start)).find(holdsOurFiles) ?? findGitRoot(start) ?? resolve(fallback);
}

export function findGitRoot(start: string): string | undefined {
  return foldersUp(resolve(start)).find(isGitRoot);
}

function holdsOurFiles(folder: string): boolean {
  return existsSync(join(folder, '.hotpath')) || namesIn(join(folder, 'hotpath')).some((name) => OUR_FILES.test(name));
}

function isGitRoot(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}

// A deeper project is found when one of its files is opened.
const DEEPEST = 3;
const MOST_FOLDERS = 2000;

/** The projects inside a folder, as in a repository that holds several. The search is shallow and bounded. */
export async function findNestedRoots(folder: string): Promise<string[]> {
  const roots: string[] = [];
  const queue = [{ path: folder, depth: 0 }];
  for (const { path, depth } of queue) {
    const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
    const names = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    if (depth > 0 && names.some((name) => name.endsWith('hotpath')) && holdsOurFiles(path)) roots.push(path);
    for (const name of depth < DEEPEST ? names : []) {
      if (queue.length < MOST_FOLDERS && !SKIPPED_FOLDERS.test(name))
        queue.push({ path: join(path, name), depth: depth + 1 });
    }
  }
  return roots;
}
