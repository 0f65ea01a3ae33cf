// Bisection under noise. Every figure is a pair of measurements made one after the other, so that a machine which
// drifts moves both. What to measure next follows from the figures alone, so an interrupted search can be replayed.
import { mean, median, sum, sumNthPowerDeviations } from 'simple-statistics';
import { type Estimate, intervalOf } from '../statistics/estimates';
import { FEWEST_ROUNDS } from '../statistics/sequential';

/** Measures `commit` beside `reference` once, and gives how much worse it is. Nothing when it cannot be measured. */
export type Probe = (reference: string, commit: string, suspects: number) => Promise<number | undefined>;

/** The commits after the good one, up to the bad one, each with all its parents. */
export type Graph = ReadonlyMap<string, readonly string[]>;

export interface Search {
  /**
   * - `found`: one commit did it.
   * - `broken`: several are left, because those among them cannot be measured.
   * - `noisy`: several are left, because the rounds ran out.
   * - `spread`: no one commit did most of it.
   */
  readonly outcome: 'found' | 'broken' | 'noisy' | 'spread';
  /** Oldest first. */
  readonly candidates: readonly string[];
  /** The share of the whole change that they made, where it is clearly less than all. */
  readonly share?: number;
  /** For `spread`, a commit that has part of the change. */
  readonly partway?: string;
}

/** The chance of being wrong at which the search stops. */
const DOUBT = 0.001;
/** For one commit, and for each halving of the commits. */
const MOST_ROUNDS = { commit: 30, halving: 24 };
/** The two orders of a pair, which also spreads the cost of a build. */
const ROUNDS_AT_A_TIME = 2;
/** No difference is taken to be known better than this share of the whole change. */
const LEAST_NOISE = 0.05;

/**
 * Finds the commit that made `bad` worse than `good`. `ends` are the differences that confirmed it. The main line is
 * searched first. If that ends at a merge, the merged branch is searched against the commit that it started from.
 */
export async function searchCommits(
  graph: Graph,
  { good, bad, ends }: { good: string; bad: string; ends: readonly number[] },
  probe: Probe,
): Promise<Search> {
  const line = lineOf(graph, good, bad);
  const size = median([...ends]);
  const found = await new LineSearch(good, line, size, probe).run(ends);
  const [first, ...others] = found.candidates;
  const mainParent = (commit: string) => line[line.indexOf(commit) - 1] ?? good;
  const mergedBy = (commit: string) => {
    const earlier = ancestorsOf(graph, mainParent(commit));
    const own = ancestorsOf(graph, commit);
    return [...graph.keys()].filter((other) => own.has(other) && !earlier.has(other));
  };
  const withBranches = (search: Search) => ({
    ...search,
    candidates: search.candidates.flatMap((commit) => (graph.get(commit)?.[1] ? mergedBy(commit) : commit)),
  });
  if (found.outcome !== 'found' || first === undefined || others.length > 0) return withBranches(found);

  const merged = new Map(mergedBy(first).map((commit) => [commit, graph.get(commit) ?? []]));
  for (const tip of graph.get(first)?.filter((parent) => merged.has(parent)) ?? []) {
    let oldest = tip;
    for (let parent = merged.get(oldest)?.[0]; parent && merged.has(parent); parent = merged.get(oldest)?.[0])
      oldest = parent;
    // A branch with a history of its own started from nothing, so the main line stands in.
    const fork = merged.get(oldest)?.[0] ?? mainParent(first);
    const branch = await compareBranch(fork, tip, size * (found.share ?? 1), probe, merged.size);
    if (branch === 'same') continue;
    if (typeof branch === 'string') return withBranches({ ...found, outcome: branch });
    const inner = await searchCommits(merged, { good: fork, bad: tip, ends: branch }, probe);
    return { ...inner, share: inner.share ? inner.share * (found.share ?? 1) : found.share };
  }
  // Neither side had it, so the merge itself made it.
  return found;
}

/** The path from the commit after `good` to `bad`, by first parents wherever those lead to `good`. */
function lineOf(graph: Graph, good: string, bad: string): string[] {
  const leadsToGood = new Set([good]);
  for (const [commit, parents] of graph) if (parents.some((parent) => leadsToGood.has(parent))) leadsToGood.add(commit);
  const line: string[] = [];
  for (let commit: string | undefined = bad; commit !== undefined && commit !== good; ) {
    line.push(commit);
    const parents: readonly string[] = graph.get(commit) ?? [];
    commit = parents.find((parent) => leadsToGood.has(parent)) ?? parents.find((parent) => graph.has(parent));
  }
  return line.reverse();
}

/** A commit and its ancestors within the graph. */
function ancestorsOf(graph: Graph, commit: string): Set<string> {
  const found = new Set([commit]);
  for (const next of found) for (const parent of graph.get(next) ?? []) found.add(parent);
  return found;
}

/** Whether a branch holds most of a change of this size. If it does, the differences that show it. */
async function compareBranch(fork: string, tip: string, size: number, probe: Probe, suspects: number) {
  const differences: number[] = [];
  while (differences.length < MOST_ROUNDS.commit) {
    const difference = await probe(fork, tip, suspects);
    if (difference === undefined) return 'broken';
    differences.push(difference);
    if (differences.length < FEWEST_ROUNDS || differences.length % ROUNDS_AT_A_TIME !== 0) continue;
    const shares = differences.map((each) => shareOf(each, size));
    const [low, high] = intervalOf(estimateOf([shares], shares), DOUBT);
    if (low > 0.25) return differences;
    if (high < 0.6) return 'same';
  }
  return 'noisy';
}

/** A difference as a share of the whole change. One disturbed process must not outweigh the others. */
function shareOf(difference: number, size: number): number {
  return Math.min(1.75, Math.max(-0.75, difference / size));
}

/** The mean of `after` less that of `before`, with the noise between repeats in all groups. */
function estimateOf(groups: readonly number[][], after: readonly number[], before?: readonly number[]): Estimate {
  const measured = groups.filter((group) => group.length > 0);
  const freedom = sum(measured.map((group) => group.length - 1));
  const variance = sum(measured.map((group) => sumNthPowerDeviations(group, 2))) / freedom;
  return {
    value: mean([...after]) - (before ? mean([...before]) : 0),
    standardError: Math.sqrt(variance * (1 / after.length + (before ? 1 / before.length : 0))),
    freedom,
  };
}

/**
 * Probabilistic bisection of a line of commits. Each commit has a probability of being the first bad one, and the next
 * to be measured is the one that halves it. A misleading round only shifts probability, and later rounds shift it back.
 */
class LineSearch {
  /** For each commit, its differences from the good one, where 0 is good and 1 is bad. */
  readonly #shares: number[][];
  readonly #broken = new Set<number>();
  #roundsLeft: number;

  constructor(
    private readonly good: string,
    private readonly line: readonly string[],
    private readonly size: number,
    private readonly probe: Probe,
  ) {
    this.#shares = line.map(() => []);
    this.#roundsLeft = MOST_ROUNDS.halving * Math.ceil(Math.log2(line.length) + 1);
  }

  async run(ends: readonly number[]): Promise<Search> {
    this.#shares.at(-1)?.push(...ends.map((difference) => shareOf(difference, this.size)));
    for (;;) {
      const chances = this.#chances();
      const partway = this.#shares.findIndex((shares) => this.#isPartway(shares));
      if (partway >= 0) return { ...this.#unsettled('spread'), partway: this.line[partway] };

      let next = this.#bestSplit(chances);
      if (next === undefined) {
        const verdict = this.#confirm(...likelyRange(chances, DOUBT));
        if (typeof verdict !== 'number') return verdict;
        next = verdict;
      }
      const [first, last] = likelyRange(chances, 0.05);
      await this.#measure(next, last - first + 1);
    }
  }

  async #measure(index: number, suspects: number): Promise<void> {
    for (let round = 0; round < ROUNDS_AT_A_TIME; round++) {
      const difference = await this.probe(this.good, this.line[index] ?? '', suspects);
      if (difference === undefined) return void this.#broken.add(index);
      this.#shares[index]?.push(shareOf(difference, this.size));
      this.#roundsLeft--;
    }
  }

  #canMeasure(index: number): boolean {
    const rounds = this.#shares[index]?.length ?? Number.POSITIVE_INFINITY;
    return this.#roundsLeft > 0 && !this.#broken.has(index) && rounds < MOST_ROUNDS.commit;
  }

  /** Each commit's chance of being the first bad one, with the size of the step and of the noise integrated out. */
  #chances(): number[] {
    const all = this.#shares.flat();
    const squares = sum(all.map((share) => share ** 2)) + all.length * LEAST_NOISE ** 2;
    let [count, total] = [all.length, sum(all)];
    const logarithms = this.#shares.map((shares) => {
      const unexplained = squares - Math.max(0, total) ** 2 / count;
      const logarithm = (-(all.length - 1) * Math.log(unexplained) - Math.log(count)) / 2;
      count -= shares.length;
      total -= sum(shares);
      return logarithm;
    });
    const largest = logarithms.reduce((a, b) => Math.max(a, b));
    const weights = logarithms.map((logarithm) => Math.exp(logarithm - largest));
    const whole = sum(weights);
    return weights.map((weight) => weight / whole);
  }

  #bestSplit(chances: readonly number[]): number | undefined {
    let [upTo, most] = [0, 0];
    let best: number | undefined;
    for (const [index, chance] of chances.entries()) {
      upTo += chance;
      const split = Math.min(upTo, 1 - upTo);
      if (split < DOUBT || !this.#canMeasure(index)) continue;
      // The neighbours of a commit that does not build are likely not to build either.
      const distance = Math.min(this.line.length, ...[...this.#broken].map((other) => Math.abs(other - index)));
      const worth = (split * distance) / (distance + 2);
      if (worth > most) [best, most] = [index, worth];
    }
    return best === undefined ? undefined : (this.#yardstickFor(best) ?? best);
  }

  /** More rounds of a commit say little when few show what bad is. Then a bad one needs them. */
  #yardstickFor(index: number): number | undefined {
    const later = this.#shares.slice(index + 1);
    if (2 * (this.#shares[index]?.length ?? 0) <= later.flat().length) return undefined;
    const next = later.findIndex((shares, offset) => shares.length > 0 && this.#canMeasure(index + 1 + offset));
    return next < 0 ? undefined : index + 1 + next;
  }

  /** The search assumes one step. This checks that there is one across the range, or names a commit to measure first. */
  #confirm(first: number, last: number): Search | number {
    const before = this.#shares.findLastIndex((shares, index) => index < first && shares.length > 0);
    const after = this.#shares.findIndex((shares, index) => index >= last && shares.length > 0);
    const step = estimateOf(this.#shares, this.#shares[after] ?? [], this.#shares[before]);
    const [low, high] = intervalOf(step, 0.025);
    if (low < 0.25) {
      if (high < 0.4) return this.#unsettled('spread');
      const rounds = (index: number) => this.#shares[index]?.length ?? 0;
      const [next] = [before, after].filter((index) => this.#canMeasure(index)).sort((a, b) => rounds(a) - rounds(b));
      return next ?? this.#unsettled('noisy');
    }
    const candidates = this.line.slice(first, last + 1);
    const allBroken = candidates.slice(0, -1).every((_, index) => this.#broken.has(first + index));
    const outcome = first === last ? 'found' : allBroken ? 'broken' : 'noisy';
    return { outcome, candidates, share: high < 0.8 ? step.value : undefined };
  }

  #isPartway(shares: readonly number[]): boolean {
    if (shares.length < FEWEST_ROUNDS) return false;
    const sinceGood = estimateOf(this.#shares, shares);
    const untilBad = estimateOf(this.#shares, this.#shares.at(-1) ?? [], shares);
    return [sinceGood, untilBad].every((part) => part.value > 0.3 && intervalOf(part, DOUBT)[0] > 0.2);
  }

  /** All commits but those up to one that is clearly still good, and those after one that is clearly as bad as the end. */
  #unsettled(outcome: 'spread' | 'noisy'): Search {
    const bounds = this.#shares.map((shares) =>
      shares.length > 0 ? intervalOf(estimateOf(this.#shares, shares), 0.025) : undefined,
    );
    const last = bounds.findIndex((bound) => bound !== undefined && bound[0] > 0.9);
    const end = last < 0 ? this.line.length : last + 1;
    const first = bounds.slice(0, end).findLastIndex((bound) => bound !== undefined && bound[1] < 0.1) + 1;
    return { outcome, candidates: this.line.slice(first, end) };
  }
}

/** The first and last of the commits that hold all of the probability but the doubt on each side. */
function likelyRange(chances: readonly number[], doubt: number): [first: number, last: number] {
  let upTo = 0;
  const totals = chances.map((chance) => {
    upTo += chance;
    return upTo;
  });
  return [totals.findIndex((total) => total >= doubt), totals.findIndex((total) => total > 1 - doubt)];
}
