import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { namesIn } from './disk';
import { foldersUp } from './paths';

const OUR_FILES = /^(?:(?:.+-)?(?:policy|gate)\.toml|benchmarks\.toml|baselines|.+\.json)$/;

/** The nearest folder from `start` upward that holds files of ours; else the git root; else `fallback`. */
export function findRoot(start: string, fallback: string = start): string {
  return foldersUp(resolve(start)).find(holdsOurFiles) ?? findGitRoot(start) ?? resolve(fallback);
}

export function findGitRoot(start: string): string | undefined {
  return foldersUp(resolve(start)).find(isGitRoot);
}

export function holdsOurFiles(folder: string): boolean {
  return existsSync(join(folder, '.hotpath')) || namesIn(join(folder, 'hotpath')).some((name) => OUR_FILES.test(name));
}

function isGitRoot(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}
