import { join } from 'node:path';
import { InputError } from '../input-error';
import { parseJson } from '../results/input/parse-json';
import { factsOf } from '../results/stored/baseline';
import { readStoredRun } from '../results/stored/run';
import { BASELINE_FILE, type Baseline, readBaseline } from './baseline';
import { baselineFolder } from './candidates';
import { fileAtCommit, git } from './git';
import { labelOf } from './label';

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

  const log = await git(root, ['rev-list', '--topo-order', '--reverse', 'HEAD', '--', label]);
  const versions: BaselineVersion[] = [];
  for (const savedIn of log.stdout.split('\n').filter(Boolean)) {
    const text = await fileAtCommit(root, savedIn, path);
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
