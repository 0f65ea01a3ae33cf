import { posix } from 'node:path';
import { groupBy } from '../common/group-by';

/** How `setup` finds one tool's benchmarks in a project, and what it writes for them. */
export interface Setup {
  /** The name of a file that marks a project in the tool's language. */
  readonly manifest: RegExp;
  find(project: ProjectTree): Suite[];
  /** The smallest benchmark that would do, for a project that has none. */
  readonly example: Example;
}

export interface Example {
  readonly path: string;
  readonly text: string;
  /** What else it takes, as a sentence. */
  readonly needs?: string;
}

/** A project's files. Paths start from the root and have forward slashes. The root itself is `.`. */
export interface ProjectTree {
  /** Without dependencies, test data and what git ignores. */
  readonly files: readonly string[];
  /** What git ignores. A folder that it ignores as a whole is one path, which ends with a slash. */
  readonly ignored: readonly string[];
  /** Empty when there is no such file. */
  read(path: string): string;
  /** The content of a JSON or TOML file, or nothing when that is broken. */
  data(path: string): unknown;
  exists(path: string): boolean;
  hasProgram(name: string): boolean;
  readonly isWindows: boolean;
}

/** The benchmarks that one command measures. */
export interface Suite {
  /** The folder of its manifest. */
  readonly folder: string;
  /** The files that hold the benchmarks. */
  readonly sources: readonly string[];
  readonly table: SuiteTable;
  /** The sections that its results will hold. */
  readonly sections: readonly string[];
  /** What the user must still do or check, as sentences. */
  readonly notes?: readonly string[];
  /** What installs its tools and its profiler on a GitHub runner. */
  readonly ci: readonly CiStep[];
}

/** The keys of its table in `benchmarks.toml`. */
export interface SuiteTable {
  readonly prepare?: readonly string[];
  readonly build?: readonly string[];
  readonly command: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly harness: readonly string[];
  /** It counts and does not time, so one measurement of each side is enough. */
  readonly isExact?: boolean;
}

export type CiStep =
  | { readonly uses: string; readonly with?: Readonly<Record<string, string>> }
  /** The words of a command, or a script that holds no text of the project's. */
  | { readonly run: readonly string[] | string; readonly folder?: string };

export function filesNamed({ files }: ProjectTree, name: RegExp): string[] {
  return files.filter((file) => name.test(posix.basename(file)));
}

export function isUnder(folder: string, path: string): boolean {
  return folder === '.' || path.startsWith(`${folder}/`);
}

/** Projects differ in whether they commit these, so those that git ignores count too. */
export function lockFiles({ files, ignored }: ProjectTree, ...names: string[]): string[] {
  return [...files, ...ignored].filter((file) => names.includes(posix.basename(file)));
}

/** The nearest of some files that lies in the folder of `path` or above it. */
export function nearest(candidates: readonly string[], path: string): string | undefined {
  const depth = (file: string) => file.split('/').length;
  return candidates.filter((file) => isUnder(posix.dirname(file), path)).sort((a, b) => depth(b) - depth(a))[0];
}

/** Files by the manifest that they belong to. Those that have none are left out. */
export function byManifest(manifests: readonly string[], files: readonly string[]): [string, string[]][] {
  return [...groupBy(files, (file) => nearest(manifests, file) ?? '')].filter(([manifest]) => manifest !== '');
}

/**
 * The files whose paths say that they are only benchmarks. A harness that held the code under test would hide every
 * change to it, and one that held ordinary tests would often not compile in the baseline.
 */
export function harnessAmong(sources: readonly string[]): string[] {
  return sources.filter((file) => /bench|(?:^|[/_.-])perf(?:ormance)?[/_.-]/i.test(file));
}
