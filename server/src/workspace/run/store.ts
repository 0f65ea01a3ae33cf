import { lstatSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { InputError, messageOf } from '../../common/input-error';
import type { Run } from '../../results/model';
import { storedRun } from '../../results/stored/run';
import { isPresent, namesIn, readText, statsOf } from '../disk';
import { PROFILES_FOLDER } from '../profiles/store';
import { RUN_RECORD } from '../run-record';
import { isAlive } from './program';

/** What a run writes in `.hotpath/<benchmark>/`. Anything else there is the user's. */
const SIDE_FOLDERS = ['base', 'base-after', 'head'];

/** On Windows, a virus scanner or an indexer holds new files for a moment. */
const LOCKED = ['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY'];
const PAUSES_MS = [50, 100, 200, 400, 800, 1600];

/** Finished results that could not be moved into place. They are still where they were written. */
export class UnsavedError extends InputError {}

type Move = readonly [from: string, to: string];

/**
 * Makes a folder of sides, with its record, the results in `target`. Nothing of the user's is deleted: a side's folder
 * with files that no run wrote is moved aside, and the place is returned.
 */
export async function saveRun(folder: string, target: string): Promise<string | undefined> {
  // The record is moved in after a run's files are written, so any file that is newer came from elsewhere.
  const recorded = statsOf(join(target, RUN_RECORD))?.ctimeMs ?? 0;
  const kept = join(target, 'kept', new Date().toISOString().replaceAll(':', '-'));
  const users = SIDE_FOLDERS.filter((name) => changedAt(join(target, name)) > recorded);
  const old = [RUN_RECORD, PROFILES_FOLDER, ...SIDE_FOLDERS].filter((name) => isPresent(join(target, name)));
  // Head leaves first and arrives last, so that a reader never finds it without its baselines and its record.
  const fresh = namesIn(folder).filter((name) => SIDE_FOLDERS.includes(name));
  await moveAll(folder, [
    ...old
      .reverse()
      .map((name): Move => [join(target, name), join(users.includes(name) ? kept : `${folder}.old`, name)]),
    ...[RUN_RECORD, ...fresh].map((name): Move => [join(folder, name), join(target, name)]),
  ]);
  return users.length > 0 ? kept : undefined;
}

/** Stores a run that no one file of a tool holds, so that its folder reads as that run. */
export function writeRun(path: string, run: Run): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(storedRun(run, {}))}\n`);
}

/** Puts a folder in the place of one that only we write to. */
export function replaceFolder(folder: string, target: string): Promise<void> {
  const aside: Move[] = isPresent(target) ? [[target, `${folder}.old`]] : [];
  return moveAll(folder, [...aside, [folder, target]]);
}

export function removeFolder(folder: string): Promise<void> {
  return whenUnlocked(() => rmSync(folder, { recursive: true, force: true }));
}

/** One measurement runs at a time: two would disturb each other's times and share the build caches. */
export function takeLock(path: string): void {
  const holder = lockHolder(path);
  if (holder !== undefined) {
    throw new InputError(
      `.hotpath/.lock: process ${holder} is measuring here; wait for it, or delete the file if it is not.`,
    );
  }
  rmSync(path, { force: true });
  writeFileSync(path, String(process.pid), { flag: 'wx' });
}

/** The other process that holds a lock, if it is still running. */
export function lockHolder(path: string): number | undefined {
  const owner = Number(readText(path));
  return owner > 0 && owner !== process.pid && isAlive(owner) ? owner : undefined;
}

/** When a file at or under the path was last written or moved there. 0 when there is none. */
function changedAt(path: string): number {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.ctimeMs ?? 0;
  return readdirSync(path).reduce((latest, name) => Math.max(latest, changedAt(join(path, name))), 0);
}

/** Makes every move, or none. */
async function moveAll(results: string, moves: readonly Move[]): Promise<void> {
  const made: Move[] = [];
  try {
    for (const [from, to] of moves) {
      mkdirSync(dirname(to), { recursive: true });
      await whenUnlocked(() => renameSync(from, to));
      made.unshift([from, to]);
    }
  } catch (error) {
    for (const [from, to] of made) await whenUnlocked(() => renameSync(to, from)).catch(() => {});
    throw new UnsavedError(
      `The new results could not be moved into place (${messageOf(error)}); they stay in ${results} until the next run.`,
    );
  }
}

async function whenUnlocked(change: () => void, [pause, ...later] = PAUSES_MS): Promise<void> {
  try {
    change();
  } catch (error) {
    if (pause === undefined || !LOCKED.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    await wait(pause);
    await whenUnlocked(change, later);
  }
}
