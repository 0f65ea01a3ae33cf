import { InputError } from '../input-error';
import { candidateFor } from '../workspace/candidates';
import { candidateForHead, loadLatest } from '../workspace/latest';
import { type Loaded, loadCandidate } from '../workspace/load';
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
  let path = comparison ?? head;
  if (path === undefined) {
    const latest = await loadLatest(root, { ...options, skip: isStandardOutput });
    if (benchmark === undefined && latest.others.length > 0) {
      printError(
        `Only \`${latest.benchmark}\`, the latest, is judged; use --benchmark for ${latest.others.join(', ')}.`,
      );
    }
    if (base.length === 0) return latest;
    path = latest.candidate.head.path;
  }
  const alone = head !== undefined && base.length === 0;
  const loaded = await loadCandidate(
    await (alone ? candidateForHead(root, head, benchmark) : candidateFor(root, path, base)),
    options,
  );
  if (!loaded || (comparison !== undefined && !loaded.comparison.recorded)) {
    throw new InputError(`${path}: this is one run and not a comparison, so pass it with --head.`);
  }
  return loaded;
}
