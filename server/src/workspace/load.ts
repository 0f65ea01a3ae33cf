import { existsSync } from 'node:fs';
import { isBenchmarkName } from '../common/benchmark-name';
import { InputError } from '../common/input-error';
import { type Notice, problem, warning } from '../common/notice';
import type { Comparison } from '../results/comparison';
import type { Run } from '../results/model';
import { pairRuns } from '../results/pair';
import { UnrelatedFileError } from '../results/reading';
import { baselineFolder, type Candidate, type ResultPath } from './candidates';
import { labelOf } from './paths';
import { readResultPath } from './read-path';
import { withRunRecord } from './run-record';
import { isSameSide } from './sides';

export interface LoadOptions {
  /** Overrides the benchmark that the folder or the result names. */
  readonly benchmark?: string;
  /** Names results that do not name themselves, or only as `default`. */
  readonly fallbackName?: string;
  /** Git may be run, to find the policy that judged a recorded comparison. */
  readonly useGit?: boolean;
  /** An unreadable baseline becomes one of the comparison's problems, as an absent one always does. */
  readonly keepGoing?: boolean;
  readonly onProgress?: (fraction: number) => void;
  readonly signal?: AbortSignal;
}

const SAME_SIDES =
  "Head's files are also the baseline, so nothing can differ. Pass the results of the old code as the baseline.";

export interface Loaded {
  readonly benchmark: string;
  readonly comparison: Comparison;
  /** The paths that were read: baselines first, head last. */
  readonly files: readonly string[];
  /** The same, side by side: two may be baselines of one Criterion tree. */
  readonly sides: readonly ResultPath[];
}

/** Reads and pairs a candidate's files. Nothing when they turn out to be no result; an InputError when they are broken. */
export async function loadCandidate(candidate: Candidate, options: LoadOptions = {}): Promise<Loaded | undefined> {
  const { root } = candidate;
  let finished = 0;
  const read = async ({ path, criterionBaseline }: ResultPath) => {
    const onProgress = (fraction: number) =>
      options.onProgress?.(Math.min(1, (finished + fraction) / (candidate.bases.length + 1)));
    const result = await readResultPath(path, {
      label: labelOf(root, path),
      criterionBaseline,
      onProgress,
      signal: options.signal,
    });
    finished++;
    return result.kind === 'run' ? withRunRecord(result, path) : result;
  };

  const head = await read(candidate.head).catch((error) => {
    if (error instanceof UnrelatedFileError && !candidate.expected) return undefined;
    throw error;
  });
  if (!head || (candidate.comparisonOnly && head.kind === 'run')) return undefined;
  const stated = head.kind === 'run' ? head.benchmark : head.recorded?.benchmark;
  const benchmark =
    options.benchmark ??
    candidate.benchmark ??
    (stated && stated !== 'default' && isBenchmarkName(stated) ? stated : (options.fallbackName ?? 'default'));
  if (head.kind === 'comparison') {
    if (candidate.bases.length > 0) throw notARun(root, candidate.head);
    return {
      benchmark,
      comparison: options.useGit ? await withRecordedPolicy(root, head) : head,
      files: [candidate.head.path],
      sides: [candidate.head],
    };
  }

  const committed = baselineFolder(root, benchmark);
  const bases = candidate.bases.length === 0 && existsSync(committed) ? [{ path: committed }] : candidate.bases;
  const baselines: Run[] = [];
  const notices: Notice[] = [];
  for (const base of bases) {
    try {
      const run = await read(base);
      if (run.kind === 'comparison') throw notARun(root, base);
      baselines.push(run);
    } catch (error) {
      if (!(error instanceof InputError) || (existsSync(base.path) && !options.keepGoing)) throw error;
      notices.push(problem('unreadable-baseline', error.message, { subject: 'baseline' }));
    }
  }
  const sides = [...bases, candidate.head];
  const files = [...new Set(sides.map(({ path }) => path))];
  const againstItself = bases.some((base) => isSameSide(base, candidate.head));
  if (againstItself) notices.push(warning('same-results', SAME_SIDES));
  return { benchmark, comparison: pairRuns(head, baselines, notices), files, sides };
}

/** Reads files that the user chose, for which holding no result is an error. */
export async function loadExpected(candidate: Candidate, options: LoadOptions): Promise<Loaded> {
  const loaded = await loadCandidate(candidate, options);
  if (!loaded) throw new InputError(`${labelOf(candidate.root, candidate.head.path)}: it holds no result.`);
  return loaded;
}

function notARun(root: string, { path }: ResultPath): InputError {
  return new InputError(`${labelOf(root, path)}: this is a whole comparison, so it cannot be one side of another.`);
}

/** A body from hotpath names the policy's path and commit but not its text, which tells what the unlisted rows passed. */
async function withRecordedPolicy(root: string, comparison: Comparison): Promise<Comparison> {
  const { recorded, head } = comparison;
  if (!recorded?.policyPath || recorded.policy || !head.commit) return comparison;
  const { fileAtCommit } = await import('./git');
  const source = await fileAtCommit(root, head.commit, recorded.policyPath);
  return source === undefined
    ? comparison
    : { ...comparison, recorded: { ...recorded, policy: { source, dialect: 'policy' } } };
}
