import { type Notice, note, problem } from '../common/notice';
import { judge } from '../judge/judge';
import { dialectOf } from '../policy/catalogue';
import type { Comparison } from '../results/comparison';
import { pairRuns } from '../results/pair';
import { sideLabel } from '../workspace/discovery';
import type { Benchmark, LoadFailure } from './model';
import type { Latest } from './results';

export interface BenchmarkInputs extends Pick<Benchmark, 'source' | 'policy' | 'commitState'> {
  readonly latest: Latest;
  readonly comparison: Comparison;
}

/** Judges a benchmark's latest results. What has not changed since `before` is not judged again. */
export function judgeBenchmark(inputs: BenchmarkInputs, before: Benchmark | undefined): Benchmark {
  const { latest, comparison, source, policy, commitState } = inputs;
  const last = before?.source === source ? before : undefined;
  if (last && last.policy === policy && last.commitState === commitState) return last;

  const rules = policy?.policy;
  const recorded = comparison.recorded && (last?.recorded ?? judge(comparison, undefined));
  const unchanged = last && last.judgement.policy === rules ? last.judgement : undefined;
  const { benchmark: name, set, loaded, failure, opened } = latest;
  const { root, modified } = set;
  const paths = loaded?.sides ?? [set.head];
  return {
    id: `${root}#${name}`,
    name,
    root,
    paths,
    sides: paths.map((side) => sideLabel(root, side)),
    modified,
    opened,
    failure,
    dialect: failure && before ? before.dialect : dialectOf(comparison.head.tool),
    policy,
    judgement: unchanged ?? (recorded && !rules ? recorded : judge(comparison, rules)),
    recorded,
    commitState,
    notices: noticesOf(inputs),
    source,
  };
}

/** Stands for results that cannot be read, so that they get a verdict like any others. */
export function unreadableComparison(failure: LoadFailure | undefined): Comparison {
  const nothing = { tables: [], conditions: {}, notes: [], problems: [] };
  const notices = failure ? [problem('unreadable-results', failure.message, { subject: 'head' })] : [];
  return pairRuns({ kind: 'run', tool: 'hotpath', format: 'unreadable', ...nothing }, [], notices);
}

function noticesOf({ comparison, policy, commitState }: BenchmarkInputs): Notice[] {
  const commit = (comparison.head.commit ?? comparison.recorded?.pullRequestCommit)?.slice(0, 7);
  const consequence = comparison.recorded ? 'the verdict is shown as recorded' : 'these results are not judged';
  return [
    policy?.state === 'last-valid' &&
      note('last-valid-policy', `${policy.label} has errors, so its last valid text stands.`),
    policy?.state === 'invalid' &&
      problem('invalid-policy', `The policy cannot be used, so ${consequence}. ${policy.error}`),
    commitState === 'elsewhere' &&
      note(
        'other-branch',
        `Measured on commit ${commit}, which is not in the current history, so its findings are not in Problems.`,
      ),
    commitState === 'unknown' &&
      note('unknown-commit', `Measured on commit ${commit}, which git does not know here, so it may be of other code.`),
  ].filter((notice) => notice !== false);
}
