// What an editor says about each benchmark. The header, the picker, the copy and the status bar all take it from here.
import { basename } from 'node:path';
import { benchmarkId } from '../common/benchmark-name';
import { groupBy } from '../common/group-by';
import { messagesOf } from '../common/notice';
import { STATES, type State } from '../common/state';
import { invalidText, verdictText } from '../render/summary';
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
  /** Absent when there is nothing to show but the failures. */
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

function verdictsIn(analysis: Analysis, { root, benchmarks, headless, failures: all }: Project): ShownVerdict[] {
  const ofBenchmarks = new Set(benchmarks.map(({ failure }) => failure));
  // That of benchmarks.toml, without which any result could lose its baseline or its gate.
  const shared = all.filter((failure) => !ofBenchmarks.has(failure));
  const unjudged = (id: string, label: string, headline: string, failures: readonly LoadFailure[]) =>
    ({ id, label, root, state: 'invalid', headline, failures, problems: [], warnings: [] }) as const;
  if (benchmarks.length === 0)
    return shared.length > 0 ? [unjudged(root, basename(root), invalidText('invalid-benchmarks-file'), shared)] : [];

  const judged = benchmarks.map((benchmark): ShownVerdict => {
    const { id, failure, judgement } = benchmark;
    const [label, headline] = [analysis.labelOf(benchmark), headlineOf(benchmark)];
    const failures = [...(failure ? [failure] : []), ...shared];
    if (failures.length > 0) return { ...unjudged(id, label, headline, failures), benchmark };
    const [problems, warnings] = [messagesOf(judgement.problems), messagesOf(judgement.warnings)];
    return { id, label, root, state: judgement.state, headline, failures, problems, warnings, benchmark };
  });
  // The others' pass must not stand for a benchmark that was only half measured.
  const names = new Set(benchmarks.map(({ name }) => name));
  const halves = [...groupBy(headless, ({ benchmark }) => benchmark)].flatMap(([name, bases]) =>
    name === undefined || names.has(name) || analysis.loading
      ? []
      : unjudged(benchmarkId(root, name), analysis.labelOf({ name, root }), invalidText('missing-head'), bases),
  );
  return [...judged, ...halves];
}

function headlineOf({ judgement, policy, commitState, dialect }: Benchmark): string {
  const text = verdictText(judgement);
  if (commitState === 'elsewhere') return `${text} (another branch)`;
  if (policy?.state === 'last-valid') return `${text} (last valid ${dialect})`;
  return !policy && judgement.state === 'not_judged' ? `${text}: no ${dialect}` : text;
}
