import { type Notice, note, ofSeverity, warning } from '../common/notice';
import type { State } from '../common/state';
import { counted, someOf } from '../common/wording';
import { FEWEST_COMMITS, type Step, type Trend, type TrendOutcome } from './trend';

export interface Commit {
  readonly id: string;
  readonly date: string;
  /** Its page on the code host, where that is known. */
  readonly url?: string;
}

/** One benchmark's history. A trend's `runs` are places in `commits`. */
export interface BenchmarkHistory {
  readonly benchmark: string;
  readonly commits: readonly Commit[];
  readonly trends: readonly Trend[];
  readonly notices: readonly Notice[];
}

/** What `history show` says. */
export interface HistoryReport {
  readonly state: State;
  readonly benchmarks: readonly BenchmarkHistory[];
  readonly notices: readonly Notice[];
  /** As the user named it. */
  readonly since?: string;
}

export function reportOn(benchmarks: readonly BenchmarkHistory[], since?: string): HistoryReport {
  const trends = benchmarks.flatMap(({ trends }) => trends);
  const notices = [...benchmarks.flatMap(({ notices }) => notices), ...noticesOn(trends)];
  return { state: stateOf(trends, notices), benchmarks, notices, since };
}

export function commitAt({ commits }: BenchmarkHistory, { runs }: Trend, index: number): Commit {
  const commit = commits[runs.at(index) ?? -1];
  if (!commit) throw new Error('A series has a value with no commit.');
  return commit;
}

/** The commits to bisect between. Noise may have placed the step a commit early or late, so they leave that room. */
export function endsOfStep(history: BenchmarkHistory, trend: Trend, { index }: Step): { good: string; bad: string } {
  const [good, bad] = [Math.max(0, index - 2), Math.min(trend.values.length - 1, index + 1)];
  return { good: commitAt(history, trend, good).id, bad: commitAt(history, trend, bad).id };
}

function stateOf(trends: readonly Trend[], notices: readonly Notice[]): State {
  if (trends.some(({ outcome }) => outcome === 'regressed')) return 'regressed';
  if (trends.every(({ outcome }) => outcome === 'unjudged' || outcome === 'gone')) return 'not_judged';
  return ofSeverity(notices, 'warning').length > 0 ? 'passed_with_warnings' : 'passed';
}

function noticesOn(trends: readonly Trend[]): Notice[] {
  const about = (outcome: TrendOutcome, notice: (keys: string) => Notice) => {
    const keys = new Set(trends.filter((trend) => trend.outcome === outcome).map(({ key }) => key));
    return keys.size > 0 ? [notice(someOf([...keys]))] : [];
  };
  const tooFew = `fewer than ${counted(FEWEST_COMMITS, 'commit')}`;
  // A new entry is no reason to doubt the others.
  const allShort = !trends.some(({ outcome }) => ['held', 'shared', 'regressed'].includes(outcome));
  return [
    ...about('shared', (keys) =>
      warning(
        'shared-change',
        `The verdict on ${keys} depends on a commit at which most series changed at once. The cause may be the machine or the code: run \`bisect\` across it to tell which. To accept it, give --since a later commit.`,
      ),
    ),
    ...about('new-machine', (keys) =>
      warning(
        'new-machine',
        `On a new machine, ${keys} got worse by the threshold, which may come from the machine or the code. Run \`bisect\` across the move to tell which, or move --since past it to accept it.`,
      ),
    ),
    ...about('unconfirmed', (keys) =>
      warning(
        'unconfirmed-change',
        `The latest value of ${keys} is far worse than earlier ones, but with so few commits before or after the change, it may be an outlier. Keep recording. To accept it, give --since a later commit.`,
      ),
    ),
    ...about('short', (keys) =>
      allShort
        ? warning('short-history', `The history has ${tooFew}, which is too few to find a step. Keep recording.`)
        : note('short-series', `Measured at ${tooFew}, which is too few to find a step: ${keys}.`),
    ),
    ...about('gone', (keys) => note('no-longer-measured', `No longer measured, and so not checked: ${keys}.`)),
  ];
}
