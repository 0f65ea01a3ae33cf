import { messagesOf } from '../common/notice';
import type { State as VerdictState } from '../common/state';
import { type BenchmarkStatus, STATES, type State, type Status } from '../protocol/status';
import { verdictText } from '../render/summary';
import type { Benchmark } from '../service/model';
import { fileUri } from './documents';
import type { Session } from './session';

const STATE_OF: Record<VerdictState, State> = {
  passed: 'passed',
  passed_with_warnings: 'incomplete',
  not_judged: 'not-judged',
  regressed: 'regressed',
  invalid: 'error',
};

/** The worst verdict over all benchmarks. Results that cannot be read count too: they may hide anything. */
export function statusOf(session: Session): Status {
  const projects = session.analysis.projects;
  const all = session.analysis.benchmarks;
  const benchmarks = all.map((benchmark) => benchmarkStatus(session, benchmark, session.analysis.labelOf(benchmark)));
  benchmarks.sort((a, b) => rank(b.state) - rank(a.state));
  const loading = projects.some((project) => project.loading);
  const [worst] = benchmarks;
  const unreadable = projects.some(({ failures }) =>
    failures.some((each) => !all.some(({ failure }) => failure === each)),
  );
  const rest = { loading, benchmarks, roots: projects.map(({ root }) => fileUri(root)) };
  // What is still unread may fail, so only a failure is known early.
  if (loading && (!worst || rank(worst.state) < rank('regressed')))
    return { state: 'none', text: 'Reading results', ...rest };
  if (!worst) {
    if (unreadable) return { state: 'error', text: 'Results cannot be read', ...rest };
    return { state: 'none', text: 'No results', ...rest };
  }
  const others = benchmarks.slice(1).filter(({ state }) => rank(state) >= rank('regressed')).length;
  const more = others > 0 ? `; ${others} more did not pass` : '';
  const text = benchmarks.length > 1 ? `${worst.label}: ${worst.text}${more}` : worst.text;
  if (!unreadable) return { state: worst.state, text, ...rest };
  return {
    state: worst.state === 'failed' ? 'failed' : 'error',
    text: `${text}; some results cannot be read`,
    ...rest,
  };
}

function benchmarkStatus(session: Session, benchmark: Benchmark, label: string): BenchmarkStatus {
  const { id, name, root, sides, dialect, policy, notices } = benchmark;
  return {
    id,
    name,
    label,
    dialect,
    notices: messagesOf(notices),
    ...verdictOf(benchmark),
    rootUri: fileUri(root),
    files: sides,
    policy: policy?.label,
    policyUri: policy?.path && session.uriOf(policy.path),
  };
}

function verdictOf({ judgement, policy, commitState, dialect, failure }: Benchmark): { state: State; text: string } {
  if (failure) return { state: 'error', text: 'Results cannot be read' };
  const text = verdictText(judgement);
  if (policy?.state === 'invalid') return { state: 'error', text: `${text}: the ${dialect} has errors` };
  if (commitState === 'elsewhere') return { state: 'outdated', text: `${text} (another branch)` };
  const state = judgement.check === 'failure' && judgement.blocking > 0 ? 'failed' : STATE_OF[judgement.state];
  if (policy?.state === 'last-valid') return { state, text: `${text} (last valid ${dialect})` };
  return { state, text: !policy && state === 'not-judged' ? `${text}: no ${dialect}` : text };
}

function rank(state: State): number {
  return STATES.indexOf(state);
}
