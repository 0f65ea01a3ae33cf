/** Server to client, whenever it changes. */
export const STATUS = 'hotpathLens/status';

/** From best to worst. `none` is no results at all, and `error` is results or a policy that cannot be trusted. */
export const STATES = [
  'none',
  'passed',
  'outdated',
  'not-judged',
  'incomplete',
  'regressed',
  'error',
  'failed',
] as const;
export type State = (typeof STATES)[number];

export interface Status {
  /** The worst over all benchmarks. */
  readonly state: State;
  /** Short and plain, such as "3 regressions in CI, 1 with this policy". With several benchmarks it names the worst. */
  readonly text: string;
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
  /** The policy that applies: its path from the root, or where else it came from. */
  readonly policy?: string;
  /** Absent when the policy is embedded in the results. */
  readonly policyUri?: string;
  /** Sentences that qualify the verdict, such as that the last valid policy stands. */
  readonly notices: readonly string[];
}
