// The benchmarks that are written in a source file, and the recipe that measures one of them alone.
import { basename, dirname, join, parse, resolve } from 'node:path';
import { groupBy } from '../common/group-by';
import { InputError } from '../common/input-error';
import type { BenchmarkEntry, Method } from '../policy/benchmarks';
import { languageOf } from '../source/languages';
import type { SourceFile } from '../source/source-file';
import { loadSelectors, TOOLS } from '../tools/registry';
import type { Invocation, SourceBenchmark, Surroundings } from '../tools/selector';
import { BENCHMARKS_FILE, readBenchmarksFile } from '../workspace/benchmarks-file';
import { namesIn, readText } from '../workspace/disk';
import { foldersUp, isInside } from '../workspace/paths';
import { topOf } from '../workspace/root';
import type { Recipe, RecipeChoices } from '../workspace/run/recipe';

export interface FoundBenchmark extends SourceBenchmark {
  readonly file: SourceFile;
  /** Matches a command that starts its tool. */
  readonly program: RegExp;
}

/** In the order of the text. Two of one name are left out, since no filter could tell them apart. */
export async function benchmarksIn(file: SourceFile): Promise<FoundBenchmark[]> {
  const { path, text } = file;
  const selectors = (await loadSelectors()).filter(({ language }) => language === languageOf(path));
  const definitions = await file.definitions();
  const found = selectors.flatMap((selector) =>
    selector.benchmarksIn({ path, text, definitions }).map((each) => ({ ...each, file, program: selector.program })),
  );
  return [...groupBy(found, ({ name }) => name).values()]
    .flatMap((same) => (same.length === 1 ? same : []))
    .sort((a, b) => a.definition.name.start - b.definition.name.start);
}

export type SingleChoices = Pick<RecipeChoices, 'benchmark' | 'harness'> & Omit<Method, 'measure'>;

/** The steps, variables and harness are those of its table, if it has one. The command is narrowed to it. */
export async function recipeFor(
  root: string,
  found: FoundBenchmark,
  choices: SingleChoices,
): Promise<Recipe & Pick<Invocation, 'needsNodeModules'>> {
  const table = await tableFor(root, found, choices.benchmark);
  const { command, cwd, env, build, needsNodeModules } = found.invocation(surroundingsOf(root, found, table));
  const hasSteps = (table?.prepare ?? table?.build) !== undefined;
  const { rounds = table?.rounds, maxRounds = table?.maxRounds, timeLimit = table?.timeLimit } = choices;
  return {
    ...table,
    command,
    cwd,
    rounds,
    maxRounds,
    timeLimit,
    benchmark: table?.name ?? choices.benchmark ?? 'default',
    build: hasSteps ? table?.build : build,
    needsNodeModules: needsNodeModules && !hasSteps,
    env: { ...env, ...table?.env },
    harness: [
      ...(table?.harness ?? []).map((path) => resolve(root, path)),
      ...(choices.harness ?? []).map((path) => resolve(path)),
    ],
    measure: undefined,
    isTyped: true,
  };
}

/** A table that names the file comes before one that only starts its tool. */
async function tableFor(root: string, { file, program }: FoundBenchmark, chosen?: string) {
  const { benchmarks, failure } = await readBenchmarksFile(root);
  if (failure) throw new InputError(failure);
  if (chosen !== undefined) {
    const table = benchmarks.find(({ name }) => name === chosen);
    if (table || benchmarks.length === 0) return table;
    throw new InputError(`${BENCHMARKS_FILE} has no benchmark \`${chosen}\`.`);
  }
  const holdsFile = (word: string) => resolve(root, word) !== root && isInside(resolve(root, word), file.path);
  const namesFile = (word: string) => holdsFile(word) || basename(word) === parse(file.path).name;
  const otherPrograms = [
    ...(await loadSelectors()).map((selector) => selector.program),
    ...TOOLS.map(({ name }) => new RegExp(`^${name}\\b`)),
  ];
  const fitOf = ({ command = [], harness }: BenchmarkEntry) => {
    const startsTool = program.test(command.join(' '));
    // A script, as in `make bench`, may start any tool.
    if (!startsTool && otherPrograms.some((other) => other.test(command.join(' ')))) return 0;
    const isNamed = harness.some(holdsFile) || command.some(namesFile);
    return 2 * Number(startsTool) + 2 * Number(isNamed) + Number(benchmarks.length === 1);
  };
  return benchmarks.filter(fitOf).sort((a, b) => fitOf(b) - fitOf(a))[0];
}

function surroundingsOf(root: string, { file, program }: FoundBenchmark, table?: BenchmarkEntry): Surroundings {
  const top = topOf(root);
  const folders = foldersUp(dirname(file.path)).filter((folder) => isInside(top, folder));
  const command = table?.command ?? [];
  return {
    root,
    namesIn,
    read: readText,
    command: program.test(command.join(' ')) ? command : [],
    findUp: (pattern) =>
      folders.flatMap((folder) => namesIn(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []))),
  };
}
