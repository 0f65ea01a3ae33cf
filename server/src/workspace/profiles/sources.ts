import { copyFileSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../common/input-error';
import { type FileChange, fits, linesOf, parseChanges } from '../../profile/diff';
import { isSourceFile, type Sources } from '../../profile/project';
import { orNothing, readText } from '../disk';
import { causeOf, git } from '../git';
import { isInside, labelOf, SKIPPED_FOLDERS } from '../paths';
import { unignoredFiles } from '../run/commits';

/** The files under `top`, which is the git root if there is one. */
export async function sourcesOf(top: string, changes: readonly FileChange[], useGit = true): Promise<Sources> {
  const known = useGit ? await unignoredFiles(top) : [];
  const gone = new Set(changes.map(({ base }) => base));
  return {
    files: (known.length > 0 ? known : filesUnder(top, '')).filter((path) => !gone.has(path)),
    read: (path) => (isInside(top, join(top, path)) ? readText(join(top, path)) : undefined),
    changes,
    roots: [top],
  };
}

function filesUnder(top: string, folder: string): string[] {
  return (orNothing(() => readdirSync(join(top, folder), { withFileTypes: true })) ?? []).flatMap((entry) => {
    if (!entry.isDirectory()) return folder + entry.name;
    return SKIPPED_FOLDERS.test(entry.name) ? [] : filesUnder(top, `${folder}${entry.name}/`);
  });
}

/** How the working tree differs from a commit. A copy of the index lets git see new files, and renames not yet staged. */
export async function changesFrom(repository: string, commit: string): Promise<FileChange[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'hotpath-lens-index-'));
  const env = { GIT_INDEX_FILE: join(scratch, 'index') };
  const run = async (...args: string[]) => {
    const result = await git(repository, ['--literal-pathspecs', '-c', 'core.quotePath=false', ...args], env);
    if (result.status !== 0)
      throw new InputError(`The diff from ${commit.slice(0, 7)} could not be made: ${causeOf(result)}.`);
    return result.stdout;
  };
  try {
    const index = (await git(repository, ['rev-parse', '--git-path', 'index'])).stdout.trim();
    orNothing(() => copyFileSync(resolve(repository, index), env.GIT_INDEX_FILE));
    const added = (await run('ls-files', '-z', '--others', '--exclude-standard')).split('\0').filter(isSourceFile);
    writeFileSync(join(scratch, 'added'), added.join('\0'));
    if (added.length > 0)
      await run('add', '--intent-to-add', `--pathspec-from-file=${join(scratch, 'added')}`, '--pathspec-file-nul');
    return parseChanges(
      await run('diff-index', '--patch', '--unified=0', '--find-renames', '--histogram', '--ignore-cr-at-eol', commit),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** A patch that leads from the baseline to the working tree. Its paths start from the project's root or from `top`. */
export function changesIn(patch: string, root: string, top: string): FileChange[] {
  const text = readText(patch);
  if (text === undefined) throw new InputError(`${patch}: there is no such file.`);
  const changes = parseChanges(text).filter(({ base, head }) => base ?? head);
  if (changes.length === 0 && text.trim())
    throw new InputError(`${patch}: it is not a unified diff; write one with \`git diff\`.`);
  const from = changes.every(({ head }) => !head || existsSync(join(root, head))) ? root : top;
  const moved = (path: string | undefined) => path && labelOf(top, join(from, path));
  const stale = changes.find(({ head, hunks }) => head && !fits(linesOf(readText(join(from, head)) ?? ''), hunks));
  if (stale)
    throw new InputError(`${patch}: it does not lead to \`${stale.head}\` as that is now; write the diff again.`);
  return changes.map(({ base, head, hunks }) => ({ base: moved(base), head: moved(head), hunks }));
}
