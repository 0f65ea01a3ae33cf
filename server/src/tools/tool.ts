import type { Comparison } from '../results/comparison';
import type { Content } from '../results/input/content';
import type { ResultFile } from '../results/input/result-file';
import type { Run } from '../results/model';
import type { Reading } from '../results/reading';
import type { Locator } from '../source/query';
import type { Target } from '../source/target';
import type { Selector } from './selector';
import type { Setup } from './setup';

/**
 * All that the rest of the product knows about one tool. It is the export of the tool's `index.ts`, which is loaded at
 * every start, so that file holds only data and quick tests, and reaches the rest of its folder with `import()`.
 */
export interface Tool {
  /** Stored in runs and printed in JSON, so it never changes. */
  readonly name: string;
  /** What a sentence calls it, after "results from". */
  readonly title: string;
  /** The ids of the catalogue's sections that it can measure. Any other section of a gate does not apply to it. */
  readonly sections: readonly string[];
  /** By a run's `format`, those among them that such a run can never hold. */
  readonly neverIn?: Readonly<Record<string, readonly string[]>>;
  readonly formats: readonly Format[];
  readonly tree?: Tree;
  /** The paths of other files that it writes into a folder of results. They are passed over without a word. */
  readonly besideResults?: RegExp;
  /** Absent when its entries have no place in source. */
  loadLocator?(): Promise<Locator>;
  /** Absent when it cannot be told to run one benchmark of a source file alone. */
  loadSelector?(): Promise<Selector>;
  /** The start of the key that an entry shares with its module, class or group. Nothing for another tool's entry. */
  groupOf?(target: Target): string | undefined;
  readonly recipe?: ToolRecipe;
  /** Absent when a project's files cannot say how to run it. */
  loadSetup?(): Promise<Setup>;
}

/** A whole run, or the cases of one file, which are assembled with those of the files beside it. */
type ToolResult = Run | Reading;

/** One kind of file. It is known by its content, never by its name. */
export type Format<Result extends ToolResult | Comparison = ToolResult> =
  /** One JSON document. */
  | { readonly kind: 'json'; matches(json: unknown): boolean; read(json: unknown, file: ResultFile): Promise<Result> }
  /** A series of records, too long to hold whole. `start` is its first 64 KB. */
  | { readonly kind: 'stream'; matches(start: string): boolean; read(content: Content): Promise<Result> }
  /** Console output. It is tried only on what is not JSON. */
  | { readonly kind: 'text'; matches(text: string): boolean; read(text: string, file: ResultFile): Promise<Result> };

/** For a tool that spreads a run over a tree of folders, and keeps earlier runs there as saved baselines. */
export interface Tree {
  /** Where the tool writes it unless told otherwise, from the project's root. */
  readonly defaultPath: string;
  /** The name under which it keeps the latest run. */
  readonly latest: string;
  /** A folder with a file of this name holds one case of the saved baseline that the folder is named after. */
  readonly marker: string;
  /** Reads the files that belong to the tree, and hands back the others. Nothing when the folder holds no tree. */
  read(files: readonly ResultFile[], options: FolderOptions): Promise<TreeReading | undefined>;
}

export interface TreeReading {
  readonly reading: Reading;
  readonly others: readonly ResultFile[];
}

export interface FolderOptions {
  /** What messages call the folder. */
  readonly label: string;
  /** The run to read from a tool's tree, in place of the latest. */
  readonly savedBaseline?: string;
}

/** How a project measures with the tool. `{out}` is the folder for one side's results. */
export interface ToolRecipe {
  /** A typical `command` for `benchmarks.toml`. A word in capitals is for the user to replace. */
  readonly command: readonly string[];
  /** Variables that send the results to `{out}`. `run` cannot know what a command starts, so it always sets them. */
  readonly env?: Readonly<Record<string, string>>;
  /** Matches the command lines whose results are on standard error. Of any other, `run` reads standard output. */
  readonly printsToStandardError?: RegExp;
  /** The status that it ends with, its results written, when they cross a threshold of its own. */
  readonly thresholdStatus?: number;
}
