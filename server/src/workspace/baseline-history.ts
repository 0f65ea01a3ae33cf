import { join } from 'node:path';
import { InputError } from '../common/input-error';
import { parseJson } from '../results/input/parse-json';
import { factsOf } from '../results/stored/baseline';
import { readStoredRun } from '../results/stored/run';
import { BASELINE_FILE, type Baseline, readBaseline } from './baseline';
import { baselineFolder } from './candidates';
import { fileAtCommit, git } from './git';
import { labelOf } from './paths';

/** A commit, its status, for a move or copy the earlier path, and the path. */
const LOGGED = /([0-9a-f]{40,})[\0\n]+([RC]\d+\0[^\0]+|[A-Z]+)\0([^\0]+)/g;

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

  const versions: BaselineVersion[] = [];
  for (const { savedIn, file } of await commitsOf(root, label)) {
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

/** The commits that changed a file, oldest first, each with the path that the file had there. */
async function commitsOf(root: string, label: string): Promise<{ savedIn: string; file: string }[]> {
  // Baselines look much alike, so only an unchanged file counts as moved. Git also follows copies, which are no history.
  const options = ['--follow', '--find-renames=100%', '--topo-order', '--name-status', '-z', '--format=%H'];
  const { stdout } = await git(root, ['log', ...options, '-c', '--no-show-signature', '--no-relative', '--', label]);
  const commits = [];
  for (const [, savedIn = '', status = '', file = ''] of stdout.matchAll(LOGGED)) {
    if (!status.startsWith('R')) commits.push({ savedIn, file });
    if (status.startsWith('C')) break;
  }
  return commits.reverse();
}
