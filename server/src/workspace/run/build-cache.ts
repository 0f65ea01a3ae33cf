import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isPresent, localFolder } from '../disk';
import { isInside } from '../paths';

/**
 * Gives the baseline a cargo cache of its own, whatever the user's settings say, and returns the variables that choose
 * it. A checkout's files are all newer than the cache, so cargo keeps the dependencies and builds the project again.
 */
export function useBuildCache(root: string, tree: string, baselineRoot: string): NodeJS.ProcessEnv {
  const cache = join(localFolder(root), '.cache', 'target');
  mkdirSync(cache, { recursive: true });
  writeFileSync(join(cache, '..', '.gitignore'), '*\n');
  removePrograms(cache, 2);
  // A command may name `target/release/app` itself.
  for (let folder = baselineRoot; isInside(tree, folder); folder = dirname(folder)) {
    const link = join(folder, 'target');
    if (existsSync(join(folder, 'Cargo.toml')) && !isPresent(link)) symlinkSync(cache, link, 'junction');
  }
  return { CARGO_TARGET_DIR: cache, CARGO_BUILD_BUILD_DIR: cache };
}

/** A command that builds nothing must fail, and not run an earlier baseline's program. */
function removePrograms(folder: string, depth: number): void {
  const isProfile = existsSync(join(folder, '.fingerprint'));
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (isProfile && (!entry.isDirectory() || entry.name === 'examples')) rmSync(path, { recursive: true });
    else if (!isProfile && entry.isDirectory() && depth > 0) removePrograms(path, depth - 1);
  }
}
