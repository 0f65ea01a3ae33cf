// What an editor says about each benchmark. The header, the picker, the copy and the status bar all take it from here.
import { basename } from 'node:path';
import { messagesOf } from '../common/notice';
import { STATES, type State } from '../common/state';
import { verdictText } from '../render/summary';
import { labelOf } from '../workspace/paths';
import type { Analysis } from './analysis';
import type { Benchmark, LoadFailure, Project } from './model';

export interface ShownVerdict {
  readonly id: string;
  /** Tells it from the others. */
  readonly label: string;
  readonly root: string;
  readonly state: State;
  readonly headline: string;
  /** The files that cannot be read. While there is one, no judgement counts. */
  readonly failures: readonly LoadFailure[];
  /** Sentences, without the failures. */
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
  /** Absent for a project that has nothing to show but its failures. */
  readonly benchmark?: Benchmark;
}

const cache = new WeakMap<Analysis, readonly ShownVerdict[]>();

/** In the order of the projects, and of their benchmarks. */
export function verdictsOf(analysis: Analysis): readonly ShownVerdict[] {
  const verdicts = cache.get(analysis) ?? analysis.projects.flatMap((project) => verdictsIn(analysis, project));
  cache.set(analysis, verdicts);
  return verdicts;
}

/** Among those of one state, what fails the check comes first, and results of another branch last. */
export function worstFirst(verdicts: readonly ShownVerdict[]): ShownVerdict[] {
  const current = ({ benchmark }: ShownVerdict) => Number(benchmark?.commitState !== 'elsewhere');
  const fails = ({ benchmark }: ShownVerdict) => Number(benchmark?.judgement.check === 'failure');
  return verdicts.toSorted(
    (a, b) => STATES.indexOf(b.state) - STATES.indexOf(a.state) || current(b) - current(a) || fails(b) - fails(a),
  );
}

export function hasFailed({ state }: ShownVerdict): boolean {
  return state === 'regressed' || state === 'invalid';
}

/** What is still unread may fail, so only a failure is known early. */
export function worstKnown(analysis: Analysis): ShownVerdict | undefined {
  const [worst] = worstFirst(verdictsOf(analysis));
  return worst && (!analysis.loading || hasFailed(worst)) ? worst : undefined;
}

function verdictsIn(analysis: Analysis, { root, benchmarks, failures: all }: Project): ShownVerdict[] {
  const ofBenchmarks = new Set(benchmarks.map(({ failure }) => failure));
  // Such as benchmarks.toml, without which any result could lose its baseline or its gate.
  const shared = all.filter((failure) => !ofBenchmarks.has(failure));
  const unreadable = (failures: readonly LoadFailure[], what: string) =>
    ({
      root,
      state: 'invalid',
      headline: `Invalid: ${what} cannot be read`,
      failures,
      problems: [],
      warnings: [],
    }) as const;
  const ofProject = shared[0] && unreadable(shared, labelOf(root, shared[0].path));
  if (benchmarks.length === 0) return ofProject ? [{ ...ofProject, id: root, label: basename(root) }] : [];

  return benchmarks.map((benchmark) => {
    const named = { id: benchmark.id, label: analysis.labelOf(benchmark), benchmark };
    if (benchmark.failure) return { ...unreadable([benchmark.failure, ...shared], 'results'), ...named };
    if (ofProject) return { ...ofProject, ...named };
    const { state, problems, warnings } = benchmark.judgement;
    const headline = headlineOf(benchmark);
    return {
      ...named,
      root,
      state,
      headline,
      failures: [],
      problems: messagesOf(problems),
      warnings: messagesOf(warnings),
    };
  });
}

function headlineOf({ judgement, policy, commitState, dialect }: Benchmark): string {
  if (policy?.state === 'invalid') return `Invalid: the ${dialect} has errors`;
  const text = verdictText(judgement);
  if (commitState === 'elsewhere') return `${text} (another branch)`;
  if (policy?.state === 'last-valid') return `${text} (last valid ${dialect})`;
  return !policy && judgement.state === 'not_judged' ? `${text}: no ${dialect}` : text;
}
