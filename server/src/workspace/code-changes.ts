// Whether the code on disk is still the code that was measured. Contents decide, so a commit, an amend or a stash that
// is taken back changes nothing.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Notice, warning } from '../common/notice';
import { someOf } from '../common/wording';
import { digestOf } from './digest';
import { orNothing, statsOf } from './disk';
import { type GitRunner, git, pathsIn } from './git';
import { SKIPPED_FOLDERS } from './paths';

/** The hash of each file in which the measured code differed from a commit, by its path from the repository's top. */
type CodeChanges = Readonly<Record<string, string>>;

export interface CodeState {
  readonly commit: string;
  readonly changes: CodeChanges;
  /** In milliseconds since 1970. */
  readonly measuredAt?: number;
}

/** No benchmark measures these. */
export const NOT_CODE = /\.(?:md|rst|adoc)$|(?:^|\/)(?:\.?hotpath|\.github|docs?)\/|(?:^|\/)(?:\.git\w+|LICENSE[^/]*)$/;
export const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|py[cxw]?|rs|go|c|cc|cpp|cxx|h|hpp|cs|fs|java|kt|scala|rb|php|swift|zig|lua|sh)$/;
const BUILT = /(?:^|\/)(?:dist|build|out)\/|\.pyc$/;

/** Call what it gives when the measuring is done. That says what the code is then, and whether it was edited meanwhile. */
export async function watchCode(top: string, commit: string) {
  const ask: GitRunner = (args) => git(top, args);
  const hashChanges = async () => {
    const [committed, { tracked, untracked }] = await Promise.all([committedSince(ask, commit), uncommitted(ask)]);
    const files = [...committed, ...tracked, ...untracked].filter((file) => !NOT_CODE.test(file));
    return { untracked, changes: Object.fromEntries(files.map((file) => [file, hashOf(top, file)])) };
  };
  const before = (await hashChanges()).changes;
  return async (): Promise<{ changes: CodeChanges; notices: Notice[] }> => {
    const { changes, untracked } = await hashChanges();
    // A build may update a lock file, or leave new files behind.
    const edited = Object.keys({ ...before, ...changes }).filter(
      (file) => before[file] !== changes[file] && SOURCE_FILE.test(file) && (before[file] || !untracked.includes(file)),
    );
    const message = `The code changed while it was being measured, in ${someOf(edited)}. Measure again.`;
    return { changes, notices: edited.length > 0 ? [warning('stale-results', message)] : [] };
  };
}

/** The code files that are no longer as they were when they were measured. `ask` runs git in `top`. */
export async function changedCode(
  top: string,
  { commit, changes, measuredAt = 0 }: CodeState,
  ask: GitRunner = (args) => git(top, args),
): Promise<string[]> {
  const [committed, { tracked, untracked }] = await Promise.all([committedSince(ask, commit), uncommitted(ask)]);
  const files = new Set([...Object.keys(changes), ...committed, ...tracked, ...untracked]);
  // A data file that git did not track has no hash, and may have been committed since.
  const hasChanged = (file: string) =>
    file in changes
      ? changes[file] !== hashOf(top, file)
      : (statsOf(join(top, file))?.ctimeMs ?? Infinity) > measuredAt;
  return [...files].filter((file) => !NOT_CODE.test(file) && hasChanged(file));
}

export async function committedSince(ask: GitRunner, commit: string): Promise<string[]> {
  return pathsIn(await ask(['diff-tree', '-r', '--name-only', '-z', commit, 'HEAD']));
}

/** Of the files that git does not track, only source counts: reports and logs lie in the working tree too. */
export async function uncommitted(ask: GitRunner): Promise<{ tracked: string[]; untracked: string[] }> {
  const lines = pathsIn(await ask(['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']));
  const filesOf = (isUntracked: boolean) =>
    lines.flatMap((line) => (line.startsWith('??') === isUntracked ? line.slice('XY '.length) : []));
  const isSource = (file: string) =>
    SOURCE_FILE.test(file) && !BUILT.test(file) && !file.split('/').some((name) => SKIPPED_FOLDERS.test(name));
  return { tracked: filesOf(false), untracked: filesOf(true).filter(isSource) };
}

/** Empty for a file that was deleted. */
function hashOf(top: string, file: string): string {
  const content = orNothing(() => readFileSync(join(top, file)));
  return content ? digestOf(content) : '';
}
