import { join } from 'node:path';
import { InputError } from '../common/input-error';
import { parseJson } from '../results/input/parse-json';
import { factsOf } from '../results/stored/baseline';
import { readStoredRun } from '../results/stored/run';
import { BASELINE_FILE, type Baseline, readBaseline } from './baseline';
import { baselineFolder } from './candidates';
import { fileAtCommit, git } from './git';
import { labelOf } from './paths';
import { findGitRoot } from './root';

export interface BaselineVersion extends Baseline {
  /** Absent for the working tree's, when that is not committed. */
  readonly savedIn?: string;
}

/** Every version of a benchmark's baseline, oldest first. */
export async function baselineHistory(
  root: string,
  benchmark: string,
): Promise<{ versions: BaselineVersion[]; notes: string[] }> {
  const path = join(baselineFolder(root, benchmark), BASELINE_FILE);
  const label = labelOf(root, path);
  const shallow = await git(root, ['rev-parse', '--is-shallow-repository']);
  if (shallow.status !== 0)
    throw new InputError(`${label}: its history comes from git, and ${root} is in no repository.`);
  const notes = shallow.stdout.trim() === 'true' ? ['The clone is shallow, so earlier baselines may be missing.'] : [];

  const top = findGitRoot(root) ?? root;
  const versions: BaselineVersion[] = [];
  for (const { savedIn, file } of await commitsOf(top, 'HEAD', labelOf(top, path))) {
    const text = await fileAtCommit(root, savedIn, file);
    // The commit deleted it.
    if (text === undefined) continue;
    try {
      const json = await parseJson(text.trimStart());
      versions.push({ savedIn, run: await readStoredRun(json), facts: factsOf(json) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`The version in ${savedIn.slice(0, 7)} is left out: ${error.message}.`);
    }
  }
  const current = await readBaseline(root, benchmark);
  const contentOf = (version?: Baseline) => JSON.stringify([version?.facts.date, version?.run.tables]);
  if (contentOf(current) !== contentOf(versions.at(-1))) versions.push(current);
  return { versions, notes };
}

/**
 * The commits that changed a file, oldest first, each with the path that the file had there. `git log --follow` would
 * also list versions that a merge discarded.
 */
async function commitsOf(top: string, tip: string, file: string): Promise<{ savedIn: string; file: string }[]> {
  const { stdout } = await git(top, ['--literal-pathspecs', 'rev-list', '--topo-order', '--reverse', tip, '--', file]);
  const commits = stdout.split('\n').flatMap((savedIn) => (savedIn ? [{ savedIn, file }] : []));
  const [first, ...later] = commits;
  const earlier = first && (await movedFrom(top, first.savedIn, file));
  return earlier ? [...(await commitsOf(top, `${first.savedIn}^`, earlier)), ...later] : commits;
}

/** Baselines look much alike, so only an unchanged file counts as moved. */
async function movedFrom(top: string, commit: string, file: string): Promise<string | undefined> {
  const { stdout } = await git(top, ['diff-tree', '-r', '-z', '-M100%', '--diff-filter=R', '--name-status', commit]);
  return [...stdout.matchAll(/R100\0([^\0]+)\0([^\0]+)/g)].find((move) => move[2] === file)?.[1];
}
