import { InputError } from '../common/input-error';
import { candidateFor } from '../workspace/candidates';
import { candidateForHead, loadLatest, withBases } from '../workspace/latest';
import { type Loaded, loadCandidate, loadExpected } from '../workspace/load';
import { findRoot } from '../workspace/root';
import type { VerdictOptions } from './options';
import { isStandardOutput, printError } from './output';
import { deliverVerdict } from './verdict';

interface CompareOptions extends VerdictOptions {
  readonly base?: readonly string[];
  readonly head?: string;
  readonly comparison?: string;
  readonly benchmark?: string;
}

export async function compare(options: CompareOptions): Promise<void> {
  const root = findRoot(process.cwd());
  await deliverVerdict(root, await loadChosen(root, options), options);
}

async function loadChosen(root: string, { base = [], head, comparison, benchmark }: CompareOptions): Promise<Loaded> {
  const options = { benchmark, useGit: true, keepGoing: true };
  if (comparison !== undefined) {
    const loaded = await loadCandidate(await candidateFor(root, comparison), options);
    if (loaded?.comparison.recorded) return loaded;
    throw new InputError(`${comparison}: this is one run and not a comparison, so pass it with --head.`);
  }
  if (head !== undefined) return loadExpected(await candidateForHead(root, head, benchmark, base), options);

  const latest = await loadLatest(root, { ...options, skip: isStandardOutput });
  if (benchmark === undefined && latest.others.length > 0) {
    printError(`Only \`${latest.benchmark}\`, the latest, is judged; use --benchmark for ${latest.others.join(', ')}.`);
  }
  if (base.length === 0) return latest;
  return loadExpected(withBases(latest.candidate, base), { ...options, benchmark: latest.benchmark });
}
