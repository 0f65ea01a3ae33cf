import { dirname, join } from 'node:path';
import { benchmarkId } from '../common/benchmark-name';
import { type Notice, note, problem, warning } from '../common/notice';
import { someOf } from '../common/wording';
import { judge, withDoubts } from '../judge/judge';
import type { Judgement } from '../judge/model';
import { dialectOf } from '../policy/catalogue';
import type { Comparison } from '../results/comparison';
import { pairRuns } from '../results/pair';
import { type Listing, sideLabel } from '../workspace/discovery';
import { topOf } from '../workspace/root';
import { passedOverPolicies, passedOverResults, staleSides } from './doubts';
import type { ResultLocator } from './locator';
import type { Benchmark } from './model';
import type { AppliedPolicy } from './policies';
import type { GitFacts } from './repository';
import type { Latest } from './results';
import { isSamePolicy, letThrough } from './target-rules';

export interface BenchmarkInputs {
  readonly latest: Latest;
  readonly comparison: Comparison;
  readonly source: ResultLocator;
  readonly listing?: Listing;
  /** The policy of the working tree, or the one that the results hold. */
  readonly own?: AppliedPolicy;
  /** The user named that policy, so no other can have been meant. */
  readonly isPolicyNamed: boolean;
  readonly git?: GitFacts;
  /** The user asked for the rules of this branch or commit, which `git` holds. */
  readonly policyFrom?: string;
}

/** What a benchmark was made from, and its verdicts before any doubt was added. */
interface Made {
  readonly key: readonly unknown[];
  readonly judged: Judgement;
  readonly recorded?: Judgement;
}

/** Kept so that what has not changed is not judged again. */
const made = new WeakMap<Benchmark, Made>();

/** Judges a benchmark's latest results. It gives `before` itself when nothing has changed. */
export function judgeBenchmark(inputs: BenchmarkInputs, before: Benchmark | undefined): Benchmark {
  const { latest, comparison, source, listing, own, git, policyFrom } = inputs;
  const key = [source, own, git, listing?.signature, ...latest.older];
  const last = before?.source === source ? made.get(before) : undefined;
  if (before && last?.key.length === key.length && last.key.every((part, at) => part === key[at])) return before;

  const target = isSamePolicy(own, git?.targetPolicy) ? undefined : git?.targetPolicy;
  // A broken policy must not be merged because the target's is sound.
  const policy = policyFrom !== undefined && target && own?.state !== 'invalid' ? target : own;
  const rules = policy?.policy;
  const recorded = comparison.recorded && (last?.recorded ?? judge(comparison, undefined));
  const unchanged = last && last.judged.policy === rules ? last.judged : undefined;
  const judged = unchanged ?? (recorded && !rules ? recorded : judge(comparison, rules));
  const notices = caveatsOf(inputs, policy);
  const doubts = latest.failure
    ? []
    : [
        ...notices.filter(({ severity }) => severity !== 'note'),
        ...doubtsOf(inputs),
        ...(target && rules && policy === own ? letThrough(judged, target) : []),
      ];

  const { benchmark: name, set, loaded, failure, opened } = latest;
  const { root, modified } = set;
  const paths = loaded?.sides ?? [set.head];
  const judgement = withDoubts(judged, doubts);
  const benchmark: Benchmark = {
    id: benchmarkId(root, name),
    name,
    root,
    paths,
    sides: paths.map((side) => sideLabel(root, side)),
    modified,
    opened,
    failure,
    dialect: failure && before ? before.dialect : dialectOf(comparison.head.tool),
    policy,
    judgement,
    recorded: recorded === judged ? judgement : recorded,
    commitState: git?.ancestry,
    notices,
    source,
  };
  made.set(benchmark, { key, judged, recorded });
  return benchmark;
}

/**
 * Stands for results that are missing or cannot be read, so that they get a verdict like any others. A run must name a
 * tool, but which one decides nothing: the problem makes it invalid under any policy or gate.
 */
export function emptyComparison(problems: readonly Notice[]): Comparison {
  const nothing = { tables: [], conditions: {}, notices: [] };
  return pairRuns({ kind: 'run', tool: 'hotpath', format: 'unreadable', ...nothing }, [], problems);
}

/** What a reader of any one finding must know too. */
function caveatsOf({ comparison, git, latest }: BenchmarkInputs, policy: AppliedPolicy | undefined): Notice[] {
  const commit = (comparison.head.commit ?? comparison.recorded?.pullRequestCommit)?.slice(0, 7);
  const dialect = dialectOf(comparison.head.tool);
  const consequence = comparison.recorded ? 'the verdict is shown as recorded' : 'these results are not judged';
  const elsewhere = `Measured on commit ${commit}, which is not in the current history.`;
  return [
    policy?.state === 'last-valid' &&
      warning('last-valid-policy', `${policy.label} has errors, so its last valid version is used.`),
    policy?.state === 'invalid' &&
      problem(`invalid-${dialect}`, `The ${dialect} cannot be used, so ${consequence}. ${policy.error}`),
    git?.ancestry === 'elsewhere' &&
      (latest.opened ? note('other-branch', elsewhere) : warning('stale-results', `${elsewhere} Measure this branch.`)),
    git?.ancestry === 'unknown' &&
      note('unknown-commit', `Measured on commit ${commit}, which git does not know here, so it may be of other code.`),
  ].filter((notice) => notice !== false);
}

/** What the results cannot show by themselves: that other results or other rules may have been meant. */
function doubtsOf({ latest, comparison, listing, own, isPolicyNamed, git, policyFrom }: BenchmarkInputs): Notice[] {
  const changed = latest.opened || git?.ancestry === 'elsewhere' ? [] : (git?.changedSince ?? []);
  return [
    listing?.failure && problem('invalid-benchmarks-file', listing.failure),
    changed.length > 0 &&
      warning('stale-results', `The code has changed since it was measured, in ${someOf(changed)}. Measure again.`),
    ...staleSides(latest, comparison),
    ...passedOverResults(latest, comparison, listing),
    ...(isPolicyNamed ? [] : passedOverPolicies(latest, own, listing)),
    policyFrom !== undefined &&
      own?.policy &&
      !git?.targetPolicy &&
      warning(
        'new-policy',
        `\`${policyFrom}\` has no ${own.policy.dialect}, so this change is judged by its own: ${own.label}. Review that file.`,
      ),
    own?.path && own.policy?.dialect === 'policy' && nestedPolicyNote(latest.set.root, own.path, own.label),
  ].filter((notice) => typeof notice === 'object');
}

/** hotpath itself looks for a policy only at the top of the repository. */
export function nestedPolicyNote(root: string, path: string, label: string): Notice | undefined {
  if (dirname(path) !== join(root, 'hotpath') || topOf(root) === root) return undefined;
  const message = `hotpath Cloud would not read ${label}: it looks only in hotpath/ at the top of the repository, or where HOTPATH_POLICY_PATH points.`;
  return note('nested-policy', message, { subject: label });
}
