import type { Definition } from '../source/definition';
import type { Language } from '../source/languages';

/** How one tool finds the benchmarks in a source file, and runs one of them alone. */
export interface Selector {
  readonly language: Language;
  /** Matches a command that starts the tool, when its words are joined by spaces. */
  readonly program: RegExp;
  /** Only what is surely a benchmark, and what the tool can be told to run. */
  benchmarksIn(file: OutlinedFile): SourceBenchmark[];
}

export interface OutlinedFile {
  /** Absolute, as all paths here are. */
  readonly path: string;
  readonly text: string;
  readonly definitions: readonly Definition[];
}

/** A benchmark as it is written. It may have several cases, such as one for each parameter. */
export interface SourceBenchmark {
  /** Tells it from the others in its file. */
  readonly name: string;
  /** Its entries are those that are located within this. */
  readonly definition: Definition;
  /** The file holds the code under test too, so it must never be copied to the baseline. */
  readonly isInline?: boolean;
  /** Throws an `InputError` if the project must say more. */
  invocation(project: Surroundings): Invocation;
}

/** What lies around a source file. */
export interface Surroundings {
  readonly root: string;
  /** The command of its table in `benchmarks.toml`, if that starts this tool. Otherwise it is empty. */
  readonly command: readonly string[];
  /** The files with such a name in the source file's folder and those above it in the repository, nearest first. */
  findUp(name: RegExp): string[];
  namesIn(folder: string): string[];
  read(path: string): string | undefined;
}

/** How to measure one benchmark. A table's own `env` and `build` come first. */
export interface Invocation {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Runs once a side, in the root. */
  readonly build?: readonly string[];
  /** It needs the packages in `node_modules`, which a checkout lacks. */
  readonly needsNodeModules?: boolean;
}

/** The options of a command that have these names, with their values. A `valued` one may take the next word. */
export function optionsIn(words: readonly string[], { plain, valued }: { plain?: RegExp; valued: RegExp }): string[] {
  return words.flatMap((word, at) => {
    const [name = ''] = word.split('=', 1);
    if (valued.test(name)) return words.slice(at, name === word ? at + 2 : at + 1);
    return plain?.test(name) ? word : [];
  });
}

/** A command up to and including the word that names the tool, as in `uv run pytest`, and the words after that. */
export function splitAt(words: readonly string[], program: RegExp): [start: string[], rest: string[]] {
  const end = words.findIndex((word) => program.test(word)) + 1;
  return end === 0 ? [[], []] : [words.slice(0, end), words.slice(end)];
}
