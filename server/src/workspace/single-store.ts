// Benchmarks that were measured alone. They lie in a hidden folder, where no search for results or history looks.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type * as z from 'zod/mini';
import type { Run } from '../results/model';
import { restored, storable } from '../results/stored/run';
import type { storedSingle } from '../results/stored/single';
import { FORMAT_VERSION } from '../results/stored/version';
import { fileStamp, namesIn, orNothing, readText, statsOf, writeWhole } from './disk';
import { git } from './git';
import { labelOf, SKIPPED_FOLDERS } from './paths';
import { changesSince } from './run/commits';

export interface SingleRun extends Omit<z.infer<typeof storedSingle>, 'type' | 'version' | 'base' | 'head'> {
  readonly base: Run;
  readonly head: Run;
}

export function saveSingle(root: string, source: string, { base, head, ...single }: SingleRun): void {
  const sides = { base: storable(base), head: storable(head) };
  const document = { type: 'hotpath_lens_single', version: FORMAT_VERSION, ...single, ...sides };
  writeWhole(join(folderFor(root, source), `${hashOf(single.name)}.json`), `${JSON.stringify(document)}\n`);
}

/** The latest of each benchmark in a source file. One that is damaged is as good as not measured. */
export async function readSingles(root: string, source: string): Promise<SingleRun[]> {
  const folder = folderFor(root, source);
  const names = namesIn(folder).filter((name) => !name.startsWith('.'));
  if (names.length === 0) return [];
  const { storedSingle } = await import('../results/stored/single');
  return names.flatMap((name) => {
    const single = orNothing(() => storedSingle.parse(JSON.parse(readText(join(folder, name)) ?? '')));
    return single ? { ...single, base: restored(single.base), head: restored(single.head) } : [];
  });
}

/** Changes whenever a benchmark of the source file is measured. */
export function singlesStamp(root: string, source: string): string {
  return fileStamp(statsOf(folderFor(root, source)));
}

/** The hash of each file that differs from a commit. Committing those changes alters nothing in it. */
export async function hashChanges(
  repository: string,
  commit: string,
  counts: (file: string) => boolean,
): Promise<Record<string, string>> {
  const tracked = await trackedFiles(repository);
  const isBuilt = (file: string) =>
    !tracked.has(file) &&
    file
      .split('/')
      .slice(0, -1)
      .some((folder) => SKIPPED_FOLDERS.test(folder));
  const changed = (await changesSince(repository, commit)).changed.filter((file) => counts(file) && !isBuilt(file));
  const present = changed.filter((file) => !file.includes('\n') && statsOf(join(repository, file))?.isFile());
  const { stdout } = await git(repository, ['hash-object', '--no-filters', '--stdin-paths'], {}, present.join('\n'));
  const hashes = new Map(stdout.split('\n').map((hash, at) => [present[at], hash]));
  return Object.fromEntries(changed.map((file) => [file, hashes.get(file) ?? '']));
}

export async function trackedFiles(repository: string): Promise<Set<string>> {
  return new Set((await git(repository, ['ls-files', '-z'])).stdout.split('\0'));
}

function folderFor(root: string, source: string): string {
  return join(root, '.hotpath', '.single', hashOf(labelOf(root, source)));
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
