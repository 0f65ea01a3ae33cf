import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../common/input-error';
import { someOf } from '../../common/wording';
import type { BenchmarkEntry, Method } from '../../policy/benchmarks';
import { BENCHMARKS_FILE, readBenchmarksFile } from '../benchmarks-file';
import { isInside } from '../paths';
import { realFolder } from './commits';

/** How one benchmark is measured. Paths are absolute, and in the working tree. */
export interface Recipe
  extends Method,
    Pick<BenchmarkEntry, 'prepare' | 'build' | 'profile' | 'service' | 'env' | 'exitCodes'> {
  readonly benchmark: string;
  readonly command: readonly string[];
  /** The command was given after `--`, and is not the table's. */
  readonly isTyped: boolean;
  /** Where the command runs. The rest runs in the root. */
  readonly cwd: string;
  readonly harness: readonly string[];
  /** Nothing may run in the working tree, not even `prepare` to undo what a checkout installed. */
  readonly leavesWorkingTree?: boolean;
}

export interface RecipeChoices extends Method {
  readonly benchmark?: string;
  /** Replaces the table's command. Like the harness paths, it starts from the working directory. */
  readonly command: readonly string[];
  readonly harness?: readonly string[];
}

export async function readRecipe(root: string, choices: RecipeChoices): Promise<Recipe> {
  const { benchmarks, failure } = await readBenchmarksFile(root);
  if (failure) throw new InputError(failure);
  const typed = choices.command.length > 0;
  const runnable = benchmarks.filter(({ command }) => command).map(({ name }) => name);
  const benchmark = choices.benchmark ?? (!typed && runnable.length === 1 ? runnable[0] : undefined) ?? 'default';
  if (benchmark.startsWith('.')) {
    throw new InputError(`\`${benchmark}\` starts with a dot, and results in a hidden folder would never be found.`);
  }
  const entry = benchmarks.find(({ name }) => name === benchmark);
  const command = typed ? choices.command : entry?.command;
  if (!command) {
    const others = runnable.length > 0 ? `choose ${someOf(runnable)} with --benchmark` : 'run `hotpath-lens setup`';
    throw new InputError(
      `${BENCHMARKS_FILE}: benchmark \`${benchmark}\` has no \`command\`; ${others}, or write the command there or after \`--\`.`,
    );
  }
  const harness = [
    ...(entry?.harness ?? []).map((path) => resolve(root, path)),
    ...(choices.harness ?? []).map((path) => resolve(path)),
  ].map((path) => join(realFolder(dirname(path)), basename(path)));
  const cwd = realFolder(typed ? process.cwd() : root);
  const {
    rounds = entry?.rounds,
    maxRounds = entry?.maxRounds,
    timeLimit = entry?.timeLimit,
    measure = entry?.measure,
  } = choices;
  return { env: {}, ...entry, rounds, maxRounds, timeLimit, measure, benchmark, command, isTyped: typed, cwd, harness };
}

/** Every word of the recipe's commands, with those inside a quoted command or after `=`. Some of them are paths. */
export function wordsOf({ command, prepare = [], build = [], service }: Recipe): string[] {
  const words = [...command, ...prepare, ...build, ...(service?.command ?? [])];
  return [...new Set(words.flatMap((word) => [word, ...word.split(/[\s='"]+/)]).filter(Boolean))];
}

export function isHarness({ harness }: Recipe, path: string): boolean {
  return harness.some((folder) => isInside(folder, path));
}
