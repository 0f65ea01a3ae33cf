import type { State } from '../common/state';

/** Server to client, whenever it changes. */
export const STATUS = 'hotpathLens/status';

export interface Status {
  /** The worst over all benchmarks, or `none` while there is no verdict. */
  readonly state: State | 'none';
  /** Short and plain, such as "3 regressions in CI, 1 with this policy". With several benchmarks it names the worst. */
  readonly text: string;
  /** The id under which the panel shows the verdict that `text` gives. */
  readonly worstId?: string;
  readonly loading: boolean;
  /** Worst first. */
  readonly benchmarks: readonly BenchmarkStatus[];
  /** The URI of each project's root. */
  readonly roots: readonly string[];
}

/** Every text is plain and may hold users' words, so escape it before showing it as Markdown. */
export interface BenchmarkStatus {
  readonly id: string;
  readonly name: string;
  /** The name, with the project's where there are several. */
  readonly label: string;
  readonly dialect: 'policy' | 'gate';
  readonly rootUri: string;
  readonly state: State;
  readonly text: string;
  /** The files that were judged, from the root. */
  readonly files: readonly string[];
  /** The new results' file or folder, from the root. */
  readonly head: string;
  /** The user chose the files by hand. */
  readonly opened: boolean;
  /** Head is a saved comparison, and not one whole run. */
  readonly isComparison: boolean;
  readonly unreadable: boolean;
  /** The policy that applies: its path from the root, or where else it came from. */
  readonly policy?: string;
  /** Absent when the policy is embedded in the results. */
  readonly policyUri?: string;
  /** Its first few problems and warnings, as sentences. */
  readonly notices: readonly string[];
}
