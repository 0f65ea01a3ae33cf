import type { Notice } from '../common/notice';
import type { Judgement } from '../judge/model';
import type { Dialect } from '../policy/catalogue';
import type { Explanation } from '../profile/model';
import type { SavedCalibration } from '../tuning/saved-calibration';
import type { ResultPath } from '../workspace/benchmarks-file';
import type { ResultLocator } from './locator';
import type { AppliedPolicy } from './policies';
import type { KeptExplanation } from './profiles';
import type { GitFacts } from './repository';

/** One root at one moment. Nothing in it changes: a change gives a new snapshot, so any part of it can key a cache. */
export interface Project {
  readonly root: string;
  /** Some results are still to be read, so the project's verdict is not known yet. */
  readonly loading: boolean;
  /** The latest results of each benchmark, newest first. */
  readonly benchmarks: readonly Benchmark[];
  /** Where results were sought, from the root. */
  readonly searched: readonly string[];
  /** The baselines that have no results to compare with them. Only one in a benchmark's folder names its benchmark. */
  readonly headless: readonly (LoadFailure & { readonly benchmark?: string })[];
  /** Each file that could not be read, once. */
  readonly failures: readonly LoadFailure[];
  /** The latest of each benchmark. */
  readonly calibrations: readonly SavedCalibration[];
  /** The stored ones that are no older than their benchmark's results. Only an editor's projects have them. */
  readonly explanations: readonly KeptExplanation[];
  /** Counts the changes to source files, which move entries without changing a verdict. */
  readonly sourceRevision: number;
}

export interface LoadFailure {
  readonly path: string;
  readonly message: string;
}

/** A benchmark that has no results to judge, among others that have. */
export interface Unjudged {
  readonly name: string;
  readonly problem: Notice;
}

/** The latest results of one benchmark, judged. It stays the same object until something in it changes. */
export interface Benchmark {
  /** Unique over projects, and the same after a reload or restart. */
  readonly id: string;
  readonly name: string;
  readonly root: string;
  /** What was judged: baselines first, head last. */
  readonly paths: readonly ResultPath[];
  /** The same for showing, from the root. */
  readonly sides: readonly string[];
  /** When the results were written, in milliseconds since 1970. */
  readonly modified: number;
  /** The user chose these files by hand. */
  readonly opened: boolean;
  /** Set when the newest results cannot be read. The judgement is then `invalid`, and has no rows. */
  readonly failure?: LoadFailure;
  /** The kind of file that judges these results. */
  readonly dialect: Dialect;
  readonly policy?: AppliedPolicy;
  /** Under the policy that applies. For a saved comparison with a policy, this is the preview. */
  readonly judgement: Judgement;
  /** The recorded verdict, repeated, when the results hold one. */
  readonly recorded?: Judgement;
  /** Set when the measured commit is not in the history of what is checked out. */
  readonly commitState?: GitFacts['ancestry'];
  /** What qualifies every finding, such as a policy with errors. All but the notes are in the judgement too. */
  readonly notices: readonly Notice[];
  /** The causes of its regression, when `run --explain` looked for them. */
  readonly explanation?: Explanation;
  /** Where its entries are in the source as it is now. */
  readonly source: ResultLocator;
}
