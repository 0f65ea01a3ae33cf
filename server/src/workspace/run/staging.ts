import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../common/input-error';
import { localFolder } from '../disk';
import { isAlive } from './program';

/**
 * Has `fill` write a folder, which then replaces `.hotpath/<destination>` as a whole. If it fails, what was there stays.
 * One measurement runs at a time: two would disturb each other's times and share the baseline's build cache.
 */
export async function replaceResults<T>(
  root: string,
  destination: string,
  fill: (folder: string) => Promise<T>,
): Promise<T> {
  const local = localFolder(root);
  const lock = join(local, '.lock');
  takeLock(lock);
  const staging = join(local, '.measuring');
  // The children of a run that was killed may still write to its folder.
  const [fresh, previous, target] = [join(staging, randomUUID()), join(staging, 'previous'), join(local, destination)];
  try {
    rmSync(staging, { recursive: true, force: true });
    mkdirSync(fresh, { recursive: true });
    const result = await fill(fresh);
    // These steps are synchronous, so that no signal is handled between them.
    mkdirSync(dirname(target), { recursive: true });
    if (existsSync(target)) renameSync(target, previous);
    try {
      renameSync(fresh, target);
    } catch (error) {
      if (existsSync(previous)) renameSync(previous, target);
      throw error;
    }
    return result;
  } finally {
    rmSync(staging, { recursive: true, force: true, maxRetries: 5 });
    rmSync(lock, { force: true });
  }
}

function takeLock(path: string): void {
  if (existsSync(path)) {
    const owner = Number(readFileSync(path, 'utf8'));
    if (owner > 0 && owner !== process.pid && isAlive(owner)) {
      throw new InputError(
        `.hotpath/.lock: process ${owner} is measuring here; wait for it, or delete the file if it is not.`,
      );
    }
    rmSync(path, { force: true });
  }
  writeFileSync(path, String(process.pid), { flag: 'wx' });
}
