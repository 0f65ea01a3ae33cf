import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../common/input-error';
import { isPresent, localFolder, orNothing } from '../disk';
import { causeOf, git } from '../git';
import { isInside } from '../paths';
import { ignoredPaths } from './commits';
import { isAlive } from './program';
import { removeFolder } from './store';

/** The folder's name holds its owner's process id, so that a later run can tell when it was abandoned. */
const SCRATCH = /^hotpath-lens-baseline-(\d+)-\w{6}$/;

const LOCK_FILE = /^(?:.+\.lock|package-lock\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum)$/;

/**
 * Checks a commit out, and gives the checkout's top folder. It lies outside the repository, because cargo, Node and
 * pytest all look upward for settings and modules, and would find the working tree's.
 */
export async function addCheckout(repository: string, commit: string): Promise<string> {
  await removeAbandoned(repository);
  const scratch = await realpath(await mkdtemp(join(tmpdir(), `hotpath-lens-baseline-${process.pid}-`)));
  const tree = join(scratch, basename(repository) || 'tree');
  const added = await git(repository, ['worktree', 'add', '--quiet', '--detach', tree, commit]);
  if (added.status === 0) return tree;
  await removeCheckout(repository, tree);
  throw new InputError(`Commit ${commit.slice(0, 7)} could not be checked out: ${causeOf(added)}.`);
}

export async function removeCheckout(repository: string, tree: string): Promise<void> {
  // Node goes first, because it never follows the link to the build cache, and git on Windows has followed junctions.
  await removeFolder(dirname(tree));
  await git(repository, ['worktree', 'remove', '--force', '--force', tree]);
}

/** A run that was killed outright could not clean up. `git worktree prune` would also drop worktrees of the user's. */
async function removeAbandoned(repository: string): Promise<void> {
  const { stdout } = await git(repository, ['worktree', 'list', '--porcelain']);
  for (const [, tree = ''] of [...stdout.matchAll(/^worktree (.+)$/gm)].slice(1)) {
    const owner = SCRATCH.exec(basename(dirname(tree)))?.[1];
    // One that is still locked must not stop this run.
    if (owner && !isAlive(Number(owner))) await removeCheckout(repository, tree).catch(() => {});
  }
}

/** Without the lock files that git ignores, a checkout would resolve newer dependencies than the working tree has. */
export async function copyLockFiles(repository: string, tree: string): Promise<void> {
  for (const file of await ignoredPaths(repository)) {
    const [original, copy] = [join(repository, file), join(tree, file)];
    const isLockFile = !file.endsWith('/') && LOCK_FILE.test(basename(file)) && existsSync(original);
    if (isLockFile && existsSync(dirname(copy)) && !isPresent(copy)) copyFileSync(original, copy);
  }
}

/**
 * Gives a checkout a cargo cache of its own, whatever the user's settings say, and returns the variables that choose
 * it. A checkout's files are all newer than the cache, so cargo keeps the dependencies and builds the project again.
 * Checkouts that exist at the same time have different slots.
 */
export function useBuildCache(root: string, slot: number, tree: string, rootInTree: string): NodeJS.ProcessEnv {
  const cache = join(localFolder(root), '.cache', slot === 0 ? 'target' : `target-${slot + 1}`);
  mkdirSync(cache, { recursive: true });
  writeFileSync(join(cache, '..', '.gitignore'), '*\n');
  removePrograms(cache, 2);
  // A command may name `target/release/app` itself. Any other must still run on a disk that takes no links.
  for (let folder = rootInTree; isInside(tree, folder); folder = dirname(folder)) {
    const link = join(folder, 'target');
    if (existsSync(join(folder, 'Cargo.toml')) && !isPresent(link))
      orNothing(() => symlinkSync(cache, link, 'junction'));
  }
  return { CARGO_TARGET_DIR: cache, CARGO_BUILD_BUILD_DIR: cache };
}

/** A command that builds nothing must fail, and not run an earlier checkout's program. */
function removePrograms(folder: string, depth: number): void {
  const isProfile = existsSync(join(folder, '.fingerprint'));
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (isProfile && (!entry.isDirectory() || entry.name === 'examples')) rmSync(path, { recursive: true });
    else if (!isProfile && entry.isDirectory() && depth > 0) removePrograms(path, depth - 1);
  }
}
