import type { Location, Position, WorkspaceEdit } from 'vscode-languageserver';
import type { AnswerRef, RegressionArgument, RevealPolicyArgument } from './commands';

/** Client to server, by method. A refusal is a response error whose message is a sentence for the user. */
export interface Requests {
  /** Reads every result again. Answers once the results are judged. */
  'hotpathLens/reload': { params: Record<string, never>; result: null };
  /** Looks for changes now, as on window focus or after a run. Answers once the results are judged. */
  'hotpathLens/refresh': { params: Record<string, never>; result: null };
  /** Shows any result file or folder in place of its benchmark's latest, until a newer result is written. */
  'hotpathLens/openResults': { params: OpenResultsParams; result: OpenedResults };
  /** Forgets files opened by hand. */
  'hotpathLens/closeResults': { params: Record<string, never>; result: null };
  /** The names of the baselines that a Criterion tree has saved. Any other path has none. */
  'hotpathLens/savedBaselines': { params: { readonly headUri: string }; result: string[] };
  /** The finding after or before a place, wrapping around. Null when there is none. */
  'hotpathLens/adjacentFinding': { params: AdjacentFindingParams; result: Location | null };
  /** The text of a first policy or gate. The client writes the file. */
  'hotpathLens/starter': { params: StarterParams; result: Starter };
  /** The edit that makes `benchmarks.toml` point at a benchmark's opened results. A name in use is refused. */
  'hotpathLens/benchmarkEntry': { params: BenchmarkEntryParams; result: FileEdit };
  /** What a command can offer to choose from. */
  'hotpathLens/project': { params: InProject; result: ProjectSummary };
  /** Keeps a fetched comparison. One that cannot be used is refused, and the earlier one stays. */
  'hotpathLens/saveComparison': { params: SaveComparisonParams; result: null };
  'hotpathLens/answer': { params: AnswerParams; result: FileEdit };
  'hotpathLens/regression': { params: RegressionArgument; result: RegressionFacts };
  /** What the latest results say about the regressions of earlier ones. */
  'hotpathLens/recheck': { params: RecheckParams; result: Recheck };
  /** Reads one profile, and gives the id of its flame graph. */
  'hotpathLens/openProfile': { params: { readonly uri: string }; result: string };
}

/** Any file or folder in the project that is meant. Without one, the first project. */
export interface InProject {
  readonly uri?: string;
}

export interface OpenResultsParams {
  /** A comparison, or the head of one. */
  readonly headUri: string;
  readonly baseUris?: readonly string[];
  /** A baseline that head's Criterion tree has saved. */
  readonly savedBaseline?: string;
  readonly benchmark?: string;
}

export interface OpenedResults {
  readonly benchmarkId: string;
  readonly name: string;
  readonly rootUri: string;
  /** The kind of file that judges these results. */
  readonly dialect: 'policy' | 'gate';
  /** Without one, offer a starter. */
  readonly hasPolicy: boolean;
  /** They lie inside the root but would not be found again, so offer an entry in `benchmarks.toml`. */
  readonly needsEntry: boolean;
}

export interface AdjacentFindingParams {
  readonly direction: 'next' | 'previous';
  readonly uri?: string;
  readonly position?: Position;
}

export interface StarterParams extends InProject {
  /** The results to start from. Without it, the project's newest. */
  readonly benchmarkId?: string;
  /** Without it, the kind that the results need, else a policy. */
  readonly dialect?: 'policy' | 'gate';
}

export interface Starter {
  readonly uri: string;
  readonly text: string;
  /** The file is already there: open it, and do not overwrite it. */
  readonly exists: boolean;
}

export interface BenchmarkEntryParams {
  readonly benchmarkId: string;
  /** The table's name. Without it, the benchmark's. */
  readonly name?: string;
}

export interface ProjectSummary {
  readonly rootUri: string;
  /** Benchmarks' names, from results, `benchmarks.toml`, and policy and gate files. */
  readonly names: readonly string[];
  /** Those that have a `command` in `benchmarks.toml`. */
  readonly runnable: readonly string[];
  readonly withBaseline: readonly string[];
  /** Those that a new entry in `benchmarks.toml` would overwrite or hide. */
  readonly namesInUse: readonly string[];
  /** Results on disk that are not the ones shown, newest first, from the root. Not all say whose they are. */
  readonly otherHeads: readonly { readonly head: string; readonly benchmark?: string }[];
  readonly calibrations: readonly KeptCalibration[];
  /** Why `benchmarks.toml` cannot be used, and where. */
  readonly error?: RevealPolicyArgument & { readonly message: string };
}

export interface KeptCalibration {
  readonly benchmark: string;
  readonly dialect: 'policy' | 'gate';
  /** The file that shows its suggestions, which may not exist yet. */
  readonly policyUri: string;
  readonly exists: boolean;
}

export interface SaveComparisonParams extends InProject {
  readonly benchmark: string;
  readonly text: string;
}

export interface AnswerParams {
  readonly answer: AnswerRef;
  /** Kept as a comment beside the pattern. */
  readonly reason?: string;
}

export interface RegressionFacts {
  /** Of the benchmark, and of its flame graph. */
  readonly id: string;
  /** Those that were asked about, the gravest first. */
  readonly regressions: readonly RegressionRef[];
  /** For the flags of `explain` that have these names. */
  readonly entry?: string;
  readonly cost?: string;
  /** The commit that the results were compared with, if they name it. */
  readonly baseline?: string;
  /** They make `run` measure in the same way again. */
  readonly runFlags: readonly string[];
  readonly canProfile: boolean;
  /** The stored explanation is of this regression. */
  readonly isExplained: boolean;
  /** Its first suspect, in the text as it is now. */
  readonly cause?: Location & { readonly rank: number };
}

/** Names a regression or a broken budget in a way that outlasts its results. */
export interface RegressionRef {
  readonly key: string;
  readonly section?: string;
  readonly budget?: string;
}

export interface RecheckParams {
  readonly benchmarkId: string;
  readonly regressions: readonly RegressionRef[];
  /** What the user took as the baseline, where the earlier results named none. */
  readonly chosenBaseline?: string;
}

export interface Recheck {
  readonly outcome: 'gone' | 'remains' | 'unknown';
  /** It is gone, and nothing casts doubt on that or else fails. */
  readonly isClean?: boolean;
  readonly message: string;
  /** The gravest that remains. */
  readonly entry?: RegressionRef;
}

/** Apply the edit, then show the place. */
export interface FileEdit extends RevealPolicyArgument {
  readonly edit: WorkspaceEdit;
}

/** What our own client passes as `initializationOptions`. Other clients need pass nothing. */
export interface InitializationOptions {
  /** The client has the commands of `commands.ts`, and wants the status. */
  readonly clientCommands?: boolean;
  /** Workspace Trust, without which git is not run. A client that says nothing is trusted. */
  readonly trusted?: boolean;
  /** The `hotpathLens` section of the settings, so that the first diagnostics already follow them. */
  readonly settings?: unknown;
}

/** Client to server, when trust is granted later. */
export const TRUST = 'hotpathLens/trust';
export interface TrustParams {
  readonly trusted: boolean;
}

/** What the command line sends to the editor that started it, as each step of a measurement begins. */
export interface StepMessage {
  readonly step: string;
}
