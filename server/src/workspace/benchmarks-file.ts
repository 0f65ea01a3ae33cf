import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../common/input-error';
import type { BenchmarkEntry } from '../policy/benchmarks';
import { parseBenchmarks } from '../policy/benchmarks';
import { firstError } from '../policy/problems';
import { TREES } from '../tools/registry';
import { fileAtCommit } from './git';
import { readPolicyFile } from './policy-file';
import { stampOf } from './stamp';

export const BENCHMARKS_FILE = 'hotpath/benchmarks.toml';

export interface ResultPath {
  readonly path: string;
  /** The run to read, when the path is a tool's tree that keeps several. */
  readonly savedBaseline?: string;
}

export interface ConfiguredSides extends Pick<BenchmarkEntry, 'exitCodes'> {
  readonly benchmark: string;
  readonly head?: ResultPath;
  readonly bases: readonly ResultPath[];
}

/** The benchmarks that a root declares. A file that cannot be used gives none, and a sentence that says why. */
export async function readBenchmarksFile(
  root: string,
): Promise<{ benchmarks: readonly BenchmarkEntry[]; failure?: string; line?: number }> {
  const path = join(root, BENCHMARKS_FILE);
  if (!existsSync(path)) return { benchmarks: [] };
  try {
    const { benchmarks, problems } = parseBenchmarks(readPolicyFile(path));
    if (benchmarks) return { benchmarks };
    const line = problems.find(({ severity }) => severity === 'error')?.span?.line;
    return { benchmarks: [], failure: firstError(BENCHMARKS_FILE, problems), line };
  } catch (error) {
    if (error instanceof InputError) return { benchmarks: [], failure: `${BENCHMARKS_FILE}: ${error.message}.` };
    throw error;
  }
}

/** The benchmarks that a root declared at a commit: none if it had no such file, and nothing if that was broken. */
export async function benchmarksAt(root: string, commit: string): Promise<readonly BenchmarkEntry[] | undefined> {
  return parseBenchmarks((await fileAtCommit(root, commit, join(root, BENCHMARKS_FILE))) ?? '').benchmarks;
}

/** Where an entry says that its results are. A bare name that is no path names a baseline that a tool saved in its tree. */
export async function configuredSides(
  root: string,
  entry: Pick<BenchmarkEntry, 'name' | 'head' | 'base' | 'exitCodes'>,
): Promise<ConfiguredSides> {
  const isName = (text: string) => !/[\\/]/.test(text);
  const headIsPath = entry.head !== undefined && (!isName(entry.head) || existsSync(resolve(root, entry.head)));
  const usual = () => TREES.map(({ defaultPath }) => resolve(root, defaultPath)).find((path) => existsSync(path));
  const tree = headIsPath && entry.head ? resolve(root, entry.head) : usual();
  const written = [entry.head ?? [], entry.base].flat();
  const baselines = tree && written.some(isName) ? (await stampOf(tree))?.savedBaselines : undefined;
  const side = (text: string): ResultPath => {
    const path = resolve(root, text);
    const inTree = isName(text) && path !== tree && baselines?.size && (baselines.has(text) || !existsSync(path));
    return tree && inTree ? { path: tree, savedBaseline: text } : { path };
  };
  return {
    benchmark: entry.name,
    head: entry.head === undefined ? undefined : side(entry.head),
    bases: entry.base.map(side),
    exitCodes: entry.exitCodes,
  };
}
