import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { namesIn, readText } from './disk';
import { foldersUp, SKIPPED_FOLDERS } from './paths';

const OUR_FILES =
  /^(?:(?:.+-)?(?:policy|gate)\.toml|benchmarks\.toml|baselines|(?:.+[-_.])?(?:base|head)\.json(?:\.gz)?)$/;
/** What hotpath's reports and comparisons have in them. */
const OUR_JSON = /"type"\s*:\s*"hotpath_|"(?:functions_(?:timing|alloc)|hotpath_profiling_mode|budgets_broken)"\s*:/;

/** The nearest folder from `start` up to the git root that holds files of ours; else the git root; else `fallback`. */
export function findRoot(start: string, fallback: string = start): string {
  return foldersUp(resolve(start)).find((folder) => holdsOurFiles(folder) || isGitRoot(folder)) ?? resolve(fallback);
}

export function findGitRoot(start: string): string | undefined {
  return foldersUp(resolve(start)).find(isGitRoot);
}

/** The folder that git's paths start from. Outside a repository, the root stands in for it. */
export function topOf(root: string): string {
  return findGitRoot(root) ?? root;
}

/** A folder called `hotpath` may be something else, such as a checkout of the profiler. */
function holdsOurFiles(folder: string): boolean {
  if (existsSync(join(folder, '.hotpath'))) return true;
  const own = join(folder, 'hotpath');
  const names = isGitRoot(own) ? [] : namesIn(own);
  const isResult = (name: string) => name.endsWith('.json') && OUR_JSON.test(readText(join(own, name)) ?? '');
  return names.some((name) => OUR_FILES.test(name)) || names.some(isResult);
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
