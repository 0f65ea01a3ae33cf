// What an editor's commands offer to choose from, and the opening of results that the user chose.
import { join } from 'node:path';
import { isBenchmarkName } from '../common/benchmark-name';
import { InputError } from '../common/input-error';
import { readBenchmarksFile } from '../workspace/benchmarks-file';
import { isSameSide } from '../workspace/discovery';
import { namesIn } from '../workspace/disk';
import { isInside } from '../workspace/paths';
import { stampOf } from '../workspace/stamp';
import type { Benchmark, Project } from './model';
import type { ProjectHost } from './project';

export interface ChosenResults {
  readonly head: string;
  readonly bases?: readonly string[];
  /** A baseline that head's own folder has saved under a name. */
  readonly savedBaseline?: string;
  readonly benchmark?: string;
}

/**
 * Shows chosen results in place of their benchmark's latest. `needsEntry` says that they lie inside the root but would
 * not be found again without an entry in `benchmarks.toml`.
 */
export async function openByHand(
  host: ProjectHost,
  { head, bases: paths = [], savedBaseline, benchmark: name }: ChosenResults,
): Promise<{ benchmark: Benchmark; needsEntry: boolean }> {
  const chosen =
    savedBaseline === undefined ? paths.map((path) => ({ path })) : [{ path: head, criterionBaseline: savedBaseline }];
  if (chosen.some((base) => isSameSide(base, { path: head }))) {
    throw new InputError('The baseline is the new results themselves, so nothing could differ.');
  }
  const found = host.results.listing?.sets.find((set) => set.head.path === head);
  const bases = chosen.length > 0 ? chosen : found?.bases;
  const benchmark = await host.open({ head, bases, benchmark: name ?? found?.benchmark });
  return { benchmark, needsEntry: !found && benchmark.paths.every(({ path }) => isInside(host.root, path)) };
}

/** Criterion keeps the latest run as `new`. */
export async function savedBaselinesAt(path: string): Promise<string[]> {
  const names = (await stampOf(path))?.criterionBaselines ?? [];
  return [...names].filter((name) => name !== 'new').sort();
}

/** Names from results, `benchmarks.toml`, and policy and gate files. Those that have a `command` can be run. */
export async function benchmarkNames({ root, benchmarks }: Project): Promise<{ names: string[]; runnable: string[] }> {
  const { benchmarks: declared } = await readBenchmarksFile(root);
  const withOwnPolicy = namesIn(join(root, 'hotpath')).flatMap(
    (file) => /^(.+)-(?:policy|gate)\.toml$/.exec(file)?.[1] ?? [],
  );
  const names = [...[...benchmarks, ...declared].map(({ name }) => name), ...withOwnPolicy];
  return {
    names: [...new Set(names)].filter(isBenchmarkName),
    runnable: declared.filter(({ command }) => command).map(({ name }) => name),
  };
}
