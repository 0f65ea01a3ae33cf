import { realpathSync } from 'node:fs';
import { execa } from 'execa';
import { InputError } from '../../common/input-error';
import { environmentWith } from './environment';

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

/** Runs git so that it neither refreshes the user's index nor starts a hook or a file monitor. */
export async function quietGit(cwd: string, args: readonly string[]) {
  const settings = [
    '--no-optional-locks',
    '--literal-pathspecs',
    '-c',
    'core.hooksPath=/dev/null',
    '-c',
    'core.fsmonitor=',
  ];
  const { failed, stdout, stderr, code } = await execa('git', [...settings, ...args], {
    cwd,
    env: environmentWith(),
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
  });
  if (code === 'ENOENT') throw new InputError('git was not found on PATH, and the baseline cannot be had without it.');
  const cause = /^(?:fatal|error): (.*?)\.?$/m.exec(stderr)?.[1] ?? stderr.trim();
  return { failed, stdout, cause };
}

/** The baseline is the merge base with `against`, so that what others merged meanwhile is not charged to this change. */
export async function findCommits(root: string, against: string, exact: boolean): Promise<Commits> {
  const top = await quietGit(root, ['rev-parse', '--show-toplevel']);
  if (top.failed) throw new InputError(`${root}: the baseline comes from git, which says: ${top.cause}.`);
  const head = await commitOf(root, 'HEAD');
  if (!head) throw new InputError(`${root}: the repository has no commit yet, so there is no baseline.`);
  const other = await commitOf(root, against);
  if (!other)
    throw new InputError(`\`${against}\` names no commit in this repository; fetch it, or check its spelling.`);
  const base = exact ? other : (await quietGit(root, ['merge-base', head, other])).stdout;
  if (!base) {
    throw new InputError(
      `\`${against}\` and HEAD have no commit in common; fetch the whole history if this clone is shallow, or pass --exact.`,
    );
  }
  const repository = realpathSync(top.stdout);
  // `git diff` would write a refreshed index.
  const committed = await pathsFrom(repository, ['diff-tree', '-r', '--name-only', '-z', base, head]);
  const edited = await pathsFrom(
    repository,
    ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all'],
    'XY '.length,
  );
  return { repository, base, head, uncommitted: edited.length > 0, changed: [...committed, ...edited] };
}

/** The paths that git lists, each after `skipped` characters. Our own results do not count. */
async function pathsFrom(repository: string, args: readonly string[], skipped = 0): Promise<string[]> {
  const paths = (await quietGit(repository, args)).stdout.split('\0').map((line) => line.slice(skipped));
  return paths.filter((path) => path && !path.split('/').includes('.hotpath'));
}

async function commitOf(root: string, name: string): Promise<string | undefined> {
  const { failed, stdout } = await quietGit(root, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${name}^{commit}`,
  ]);
  return failed || !/^[0-9a-f]+$/.test(stdout) ? undefined : stdout;
}
