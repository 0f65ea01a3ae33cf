import { InputError } from '../input-error';
import type { Run } from '../results/model';
import { candidateFor } from '../workspace/candidates';
import { labelOf } from '../workspace/label';
import { loadLatest } from '../workspace/latest';
import { loadCandidate } from '../workspace/load';

/** The run at a path, or the latest head. A comparison will not do, because it may list only some rows. */
export async function loadOneRun(
  root: string,
  path: string | undefined,
  benchmark: string | undefined,
): Promise<{ run: Run; benchmark: string; label: string }> {
  const options = { benchmark, keepGoing: true };
  const loaded = await (path === undefined
    ? loadLatest(root, options)
    : loadCandidate(await candidateFor(root, path), options));
  const label = path ?? labelOf(root, loaded?.sides.at(-1)?.path ?? root);
  if (!loaded || loaded.comparison.recorded)
    throw new InputError(`${label}: this is a comparison, so name the results of one run instead.`);
  return { run: loaded.comparison.head, benchmark: loaded.benchmark, label };
}
