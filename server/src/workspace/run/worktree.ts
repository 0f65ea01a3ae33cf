import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../common/input-error';
import { isAlive } from './program';
import { type Commits, quietGit } from './repository';

/** The folder's name holds its owner's process id, so that a later run can tell when it was abandoned. */
const SCRATCH = /^hotpath-lens-baseline-(\d+)-\w{6}$/;

/**
 * Lends a checkout of the baseline. It lies outside the repository, because cargo, Node and pytest all look upward for
 * settings and modules, and would find the candidate's.
 */
export async function withWorktree<T>({ repository, base }: Commits, work: (tree: string) => Promise<T>): Promise<T> {
  await removeAbandoned(repository);
  const scratch = await realpath(await mkdtemp(join(tmpdir(), `hotpath-lens-baseline-${process.pid}-`)));
  const tree = join(scratch, basename(repository) || 'tree');
  try {
    const { failed, cause } = await quietGit(repository, ['worktree', 'add', '--quiet', '--detach', tree, base]);
    if (failed) throw new InputError(`The baseline ${base.slice(0, 7)} could not be checked out: ${cause}.`);
    return await work(tree);
  } finally {
    await remove(repository, tree);
  }
}

/** A run that was killed outright could not clean up. `git worktree prune` would also drop worktrees of the user's. */
async function removeAbandoned(repository: string): Promise<void> {
  const { stdout } = await quietGit(repository, ['worktree', 'list', '--porcelain']);
  for (const [, tree = ''] of [...stdout.matchAll(/^worktree (.+)$/gm)].slice(1)) {
    const owner = SCRATCH.exec(basename(dirname(tree)))?.[1];
    if (owner && !isAlive(Number(owner))) await remove(repository, tree);
  }
}

async function remove(repository: string, tree: string): Promise<void> {
  // Node goes first, because it never follows the link to the build cache, and git on Windows has followed junctions.
  await rm(dirname(tree), { recursive: true, force: true, maxRetries: 5 }).finally(() =>
    quietGit(repository, ['worktree', 'remove', '--force', '--force', tree]),
  );
}
