// Which files a program read, by their access times. This needs no tracer, follows any child, and costs the program nothing.
import { type BigIntStats, chmodSync, lstatSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { orNothing } from '../disk';

/** File times come from a clock that ticks at least this often. */
const TICK_MS = 10;

/** What has happened to the files since the watch began. */
export interface Reads {
  /** Those that were read, or written and then read. */
  used(): string[];
  written(): string[];
}

export async function watchReads(files: readonly string[]): Promise<Reads> {
  const statsOf = (file: string) => orNothing(() => lstatSync(file, { bigint: true }));
  const watched = files.flatMap((file) => {
    const before = statsOf(file);
    if (!before?.isFile()) return [];
    // Linux records only the first read after a change. Setting the mode that a file already has counts as one.
    if (before.atimeNs > before.ctimeNs) orNothing(() => chmodSync(file, Number(before.mode)));
    return { file, before };
  });
  await wait(TICK_MS);
  const where = (happened: (before: BigIntStats, after: BigIntStats) => boolean) =>
    watched.flatMap(({ file, before }) => {
      const after = statsOf(file);
      return after && happened(before, after) ? file : [];
    });
  const isWritten = (before: BigIntStats, after: BigIntStats) => after.mtimeNs !== before.mtimeNs;
  return {
    used: () =>
      where((before, after) =>
        isWritten(before, after) ? after.atimeNs > after.mtimeNs : after.atimeNs !== before.atimeNs,
      ),
    written: () => where(isWritten),
  };
}

/** False on Windows, on macOS and on a disk that is mounted with `noatime`. */
export async function recordsReads(folder: string): Promise<boolean> {
  const probe = join(folder, '.reads');
  writeFileSync(probe, 'probe');
  await wait(TICK_MS);
  readFileSync(probe);
  const reads = await watchReads([probe]);
  readFileSync(probe);
  const isRecorded = reads.used().length > 0;
  orNothing(() => rmSync(probe));
  return isRecorded;
}
