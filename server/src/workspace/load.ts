import { existsSync } from 'node:fs';
import { isBenchmarkName } from '../common/benchmark-name';
import { InputError } from '../common/input-error';
import { type Notice, problem, warning, withNotices } from '../common/notice';
import type { Comparison } from '../results/comparison';
import type { Run } from '../results/model';
import { hasSameValues, pairRuns } from '../results/pair';
import { UnknownTextError, UnrelatedFileError } from '../results/reading';
import type { CodeState } from './code-changes';
import { baselineFolder, isSameSide, type ResultPath, type ResultSet } from './discovery';
import { fileAtCommit } from './git';
import { isInside, labelOf } from './paths';
import { readResultPath } from './read-path';
import { failedRunSince, withRunRecord } from './run-record';

export interface LoadOptions {
  /** Git may be run, to find the policy that judged a recorded comparison. */
  readonly useGit?: boolean;
  readonly onProgress?: (fraction: number) => void;
  readonly signal?: AbortSignal;
}

export interface Loaded {
  readonly benchmark: string;
  readonly comparison: Comparison;
  /** Baselines first, head last. Two may be saved baselines of one tree. */
  readonly sides: readonly ResultPath[];
  /** What head was measured on, where `run` measured it. */
  readonly code?: CodeState;
}

/** Reads and pairs a set's files. Nothing when they turn out to be no result; an InputError when they are broken. */
export async function loadResultSet(set: ResultSet, options: LoadOptions = {}): Promise<Loaded | undefined> {
  const { root } = set;
  let finished = 0;
  const read = async ({ path, savedBaseline }: ResultPath) => {
    const onProgress = (fraction: number) =>
      options.onProgress?.(Math.min(1, (finished + fraction) / (set.bases.length + 1)));
    const result = await readResultPath(path, {
      label: labelOf(root, path),
      savedBaseline,
      exitCodes: set.exitCodes,
      onProgress,
      signal: options.signal,
    });
    finished++;
    return result;
  };

  const head = await read(set.head).catch((error) => {
    const isProse = error instanceof UnknownTextError && /\.txt(?:\.gz)?$/.test(set.head.path);
    if ((error instanceof UnrelatedFileError || isProse) && !set.expected) return undefined;
    throw error;
  });
  if (!head || (set.comparisonOnly && head.kind === 'run')) return undefined;
  const stated = head.kind === 'run' ? head.benchmark : head.recorded?.benchmark;
  const benchmark = set.benchmark ?? (stated && stated !== 'default' && isBenchmarkName(stated) ? stated : 'default');
  const notices = await failedRunSince(root, benchmark, set.modified);
  if (head.kind === 'comparison') {
    if (set.bases.length > 0) throw notARun(root, set.head);
    return {
      benchmark,
      comparison: withNotices(options.useGit ? await withRecordedPolicy(root, head) : head, notices),
      sides: [set.head],
    };
  }

  const recorded = await withRunRecord(head, set.head.path);
  notices.push(...(recorded.notices ?? []));
  const committed = baselineFolder(root, benchmark);
  const bases = set.bases.length === 0 && existsSync(committed) ? [{ path: committed }] : set.bases;
  const baselines: Run[] = [];
  for (const base of bases) {
    try {
      const run = await read(base);
      if (run.kind === 'comparison') throw notARun(root, base);
      baselines.push((await withRunRecord(run, base.path)).run);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notices.push(problem('unreadable-baseline', error.message, { subject: 'baseline' }));
    }
  }
  const comparison = pairRuns(recorded.run, baselines, notices);
  return {
    benchmark,
    comparison: withNotices(comparison, againstItself(set, bases, comparison, committed)),
    sides: [...bases, set.head],
    code: recorded.code,
  };
}

/** Sizes and counts may well repeat, so for them only the files can show that the two sides are one measurement. */
function againstItself(set: ResultSet, bases: readonly ResultPath[], comparison: Comparison, saved: string): Notice[] {
  const { head, written } = set;
  if (bases.some((base) => isSameSide(base, head))) {
    const message =
      "Head's files are also the baseline, so nothing can differ. Pass the results of the old code as the baseline.";
    return [warning('same-results', message)];
  }
  const side = bases.findIndex(({ path }) => isInside(saved, path));
  const isSavedLater = side >= 0 && (written[saved] ?? 0) >= (written[head.path] ?? 0);
  if (!isSavedLater || !comparison.baselines[side] || !hasSameValues(comparison, side)) return [];
  const message =
    'The baseline was saved from these results, so nothing can differ. Measure again after your next change.';
  return [warning('same-results', message)];
}

function notARun(root: string, { path }: ResultPath): InputError {
  return new InputError(`${labelOf(root, path)}: this is a whole comparison, so it cannot be one side of another.`);
}

/** A comparison from hotpath names the policy's path and commit but not its text, which tells what the unlisted rows passed. */
async function withRecordedPolicy(root: string, comparison: Comparison): Promise<Comparison> {
  const { recorded, head } = comparison;
  if (!recorded?.policyPath || recorded.policy || !head.commit) return comparison;

  const source = await fileAtCommit(root, head.commit, recorded.policyPath);
  return source === undefined
    ? comparison
    : { ...comparison, recorded: { ...recorded, policy: { source, dialect: 'policy' } } };
}
