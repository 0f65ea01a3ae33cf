import { resolve } from 'node:path';
import { InputError } from '../common/input-error';
import { someOf } from '../common/wording';
import { type Candidate, candidateFor, type Listing, listCandidates } from './candidates';
import { type Loaded, type LoadOptions, loadCandidate } from './load';

interface LatestOptions extends LoadOptions {
  readonly skip?: (path: string) => boolean;
}

export interface Latest extends Loaded {
  readonly candidate: Candidate;
  /** Other benchmarks that have results, as far as their folders and `benchmarks.toml` name them. */
  readonly others: readonly string[];
}

/**
 * The most recently modified result, of one benchmark or of any. A broken file that may be that result is an error:
 * judging an older one in its place could pass what should fail.
 */
export async function loadLatest(root: string, options: LatestOptions = {}): Promise<Latest> {
  const { benchmark, skip } = options;
  const { candidates, searched, declared } = await soundListing(root);
  const named = [...new Set(candidates.flatMap((candidate) => candidate.benchmark ?? []))];
  // Results that name no benchmark may stand for the one asked for, but not where that could hide a typo or a missing file.
  const takesUnnamed = named.length === 0 && !declared.some((entry) => entry.benchmark === benchmark && entry.head);
  let unnamed: Latest | undefined;
  for (const candidate of candidates) {
    if (skip?.(candidate.head.path) || (benchmark !== undefined && (candidate.benchmark ?? benchmark) !== benchmark))
      continue;
    const loaded = await loadCandidate(candidate, {
      ...options,
      fallbackName: takesUnnamed ? benchmark : undefined,
      benchmark: undefined,
    });
    if (!loaded || (benchmark ?? loaded.benchmark) !== loaded.benchmark) continue;
    const latest = { ...loaded, candidate, others: named.filter((name) => name !== loaded.benchmark) };
    const own =
      candidate.benchmark ?? loaded.comparison.recorded?.benchmark ?? loaded.comparison.head.benchmark ?? 'default';
    if ((benchmark ?? own) === own) return latest;
    unnamed ??= latest;
  }
  if (unnamed) return unnamed;
  const which = benchmark === undefined ? '' : ` of benchmark \`${benchmark}\``;
  throw new InputError(`No results${which} were found in ${root}; looked for ${searched.join(', ')}.`);
}

/** The latest result of each benchmark, newest first. It serves advice and starters, so broken files are passed over. */
export async function loadEveryLatest(root: string): Promise<Loaded[]> {
  const latest = new Map<string, Loaded>();
  for (const candidate of (await listCandidates(root)).candidates) {
    if (candidate.benchmark !== undefined && latest.has(candidate.benchmark)) continue;
    const loaded = await loadCandidate(candidate).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    if (loaded && !latest.has(loaded.benchmark)) latest.set(loaded.benchmark, loaded);
  }
  return [...latest.values()];
}

/** A chosen head. If it is a benchmark's, it keeps that benchmark's name, and its baselines unless others are chosen. */
export async function candidateForHead(
  root: string,
  head: string,
  benchmark?: string,
  bases: readonly string[] = [],
): Promise<Candidate> {
  const { candidates, declared } = await soundListing(root);
  const owners = candidates.filter(
    (candidate) =>
      candidate.benchmark !== undefined &&
      candidate.expected &&
      candidate.head.path === resolve(head) &&
      (benchmark ?? candidate.benchmark) === candidate.benchmark,
  );
  const names = [...new Set(owners.flatMap((owner) => owner.benchmark ?? []))].sort();
  if (names.length > 1)
    throw new InputError(`${head}: it is the head of ${someOf(names)}, so choose one with --benchmark.`);
  const candidate = owners[0] ?? {
    ...(await candidateFor(root, head)),
    bases: declared.find((entry) => entry.benchmark === benchmark)?.bases ?? [],
  };
  return withBases(candidate, bases);
}

export function withBases(candidate: Candidate, bases: readonly string[]): Candidate {
  return bases.length === 0 ? candidate : { ...candidate, bases: bases.map((base) => ({ path: resolve(base) })) };
}

/** Without its `benchmarks.toml`, a result could lose its baseline or its gate, and pass. */
async function soundListing(root: string): Promise<Listing> {
  const listing = await listCandidates(root);
  if (listing.failure) throw new InputError(listing.failure);
  return listing;
}
