import type { Disposable, Range } from 'vscode-languageserver';
import type { Judgement } from '../judge/model';
import type { Dialect } from '../policy/catalogue';
import type { Policy } from '../policy/model';
import type { ParsedPolicy } from '../policy/parse';
import type { Settings } from '../protocol/settings';
import type { Target } from '../source/target';
import type { SavedCalibration } from '../tuning/saved-calibration';

/** What the server has loaded and judged. Features read it, and never load or judge themselves. */
export interface Session {
  readonly settings: Settings;
  /** The client has our commands. */
  readonly clientCommands: boolean;
  /** Until this resolves, there are no projects. */
  readonly started: Promise<void>;
  projects(): readonly ProjectState[];
  /** Over all projects, the newest results first within each. */
  benchmarks(): readonly Benchmark[];
  benchmark(id: string): Benchmark | undefined;
  /** The benchmarks that a policy or gate file applies to. */
  judgedBy(path: string): readonly Benchmark[];
  /** Called after results, a policy, the settings or the loading state changed. */
  onChange(listener: () => void): Disposable;
  /** Where an entry is in the current text. Nothing when it is ambiguous, external or gone. */
  locate(benchmark: Benchmark, target: Target): Promise<Place | undefined>;
  /** As `locate` for many entries, with a sentence for each that was not located. */
  locateAll(benchmark: Benchmark, targets: readonly Target[]): Promise<Whereabouts[]>;
  /** The open buffer's text, else the file's. */
  textOf(path: string): string | undefined;
  uriOf(path: string): string;
}

export interface ProjectState {
  readonly root: string;
  readonly loading: boolean;
  /** Where results were sought, from the root. */
  readonly searched: readonly string[];
  /** A sentence for each result that could not be read. An earlier good one may still stand. */
  readonly failures: readonly LoadFailure[];
  /** The latest of each benchmark. */
  readonly calibrations?: readonly SavedCalibration[];
}

export interface LoadFailure {
  readonly path: string;
  readonly message: string;
}

/** The latest result of one benchmark, judged. It is replaced as a whole on any change, so it can key a cache. */
export interface Benchmark {
  /** Unique over projects, and the same after a reload or restart. */
  readonly id: string;
  readonly name: string;
  readonly root: string;
  /** The paths that were judged: baselines first, head last. */
  readonly files: readonly string[];
  /** The same for showing, one for each side, from the root. */
  readonly sides: readonly string[];
  /** When the results were written, in milliseconds since 1970. */
  readonly modified: number;
  /** The user chose these files by hand. */
  readonly opened: boolean;
  /** The kind of file that judges these results. */
  readonly dialect: Dialect;
  readonly policy?: AppliedPolicy;
  /** Under the policy that applies. For a recorded comparison with a policy, this is the preview. */
  readonly judgement: Judgement;
  /** The recorded verdict, repeated, when the results hold one. */
  readonly recorded?: Judgement;
  /** Set when the measured commit is `elsewhere` (not in the current history) or `unknown` to git. */
  readonly history?: 'elsewhere' | 'unknown';
  /** Plain sentences that qualify the verdict: an invalid policy, a half-written result, another branch. */
  readonly notices: readonly string[];
}

export interface AppliedPolicy {
  /** Absent when it is embedded in the results. */
  readonly path?: string;
  /** Its path from the root, or where else it came from. */
  readonly label: string;
  /** `last-valid`: the text is invalid now and an earlier one stands. `invalid`: it never was valid. */
  readonly state: 'valid' | 'last-valid' | 'invalid';
  /** What judged. Its spans fit the file only while the state is `valid`. */
  readonly policy?: Policy;
  /** The text as it is now, which answers edit. Absent when it is embedded or cannot be read. */
  readonly parsed?: ParsedPolicy;
  /** The open buffer differs from the file. */
  readonly unsaved: boolean;
}

export interface Place {
  readonly path: string;
  readonly uri: string;
  /** The name or literal that stands for the entry. */
  readonly range: Range;
  /** The whole definition, for an excerpt. */
  readonly extent: Range;
  /** The code is known to differ from what was measured. */
  readonly changed: boolean;
}

export type Whereabouts =
  { readonly place: Place } | { readonly place?: undefined; readonly code?: string; readonly reason: string };
