import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const OUR_FILES = /^(?:(?:.+-)?(?:policy|gate)\.toml|benchmarks\.toml|baselines|.+\.json)$/;

/** The nearest folder from `start` upward that holds files of ours; else the git root; else `fallback`. */
export function findRoot(start: string, fallback: string = start): string {
  return upward(start, holdsOurFiles) ?? findGitRoot(start) ?? resolve(fallback);
}

export function findGitRoot(start: string): string | undefined {
  return upward(start, isGitRoot);
}

/** The names in a folder. One that is absent has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export function holdsOurFiles(folder: string): boolean {
  return existsSync(join(folder, '.hotpath')) || namesIn(join(folder, 'hotpath')).some((name) => OUR_FILES.test(name));
}

function isGitRoot(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}

function upward(start: string, test: (folder: string) => boolean): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (test(folder)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}
