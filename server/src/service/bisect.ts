import { join } from 'node:path';
import { groupBy } from '../common/group-by';
import { InputError } from '../common/input-error';
import { type Notice, note, ofSeverity } from '../common/notice';
import { counted, shown } from '../common/wording';
import { type Bench, type BisectRound, findCulprit, type Range } from '../history/culprit';
import type { MeasuredTable } from '../history/measurement';
import type { BisectionReport } from '../render/history/bisection';
import type { Run } from '../results/model';
import { graphBetween, requireCommit, subjectOfCommit } from '../workspace/commit-order';
import { git } from '../workspace/git';
import { thisMachine } from '../workspace/machine';
import { BisectJournal } from '../workspace/run/bisect-journal';
import { findRepository } from '../workspace/run/commits';
import { readHarness } from '../workspace/run/harness';
import { type Recipe, type RecipeChoices, readRecipe } from '../workspace/run/recipe';
import { type Checkout, type Progress, SideError, type Sides, withSides } from '../workspace/run/side';
import { removeFolder } from '../workspace/run/store';
import { rulesOfBenchmark } from './history';
import { requireUsablePolicy } from './policies';
import { figuresOf, isDoubted, recordRuns } from './recording';

export interface BisectRequest extends RecipeChoices {
  readonly good: string;
  readonly bad: string;
  readonly entry?: string;
  readonly policy?: string;
}

/** A few measurements give a commit a sound point in the history. The good end has dozens. */
const RECORDED_PER_COMMIT = 3;
const ROUNDS_TO_CHECK_ISOLATION = 2;
const MOST_LISTED = 20;

/** Finds the commit between two that made a benchmark worse. Only checkouts of its own are built and run. */
export async function bisect(root: string, request: BisectRequest, progress: Progress): Promise<BisectionReport> {
  const recipe = await readRecipe(root, request);
  const { benchmark } = recipe;
  requireUsablePolicy(root, benchmark, request.policy);
  const repository = await findRepository(root);
  const { range, notices } = await rangeOf(root, request);
  const { hash } = await readHarness(repository, root, recipe.harness);

  const bisection = await withSides(root, { ...recipe, leavesWorkingTree: true }, progress, async (sides) => {
    const { good, bad, entry } = range;
    const journal = new BisectJournal(root, benchmark, { good, bad, entry, recipe, hash, machine: thisMachine() });
    const bench = new PairBench(root, recipe, sides, request.policy);
    const found = await findCulprit(range, {
      rulesOver: (sections) => rulesOfBenchmark(root, benchmark, sections, request.policy),
      measure: resumable(journal, range, progress, async (reference, commit) => {
        if (bench.rounds === ROUNDS_TO_CHECK_ISOLATION) await isolationNotices(sides, journal);
        return bench.measure(reference, commit);
      }),
    });
    const doubts = await isolationNotices(sides, journal);
    journal.remove();
    notices.push(...doubts, ...(isDoubted(doubts) ? [] : await recordRuns(root, recipe, bench.recordable)));
    return found;
  });
  const listed = bisection.candidates.slice(0, MOST_LISTED);
  const subjects = await Promise.all(listed.map(async (id) => [id, await subjectOfCommit(root, id)] as const));
  return { ...bisection, benchmark, good: range.good, bad: range.bad, subjects: new Map(subjects), notices };
}

/** Takes each round from the journal if it is there, and otherwise measures it and writes it down. */
function resumable(
  journal: BisectJournal,
  { good, bad }: Range,
  progress: Progress,
  measure: (reference: string, commit: string) => Promise<BisectRound>,
): Bench['measure'] {
  if (journal.roundsLeft > 0) progress.onStep(`Resuming after ${counted(journal.roundsLeft, 'round')}`);
  return async (reference, commit, step) => {
    const earlier = journal.replay(reference, commit);
    if (earlier) return earlier;
    progress.onStep(step);
    const round = await measure(reference, commit);
    progress.signal.throwIfAborted();
    if ('failed' in round) {
      // An end that fails stops the search, and must be tried again when the user has mended the cause.
      if (round.failed === good || round.failed === bad) return round;
      progress.onWarning(`${round.reason} It is skipped.`);
    }
    journal.add({ reference, commit, round });
    return round;
  };
}

/** Checkouts that run the working tree's code measure the same at every commit, so none of their figures may be kept. */
async function isolationNotices(sides: Sides, journal: BisectJournal): Promise<Notice[]> {
  const notices = await sides.notices();
  const [problem] = ofSeverity(notices, 'problem');
  // Each checkout says much the same in its own name.
  if (!problem) return [...groupBy(notices, ({ code, severity }) => code + severity).values()].map(([first]) => first);
  journal.remove();
  throw new InputError(problem.message);
}

/** As for `run`, a good end that has moved on since the branch left it stands for their merge base. */
async function rangeOf(root: string, request: BisectRequest): Promise<{ range: Range; notices: Notice[] }> {
  const [named, bad] = [await requireCommit(root, request.good), await requireCommit(root, request.bad)];
  const good = (await git(root, ['merge-base', named, bad])).stdout.trim();
  const [goodName, badName] = [shown(request.good), shown(request.bad)];
  if (!good)
    throw new InputError(
      `${goodName} and ${badName} have no commit in common; fetch the whole history if this clone is shallow.`,
    );
  if (named === bad)
    throw new InputError(`${goodName} and ${badName} are the same commit, so there is nothing to search.`);
  if (good === bad) throw new InputError(`The good end ${goodName} comes after the bad end ${badName}; swap them.`);
  const moved = `${goodName} is no ancestor of ${badName}, so their merge base ${good.slice(0, 7)} is the good end.`;
  return {
    range: { good, bad, entry: request.entry, graph: await graphBetween(root, good, bad) },
    notices: good === named ? [] : [note('merge-base', moved)],
  };
}

/** Measures pairs of commits. It keeps the two checkouts of the last pair, since the next mostly needs them again. */
class PairBench {
  /** For the history. */
  readonly recordable: { commit: string; run: Run }[] = [];
  readonly #checkouts = new Map<string, Checkout>();
  readonly #counts = new Map<string, number>();
  rounds = 0;
  #commitGoesFirst = true;

  constructor(
    private readonly root: string,
    private readonly recipe: Recipe,
    private readonly sides: Sides,
    private readonly policy: string | undefined,
  ) {}

  async measure(reference: string, commit: string): Promise<BisectRound> {
    for (const [id, checkout] of this.#checkouts) {
      if (id === reference || id === commit) continue;
      this.#checkouts.delete(id);
      await checkout.remove();
    }
    const figures = new Map<string, MeasuredTable[]>();
    // Taking turns to go first cancels a steady drift. A new commit goes first, so that a broken one wastes nothing.
    this.#commitGoesFirst = !this.#commitGoesFirst || !this.#checkouts.has(commit);
    this.rounds++;
    for (const id of this.#commitGoesFirst ? [commit, reference] : [reference, commit]) {
      try {
        figures.set(id, await this.#measureOnce(id));
      } catch (error) {
        if (!(error instanceof SideError)) throw error;
        return { failed: id, reason: error.message };
      }
    }
    return { reference: figures.get(reference) ?? [], commit: figures.get(commit) ?? [] };
  }

  async #measureOnce(commit: string): Promise<MeasuredTable[]> {
    const { root, recipe, sides } = this;
    const checkout = this.#checkouts.get(commit) ?? (await sides.checkOut(commit, `Commit ${commit.slice(0, 7)}`));
    const count = (this.#counts.get(commit) ?? 0) + 1;
    this.#checkouts.set(commit, checkout);
    this.#counts.set(commit, count);
    const out = join(sides.scratch, `${commit.slice(0, 12)}-${count}`);
    const run = await checkout.measure(out);
    await removeFolder(out);
    // A problem of one file or entry spares the others. One of the whole run, such as a counted compiler, spoils all.
    const spoiled = ofSeverity(run.notices, 'problem').find(({ subject }) => subject === undefined);
    if (spoiled) throw new SideError(`Commit ${commit.slice(0, 7)} gave no usable results. ${spoiled.message}`, false);

    if (count <= RECORDED_PER_COMMIT && !isDoubted(run.notices)) this.recordable.push({ commit, run });
    return figuresOf(root, recipe.benchmark, run, this.policy);
  }
}
