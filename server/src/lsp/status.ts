import { messagesOf } from '../common/notice';
import { firstFew } from '../common/wording';
import type { BenchmarkStatus, Status } from '../protocol/status';
import type { Benchmark } from '../service/model';
import { hasFailed, type ShownVerdict, verdictsOf, worstFirst, worstKnown } from '../service/verdicts';
import { labelOf } from '../workspace/paths';
import { fileUri } from './documents';
import type { Session } from './session';

/** The worst verdict over all benchmarks, and each one's own. */
export function statusOf(session: Session): Status {
  const { analysis } = session;
  const { loading } = analysis;
  const verdicts = worstFirst(verdictsOf(analysis));
  const benchmarks = verdicts.flatMap((each) =>
    each.benchmark ? [benchmarkStatus(session, each, each.benchmark)] : [],
  );
  const rest = { loading, benchmarks, roots: analysis.projects.map(({ root }) => fileUri(root)) };
  const worst = worstKnown(analysis);
  if (!worst) return { state: 'none', text: loading ? 'Reading results' : 'No results', ...rest };
  const others = verdicts.slice(1).filter(hasFailed).length;
  const more = others > 0 ? `; ${others} more did not pass` : '';
  const text = verdicts.length > 1 ? `${worst.label}: ${worst.headline}${more}` : worst.headline;
  return { state: worst.state, text, worstId: worst.id, ...rest };
}

function benchmarkStatus(session: Session, verdict: ShownVerdict, benchmark: Benchmark): BenchmarkStatus {
  const { id, label, state, headline, failures, problems, warnings } = verdict;
  const { name, root, sides, paths, dialect, policy, opened, recorded, failure } = benchmark;
  return {
    id,
    name,
    label,
    dialect,
    state,
    text: headline,
    notices: firstFew(
      [...failures.map(({ message }) => message), ...problems, ...warnings, ...messagesOf(benchmark.notices, 'note')],
      3,
    ),
    rootUri: fileUri(root),
    files: sides,
    head: labelOf(root, paths.at(-1)?.path ?? root),
    opened,
    isComparison: recorded !== undefined,
    unreadable: failure !== undefined,
    policy: policy?.label,
    policyUri: policy?.path && session.uriOf(policy.path),
  };
}
