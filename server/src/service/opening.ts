// What an editor's commands offer to choose from, and the taking in of results that the user chose or fetched.
import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { BENCHMARK_NAME_RULE, isBenchmarkName } from '../common/benchmark-name';
import { InputError, messageOf } from '../common/input-error';
import { benchmarksWithBaseline } from '../workspace/baseline';
import { BENCHMARKS_FILE, readBenchmarksFile } from '../workspace/benchmarks-file';
import { isSameSide } from '../workspace/discovery';
import { isPresent, localFolder, namesIn } from '../workspace/disk';
import { isInside, labelOf } from '../workspace/paths';
import { dialectOfFile, ownerOfPolicy } from '../workspace/policy-file';
import { stampOf } from '../workspace/stamp';
import type { Benchmark } from './model';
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
  const chosen = savedBaseline === undefined ? paths.map((path) => ({ path })) : [{ path: head, savedBaseline }];
  if (chosen.some((base) => isSameSide(base, { path: head }))) {
    throw new InputError('The baseline is the new results themselves, so nothing could differ.');
  }
  const found = host.results.listing?.sets.find((set) => set.head.path === head);
  const bases = chosen.length > 0 ? chosen : found?.bases;
  const benchmark = await host.open({ head, bases, benchmark: name ?? found?.benchmark });
  return { benchmark, needsEntry: !found && benchmark.paths.every(({ path }) => isInside(host.root, path)) };
}

/** The earlier runs that a tool keeps in this folder. */
export async function savedBaselinesAt(path: string): Promise<string[]> {
  const stamp = await stampOf(path);
  return [...(stamp?.savedBaselines ?? [])].filter((name) => name !== stamp?.tree?.latest).sort();
}

/** All that a command may have to ask about. The fields are those of the protocol's `ProjectSummary`. */
export async function choicesIn(host: ProjectHost) {
  const { root, benchmarks, calibrations } = host.snapshot();
  const { benchmarks: declared, failure, line } = await readBenchmarksFile(root);
  const withOwnPolicy = namesIn(join(root, 'hotpath')).flatMap((file) => ownerOfPolicy(file) ?? []);
  const names = [...[...benchmarks, ...declared].map(({ name }) => name), ...withOwnPolicy];
  const shown = new Set(benchmarks.map(({ paths }) => paths.at(-1)?.path));
  return {
    names: [...new Set(names)].filter(isBenchmarkName),
    runnable: declared.filter(({ command }) => command).map(({ name }) => name),
    withBaseline: benchmarksWithBaseline(root).filter(isBenchmarkName),
    namesInUse: namesInUse(host),
    otherHeads: (host.results.listing?.sets ?? [])
      .filter(({ head, expected }) => expected && !shown.has(head.path))
      .map(({ head, benchmark }) => ({ head: labelOf(root, head.path), benchmark })),
    calibrations: calibrations.map(({ benchmark, policy }) => {
      const path = resolve(root, policy);
      return { benchmark, path, dialect: dialectOfFile(path), exists: isPresent(path) };
    }),
    error: failure === undefined ? undefined : { path: join(root, BENCHMARKS_FILE), message: failure, line },
  };
}

export function requireFreeName(host: ProjectHost, name: string): void {
  if (namesInUse(host).includes(name)) throw new InputError(`Another benchmark is called \`${name}\` already.`);
}

/** A table of the same name would be overwritten, and results of the same name would be hidden. */
function namesInUse({ results }: ProjectHost): string[] {
  const found = results.latest().filter(({ opened, older }) => !opened || older.length > 0);
  const { declared = [], sets = [] } = results.listing ?? {};
  return [...new Set([...declared, ...sets, ...found].flatMap(({ benchmark }) => benchmark ?? []))];
}

/** Puts a fetched comparison where the editor and the command line find it. Only a usable one replaces the last. */
export async function saveFetched(root: string, benchmark: string, text: string): Promise<void> {
  if (!isBenchmarkName(benchmark)) throw new InputError(`That cannot name a benchmark: ${BENCHMARK_NAME_RULE}.`);
  const folder = localFolder(root);
  // The dot keeps it from being taken for results.
  const draft = join(folder, `.${randomUUID()}.json`);
  try {
    await writeFile(draft, `${text}\n`);
    const { readResultPath } = await import('../workspace/read-path');
    const fetched = await readResultPath(draft, { label: 'The fetched comparison' });
    if (fetched.kind !== 'comparison' || fetched.recorded?.status === 'unreadable') {
      throw new InputError('The fetched comparison holds no results that hotpath Cloud could read.');
    }
    await rename(draft, join(folder, `comparison-${benchmark}.json`));
  } catch (error) {
    throw new InputError(`Your earlier results were kept. ${messageOf(error)}`);
  } finally {
    await rm(draft, { force: true });
  }
}
