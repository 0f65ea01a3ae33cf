// Checks that a checkout ran its own code. If it ran the working tree's, any regression would pass.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { type Notice, note, problem, warning } from '../../common/notice';
import { someOf } from '../../common/wording';
import { readText, statsOf } from '../disk';
import { git } from '../git';
import { isInside, labelOf } from '../paths';
import { builtFiles, type Installed, installedFrom, isAmongDependencies, isCode, pythonFolders } from './builds';
import { changesSince, unignoredFiles } from './commits';
import { type Reads, recordsReads, watchReads } from './reads';
import { isHarness, type Recipe, wordsOf } from './recipe';
import type { Relocation } from './relocate';

/** A read in one turn may be the user opening a file. The same read in a second is the benchmark's. */
const WATCHED_TURNS = 2;
/** Time for an editor or a file watcher to show that it is the one that reads. */
const IDLE_MS = 1200;
const MOST_WATCHED = 3000;
const LARGEST_SCRIPT = 2 ** 20;

/** Files that a benchmark reads wherever it gets the project's code from. */
const SCAFFOLDING = /(?:^|\/)(?:\.|(?:test|bench|conftest)[^/]*(?:\/|$)|package\.json$)|\.(?:toml|ini|cfg|lock|md)$/i;

/** What was read in one turn. Git reads files only to see whether they have changed, which hides what the benchmark read. */
interface Seen {
  /** Of the working tree's code, wherever it lies. Without its source files, if git has been there. */
  readonly theirs: readonly string[];
  /** Git has been through the working tree. */
  readonly wasScanned: boolean;
  /** Of the checkout's files, from its top. Absent if git has been there, or if reads cannot be seen. */
  readonly own?: readonly string[];
}

/** One turn under watch. Call `prepared` before the command, and `ended` after it. */
export interface WatchedTurn {
  prepared(): Promise<void>;
  ended(): void;
}

/** What there is to watch for one checkout. Paths start from the top of either tree, unless they are called absolute. */
interface Subject {
  /** Starts a sentence. */
  readonly name: string;
  readonly recipe: Recipe;
  readonly relocation: Relocation;
  readonly files: readonly string[];
  /** The working tree's files that differ from the checkout's, other than the harness and new data. */
  readonly changed: readonly string[];
  /** The harness files that the checkout's commit has in another form, or not at all. */
  readonly given: readonly string[];
  /** Absolute. */
  readonly built: readonly string[];
  readonly python: readonly string[];
  /** Git reads its index before it goes through a tree. Absolute. */
  readonly indexes: { readonly workingTree: string; readonly checkout: string };
  /** Both disks record reads. */
  readonly isVisible: boolean;
}

export class Isolation {
  readonly #turns: Seen[] = [];
  #workingTurn?: Seen;
  #installed: Installed[] = [];

  private constructor(private readonly subject: Subject) {}

  static async of(name: string, commit: string, recipe: Recipe, relocation: Relocation, scratch: string) {
    const { repository, tree } = relocation;
    const [files, changes, builds, workingTree, checkout, ...disks] = await Promise.all([
      unignoredFiles(tree),
      changesSince(repository, commit),
      builtFiles(repository),
      indexOf(repository),
      indexOf(tree),
      recordsReads(scratch),
      recordsReads(dirname(tree)),
    ]);
    const changed = changes.changed.filter((file) => {
      const path = join(repository, file);
      return !isHarness(recipe, path) && existsSync(path) && (existsSync(join(tree, file)) || isCode(path));
    });
    const given = changes.changed.filter((file) => isHarness(recipe, join(repository, file)));
    const hasPython = files.some((file) => /\.py$|pyproject\.toml$/.test(file));
    const python = hasPython ? await pythonFolders(wordsOf(recipe), recipe.cwd) : [];
    const built = builds.filter((path) => !isHarness(recipe, path));
    const [indexes, isVisible] = [{ workingTree, checkout }, disks.every(Boolean)];
    return new Isolation({ name, recipe, relocation, files, changed, given, built, python, indexes, isVisible });
  }

  /** Watches the checkout's first turns, and a turn of the working tree after them. */
  async watch(side: 'checkout' | 'working tree'): Promise<WatchedTurn | undefined> {
    const isOwn = side === 'checkout';
    if (isOwn ? this.#turns.length >= WATCHED_TURNS : this.#workingTurn || this.#turns.length === 0) return undefined;
    const { relocation, files, changed, built, python, indexes, isVisible } = this.subject;
    const { repository, tree } = relocation;
    const watch = (paths: readonly string[]) => watchReads(isVisible ? paths : []);
    const [sources, builds, own, scans] = await Promise.all([
      watch(changed.slice(0, MOST_WATCHED).map((file) => join(repository, file))),
      watch(built.slice(0, MOST_WATCHED)),
      watch(isOwn && this.#turns.length === 0 ? files.map((file) => join(tree, file)) : []),
      watch([indexes.workingTree, indexes.checkout]),
    ]);
    let installed: Reads | undefined;
    return {
      // `prepare` may have installed this side in the other's place.
      prepared: async () => {
        const packages = installedFrom(repository, python);
        if (isOwn) this.#installed = packages;
        installed = await watch(packages.flatMap((each) => each.files));
      },
      ended: () => {
        const scanned = [...scans.used(), ...scans.written()];
        const wasScanned = scanned.includes(indexes.workingTree);
        // Many tools read a file that the user has just saved.
        const saved = sources.written();
        const read = wasScanned ? [] : sources.used().filter((path) => !saved.includes(path));
        const seen = {
          theirs: [...read, ...builds.used(), ...(installed?.used() ?? [])],
          wasScanned,
          own:
            isVisible && !scanned.includes(indexes.checkout)
              ? own.used().map((path) => labelOf(tree, path))
              : undefined,
        };
        if (isOwn) this.#turns.push(seen);
        else this.#workingTurn = seen;
      },
    };
  }

  /** The surest thing that can be said, if anything is amiss. */
  async notices(): Promise<Notice[]> {
    const { changed, isVisible } = this.subject;
    const [first, second] = this.#turns;
    if (!first) return [];
    const { own } = first;
    const ranOwnChanges = own?.some((file) => changed.includes(file));
    const suspects = [...new Set(this.#turns.flatMap(({ theirs }) => theirs))];
    const byOthers = suspects.length > 0 ? await readWhileIdle(suspects) : [];
    const reached = suspects.filter((path) => !byOthers.includes(path));
    // A file that the working tree's benchmark uses too, while the checkout's own changes lie unread, is no accident.
    const witnesses = [first, second, ranOwnChanges === false ? this.#workingTurn : undefined];
    const confirmed = reached.filter((path) => witnesses.filter((seen) => seen?.theirs.includes(path)).length > 1);
    if (confirmed.length > 0) return [problem('same-code', this.#reaching(confirmed), { subject: 'baseline' })];

    const code = ranOwnChanges === false ? reached.filter(isCode) : [];
    if (code.length > 0) return [warning('same-code', this.#reaching(code))];
    const isBlind = !isVisible || byOthers.length > 0 || this.#turns.some(({ wasScanned }) => wasScanned);
    const doubts = [
      ...(isBlind && !ranOwnChanges ? this.#openRoutes() : []),
      ...(own ? (ranOwnChanges ? this.#headRanOldBuild(own) : this.#ranNoCode(own)) : []),
    ];
    const shared = this.#sharedPrograms().map((message) => (isVisible ? note : warning)('same-code', message));
    return [...doubts.map((message) => warning('same-code', message)), ...shared];
  }

  /** What may explain a failure of the checkout, and what to do about it. */
  advice(): string[] {
    const { name, recipe, relocation, files, changed, given, built } = this.subject;
    const { repository, missing } = relocation;
    const isNew = (path: string) => [...changed, ...files].some((file) => isInside(path, file));
    const [added, ignored] = [[...missing].filter(isNew), [...missing].filter((path) => !isNew(path))];
    const folders = built.map((path) => labelOf(repository, path)).filter((file) => !file.includes('__pycache__'));
    const isBuilt = recipe.prepare ?? recipe.build ?? recipe.command[0] === 'cargo';
    const unmade =
      ignored.length > 0 || isBuilt ? ignored : [...new Set(folders.map((file) => file.replace(/\/.*/, '')))];
    return [
      added.length > 0 && `${name} has no ${someOf(added)}; add it to \`harness\` if it is part of the benchmark.`,
      given.length > 0 &&
        `${name} was given the working tree's ${someOf(given)}. If that calls code which is new, move those cases to a file outside \`harness\`.`,
      unmade.length > 0 &&
        `${name} has only committed files, and so no ${someOf(unmade)}; if it needs that, make it in \`prepare\`. Put tools that both sides share on PATH, and output in \`{out}\`.`,
    ].filter((sentence) => sentence !== false);
  }

  #reaching(paths: readonly string[]): string {
    const { name, relocation } = this.subject;
    const copy = this.#installed.find(({ files }) => files.some((file) => paths.includes(file)));
    const isPython = paths.some((path) => /\.pyc?$/.test(path));
    const from = copy ?? (isPython ? this.#installed.find(({ installer }) => installer === 'pip') : undefined);
    if (from) {
      return `${name} ran \`${from.name}\` as it is installed from the working tree, so it did not measure its own code. ${installAdvice(from)}`;
    }
    const labels = paths.map((path) => labelOf(relocation.repository, path));
    return `${name} read the working tree's ${someOf(labels)}, so it did not measure its own code. Reach the project by relative paths, not by an absolute path, a link or PATH, and build or install each side in \`prepare\`. A file that both sides should share belongs in \`harness\`, and a shared tool outside the repository.`;
  }

  /** A copy that nothing records, as after `make install`, shows only in that the checkout goes unused. */
  #ranNoCode(own: readonly string[]): string[] {
    const { name, recipe, relocation, changed } = this.subject;
    const { repository } = relocation;
    const named = recipe.command.map((word) => resolve(recipe.cwd, word));
    const isProject = (file: string) =>
      !SCAFFOLDING.test(file) && !named.includes(join(repository, file)) && !isHarness(recipe, join(repository, file));
    const code = changed.filter((file) => !SCAFFOLDING.test(file) && isCode(join(repository, file)));
    if (code.length === 0 || own.some(isProject)) return [];
    return [
      `${name} read neither its ${someOf(code)} nor any other code of the project, so both sides may have run one installed program. Build or install each side in \`prepare\`.`,
    ];
  }

  /** A checkout's files are the newer, so in a shared build folder `make` takes its build for the working tree's too. */
  #headRanOldBuild(own: readonly string[]): string[] {
    const { name, relocation, changed } = this.subject;
    // Cargo has a cache for each side, and the working tree's may be anywhere.
    const code = changed.filter(
      (file) => own.includes(file) && !file.endsWith('.rs') && isCode(join(relocation.repository, file)),
    );
    if (code.length === 0 || this.#workingTurn?.theirs.length !== 0 || this.#workingTurn.wasScanned) return [];
    return [
      `${name} read its ${someOf(code)}, but the working tree read neither its own nor a build of it, so both sides may have run one build. Keep the build folder inside the project.`,
    ];
  }

  /** Where reads cannot be seen, these are the routes that can be known beforehand. */
  #openRoutes(): string[] {
    const { name, recipe, relocation } = this.subject;
    const { repository, tree } = relocation;
    const scripts = wordsOf(recipe)
      .map((word) => relocation.inCheckout(resolve(recipe.cwd, word)))
      .filter((path) => (statsOf(path)?.size ?? Infinity) < LARGEST_SCRIPT && readText(path)?.includes(repository));
    return [
      ...this.#installed.map(
        (each) =>
          `${name} may have run \`${each.name}\` as it is installed from the working tree. ${installAdvice(each)}`,
      ),
      ...scripts.map(
        (path) =>
          `\`${labelOf(tree, path)}\` names the working tree by its absolute path, so both sides may have run the same code. Use a relative path.`,
      ),
    ];
  }

  #sharedPrograms(): string[] {
    const { repository, shared } = this.subject.relocation;
    const folders = [...shared].filter((folder) => !isAmongDependencies(repository, folder));
    const labels = someOf(folders.map((folder) => relative(repository, folder)));
    return folders.length > 0
      ? [
          `PATH holds ${labels}, which only the working tree has, so both sides get the same programs from there. Build them in \`prepare\`.`,
        ]
      : [];
  }
}

async function indexOf(tree: string): Promise<string> {
  return resolve(tree, (await git(tree, ['rev-parse', '--git-path', 'index'])).stdout.trim());
}

function installAdvice({ installer }: Installed): string {
  const command = installer === 'pip' ? '"pip", "install", "-e", "."' : '"cargo", "install", "--path", "."';
  return `Install each side before it is measured: \`prepare = [${command}]\`.`;
}

/** Watching a file is an event for file watchers, and some then read it. */
async function readWhileIdle(paths: readonly string[]): Promise<string[]> {
  const reads = await watchReads(paths);
  await wait(IDLE_MS);
  return reads.used();
}
