import { basename, dirname } from 'node:path';
import { InputError } from '../common/input-error';
import type { Run } from '../results/model';
import { candidateFor } from '../workspace/candidates';
import { candidateForHead, loadLatest } from '../workspace/latest';
import { type Loaded, type LoadOptions, loadExpected } from '../workspace/load';
import { labelOf } from '../workspace/paths';
import { sidesIn } from '../workspace/sides';

/** The run at a path, or the latest head. A comparison will not do, because it may list only some rows. */
export async function loadOneRun(
  root: string,
  path: string | undefined,
  benchmark: string | undefined,
): Promise<{ run: Run; benchmark: string; label: string }> {
  const options = { benchmark, keepGoing: true };
  const loaded = await (path === undefined
    ? latestRun(root, options)
    : loadExpected({ ...(await candidateForHead(root, path, benchmark)), bases: [] }, options));
  const label = path ?? labelOf(root, loaded.sides.at(-1)?.path ?? root);
  if (loaded.comparison.recorded)
    throw new InputError(`${label}: this is a comparison, so name the results of one run instead.`);
  return { run: loaded.comparison.head, benchmark: loaded.benchmark, label };
}

/** CI saves a comparison beside the run that it was made from. */
async function latestRun(root: string, options: LoadOptions): Promise<Loaded> {
  const latest = await loadLatest(root, options);
  const { benchmark, head } = latest.candidate;
  if (!latest.comparison.recorded || benchmark === undefined) return latest;
  const beside = sidesIn(dirname(head.path), benchmark).find((sides) =>
    /^head(\.json)?$/.test(basename(sides.head.path)),
  );
  return beside ? loadExpected(await candidateFor(root, beside.head.path), options) : latest;
}
