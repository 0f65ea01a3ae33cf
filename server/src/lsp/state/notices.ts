import type { Comparison } from '../../results/comparison';
import type { Benchmark } from '../session';
import type { Applied } from './applied-policy';

/** What the user must know before trusting a verdict. */
export function noticesOf(
  comparison: Comparison,
  policy: Applied | undefined,
  history: Benchmark['history'],
  newerFailures: readonly string[],
): string[] {
  const commit = comparison.head.commit?.slice(0, 7) ?? comparison.recorded?.pullRequestCommit?.slice(0, 7);
  const consequence = comparison.recorded ? 'the verdict is shown as recorded' : 'these results are not judged';
  return [
    policy?.state === 'last-valid' && `${policy.label} has errors, so its last valid text stands.`,
    policy?.state === 'invalid' && `The policy cannot be used, so ${consequence}. ${policy.fault}`,
    ...newerFailures.map((failure) => `The last good results stand, since newer ones cannot be read. ${failure}`),
    history === 'elsewhere' &&
      `Measured on commit ${commit}, which is not in the current history, so its findings are not in Problems.`,
    history === 'unknown' && `Measured on commit ${commit}, which git does not know here, so it may be of other code.`,
  ].filter((notice) => notice !== false);
}
