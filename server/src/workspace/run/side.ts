import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../common/input-error';
import type { Notice } from '../../common/notice';
import { sentences } from '../../common/wording';
import type { Run } from '../../results/model';
import { localFolder } from '../disk';
import { isInside, labelOf } from '../paths';
import { addCheckout, copyLockFiles, removeCheckout, useBuildCache } from './checkout';
import { findRepository } from './commits';
import { copyHarness, readHarness } from './harness';
import { countInstructions, requireValgrind } from './instructions';
import { Isolation } from './isolation';
import type { Recipe } from './recipe';
import { Relocation } from './relocate';
import { measureOnce, runCommand, runStep, type SideFolder, type Turn } from './steps';
import { removeFolder, takeLock, UnsavedError } from './store';

export interface Progress {
  readonly signal: AbortSignal;
  readonly onStep: (sentence: string) => void;
  readonly onWarning: (sentence: string) => void;
}

/** A commit or the working tree. It can be measured any number of times, each time into a new folder `out`. */
export interface Side {
  /** The project's root in this side's tree. */
  readonly root: string;
  /** Runs the recipe's command, and reads the results. */
  measure(out: string, options?: TurnOptions): Promise<Run>;
  /** Runs a command in the same way, and leaves what it wrote for the caller to read. */
  run(out: string, options?: TurnOptions): Promise<void>;
}

export interface Checkout extends Side {
  /** The checkout's top folder, which stands for the repository's. */
  readonly tree: string;
  /** Frees its disk space and its build cache early. */
  remove(): Promise<void>;
}

/** Fields of the recipe to replace for one turn. */
interface TurnOptions extends Partial<Pick<Recipe, 'command' | 'cwd' | 'env'>> {
  /** Runs `prepare` even though the side has not changed. */
  readonly prepareAgain?: boolean;
}

/** A side's `prepare`, `build`, service or command failed, or gave no usable result. */
export class SideError extends InputError {
  constructor(
    message: string,
    /** The side is a checkout that has not had one good turn. */
    readonly neverWorked: boolean,
  ) {
    super(message);
  }
}

/** Lends the sides of one project. Afterwards no checkout is left, and the working tree is the side that is prepared. */
export async function withSides<T>(
  root: string,
  recipe: Recipe,
  progress: Progress,
  work: (sides: Sides) => Promise<T>,
): Promise<T> {
  if (recipe.measure === 'instructions') await requireValgrind();
  const [lock, staging] = [join(localFolder(root), '.lock'), join(root, '.hotpath', '.measuring')];
  const cleanUp = () => removeFolder(staging).catch(leftBehind(progress));
  takeLock(lock);
  let holdsResults = false;
  try {
    await cleanUp();
    // The children of a run that was killed may still write to its folder.
    const sides = new Sides(root, recipe, progress, join(staging, randomUUID()));
    return await work(sides).finally(() => sides.close());
  } catch (error) {
    holdsResults = error instanceof UnsavedError;
    throw error;
  } finally {
    if (!holdsResults) await cleanUp();
    await removeFolder(lock).catch(leftBehind(progress));
  }
}

export class Sides {
  readonly workingTree: Side;
  readonly #workingPlace: SideFolder;
  /** By the slot of their build cache. */
  readonly #checkouts: (Checkout | undefined)[] = [];
  readonly #notices = new Map<string, Notice>();
  readonly #isolations: Isolation[] = [];
  /** `prepare` may install into an environment that all sides share, so only the last side prepared can be run. */
  #prepared?: SideFolder;

  constructor(
    private readonly root: string,
    private readonly recipe: Recipe,
    private readonly progress: Progress,
    /** An empty folder for results, on the same disk as `.hotpath/`. It goes at the end. */
    readonly scratch: string,
  ) {
    mkdirSync(scratch, { recursive: true });
    this.#workingPlace = { name: 'The working tree', root, env: {} };
    this.workingTree = this.#sideAt(this.#workingPlace);
  }

  /** A commit with the working tree's harness. Its name starts the sentences about it. */
  async checkOut(commit: string, name = 'The baseline'): Promise<Checkout> {
    const { recipe, progress } = this;
    const repository = await findRepository(this.root);
    const harness = await readHarness(repository, this.root, recipe.harness);
    const tree = await addCheckout(repository, commit);
    const discard = () => removeCheckout(repository, tree).catch(leftBehind(progress));
    try {
      copyHarness(harness, repository, tree);
      await copyLockFiles(repository, tree);
      const relocation = new Relocation(repository, tree);
      const root = relocation.inCheckout(this.root);
      const absent = [this.root, recipe.cwd].find((folder) => {
        const moved = relocation.inCheckout(folder);
        return !isInside(tree, moved) || !existsSync(moved);
      });
      if (absent) throw new SideError(`${name} has no folder \`${labelOf(repository, absent)}\`.`, true);

      const isolation = await Isolation.of(name, commit, recipe, relocation, this.scratch);
      this.#isolations.push(isolation);
      const slot = [...this.#checkouts, undefined].indexOf(undefined);
      const place = { name, root, relocation, env: useBuildCache(this.root, slot, tree, root) };
      const remove = async () => {
        if (this.#checkouts[slot] !== checkout) return;
        this.#checkouts[slot] = undefined;
        await discard();
      };
      const checkout: Checkout = { ...this.#sideAt(place, isolation), tree, remove };
      this.#checkouts[slot] = checkout;
      return checkout;
    } catch (error) {
      await discard();
      throw error;
    }
  }

  /** What the verdict should say about the turns so far. */
  async notices(): Promise<Notice[]> {
    const found = await Promise.all(this.#isolations.map((isolation) => isolation.notices()));
    return [...found.flat(), ...this.#notices.values()];
  }

  async close(): Promise<void> {
    const { recipe, progress } = this;
    if (recipe.prepare && this.#prepared && recipe.leavesWorkingTree) {
      progress.onWarning("If `prepare` installs something, run it again: another commit's may still be installed.");
    } else if (recipe.prepare && this.#prepared && this.#prepared !== this.#workingPlace) {
      // The user would otherwise go on working with a checkout's package installed.
      const turn = { recipe, place: this.#workingPlace, out: join(this.scratch, '.restore'), signal: progress.signal };
      try {
        progress.signal.throwIfAborted();
        progress.onStep('Preparing the working tree again');
        await runStep(turn, 'prepare step', recipe.prepare);
      } catch (error) {
        const cause = progress.signal.aborted ? '' : `${messageOf(error)} `;
        progress.onWarning(
          `${cause}If \`prepare\` installs something, run it again: the baseline's may still be installed.`,
        );
      }
    }
    for (const checkout of this.#checkouts) await checkout?.remove();
  }

  #sideAt(place: SideFolder, isolation?: Isolation): Side {
    let [isBuilt, hasWorked] = [false, false];
    const take = async <T>(out: string, options: TurnOptions, command: (turn: Turn) => Promise<T>): Promise<T> => {
      const { prepare, build } = this.recipe;
      const turn = { recipe: this.recipe, place, out, signal: this.progress.signal };
      turn.signal.throwIfAborted();
      // Only the working tree's first turn includes its build.
      const latest = isBuilt ? undefined : this.#isolations.at(-1);
      const watched = await (isolation?.watch('checkout') ?? latest?.watch('working tree'));
      try {
        const hasChanged = this.#prepared !== place;
        this.#prepared = place;
        if (prepare && (hasChanged || options.prepareAgain)) await runStep(turn, 'prepare step', prepare);
        if (build && !isBuilt) await runStep(turn, 'build step', build);
        isBuilt = true;
        await watched?.prepared();
        const result = await command({ ...turn, recipe: { ...this.recipe, ...options } });
        watched?.ended();
        hasWorked = true;
        return result;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const advice = isolation?.advice() ?? [];
        throw new SideError(sentences(error.message, ...advice) ?? '', place !== this.#workingPlace && !hasWorked);
      }
    };
    return {
      root: place.root,
      run: async (out, options = {}) => void (await take(out, options, runCommand)),
      measure: async (out, options = {}) => {
        const { run, notices } = await take(
          out,
          options,
          this.recipe.measure === 'instructions' ? countInstructions : measureOnce,
        );
        for (const notice of notices) this.#notices.set(notice.message, notice);
        return run;
      },
    };
  }
}

/** A folder that cannot be removed costs only space, so it must not take the place of a result or of another error. */
function leftBehind({ onWarning }: Progress): (error: unknown) => void {
  return (error) =>
    onWarning(`A temporary folder could not be removed (${messageOf(error)}). The next run tries again.`);
}
