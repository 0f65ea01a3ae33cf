import { InputError } from '../input-error';
import { type Candidate, listCandidates } from './candidates';
import { type Loaded, type LoadOptions, loadCandidate } from './load';

export interface Latest extends Loaded {
  readonly candidate: Candidate;
  /** Other benchmarks that have results, as far as their folders and `benchmarks.toml` name them. */
  readonly others: readonly string[];
}

/**
 * The most recently modified result, of one benchmark or of any. A broken file that may be that result is an error:
 * judging an older one in its place could pass what should fail.
 */
export async function loadLatest(root: string, options: LoadOptions = {}): Promise<Latest> {
  const { benchmark } = options;
  const { candidates, searched, failure } = await listCandidates(root);
  if (failure) throw new InputError(failure);
  let unnamed: Latest | undefined;
  for (const candidate of candidates) {
    if (benchmark !== undefined && (candidate.benchmark ?? benchmark) !== benchmark) continue;
    const loaded = await loadCandidate(candidate, { ...options, fallbackName: benchmark, benchmark: undefined });
    if (!loaded || (benchmark !== undefined && loaded.benchmark !== benchmark)) continue;
    const others = new Set(
      candidates.flatMap((other) => (other.benchmark && other.benchmark !== loaded.benchmark ? other.benchmark : [])),
    );
    const latest = { ...loaded, candidate, others: [...others] };
    // Results that name no benchmark may be taken for the one asked for, unless it has results of its own.
    if (
      benchmark === undefined ||
      benchmark === 'default' ||
      candidate.benchmark ||
      loaded.comparison.head.benchmark === benchmark
    )
      return latest;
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
