import { realpathSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { FlagError, InputError } from '../../common/input-error';
import { requireCommit } from '../commit-order';
import { orNothing } from '../disk';
import { causeOf, commitOf, git } from '../git';

/** The two ends of a comparison with the working tree. */
export interface Commits {
  /** The top folder of the repository. */
  readonly repository: string;
  readonly base: string;
  readonly head: string;
  /** The working tree differs from `head`. */
  readonly uncommitted: boolean;
  /** What differs between the baseline and the working tree, from the repository's top. */
  readonly changed: readonly string[];
}

/** The baseline is the merge base with `against`, so that what others merged meanwhile is not charged to this change. */
export async function findCommits(root: string, against: string, exact: boolean): Promise<Commits> {
  const repository = await findRepository(root);
  const head = await commitOf(root, 'HEAD');
  if (!head) throw new InputError(`${root}: the repository has no commit yet, so there is no baseline.`);
  const other = await requireCommit(root, against);
  const base = exact ? other : (await git(root, ['merge-base', head, other])).stdout.trim();
  if (!base) {
    throw new FlagError(
      `\`${against}\` and HEAD have no commit in common; fetch the whole history if this clone is shallow`,
      ', or pass --exact',
    );
  }
  return { repository, base, head, ...(await changesSince(repository, base)) };
}

export async function findRepository(root: string): Promise<string> {
  const top = await git(root, ['rev-parse', '--show-toplevel']);
  if (top.status !== 0) throw new InputError(`${root}: the baseline comes from git, which failed: ${causeOf(top)}.`);
  return realFolder(top.stdout.replace(/\r?\n$/, ''));
}

/** One spelling for a folder that is reached through a link, a junction, a `subst` drive, or `c:` for `C:`. */
export function realFolder(folder: string): string {
  return orNothing(() => realpathSync.native(folder)) ?? folder;
}

export async function changesSince(
  repository: string,
  commit: string,
): Promise<Pick<Commits, 'changed' | 'uncommitted'>> {
  // `git diff` would write a refreshed index.
  const committed = await pathsFrom(repository, ['diff-tree', '-r', '--name-only', '-z', commit, 'HEAD']);
  const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'];
  const edited = await pathsFrom(repository, status, 'XY '.length);
  return { changed: [...new Set([...committed, ...edited])], uncommitted: edited.length > 0 };
}

export async function existsAt(repository: string, commit: string, path: string): Promise<boolean> {
  const name = relative(repository, path).replaceAll(sep, '/');
  return (await git(repository, ['cat-file', '-e', `${commit}:${name}`])).status === 0;
}

/** The files under a path that are committed, or could be. */
export function unignoredFiles(repository: string, path = '.'): Promise<string[]> {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  return pathsFrom(repository, ['--literal-pathspecs', ...listing, '--', path]);
}

/** What git ignores. A folder that it ignores as a whole is one path, which ends with a slash. */
export function ignoredPaths(repository: string): Promise<string[]> {
  return pathsFrom(repository, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
}

/** The paths that git lists, each after `skipped` characters. Our own results do not count. */
async function pathsFrom(repository: string, args: readonly string[], skipped = 0): Promise<string[]> {
  const paths = (await git(repository, args)).stdout.split('\0').map((line) => line.slice(skipped));
  return paths.filter((path) => path && !path.split('/').includes('.hotpath'));
}
