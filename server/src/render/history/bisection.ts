import type { Notice } from '../../common/notice';
import { counted, shown } from '../../common/wording';
import type { Bisection } from '../../history/culprit';
import { formatChange, formatValue } from '../../policy/units';
import { blocksText, noticeLines } from '../terminal';
import { noticesJson } from './text';

export interface BisectionReport extends Bisection {
  readonly benchmark: string;
  readonly good: string;
  readonly bad: string;
  /** The first line of the message of each candidate that is listed. */
  readonly subjects: ReadonlyMap<string, string>;
  readonly notices: readonly Notice[];
}

export function bisectionText(report: BisectionReport): string {
  const { culprit, candidates, subjects, skipped, measurements, followed, good, bad } = report;
  const { key, metric, unit, change } = followed;
  const ends = `${formatValue(followed.good, unit)} at ${short(good)}, ${formatValue(followed.bad, unit)} at ${short(bad)}`;
  const more = candidates.length - subjects.size;
  return blocksText([
    [bisectionHeadline(report), ...noticeLines(report.notices)],
    [
      ...[...subjects].map(([id, subject]) => `  ${id}  ${subject}${skipped.has(id) ? '  (skipped)' : ''}`),
      ...(more > 0 ? [`  and ${more} more, which --format json lists`] : []),
    ],
    [
      `${key}, ${metric}: ${ends} (${formatChange(change)}).`,
      `${counted(measurements, 'measurement')}, ${counted(skipped.size, 'commit')} skipped.`,
      ...(culprit
        ? [`To see the line, check that commit out and run: hotpath-lens explain --against ${short(culprit)}^`]
        : []),
    ],
  ]);
}

export function bisectionJson(report: BisectionReport): object {
  const { culprit = null, candidates, skipped, measurements, outcome, benchmark, good, bad, followed } = report;
  const { key, section, metric, change } = followed;
  return {
    culprit,
    candidates,
    skipped: [...skipped.keys()],
    measurements,
    outcome,
    message: bisectionHeadline(report),
    benchmark,
    good,
    bad,
    entry: { key, section, metric, good: followed.good, bad: followed.bad, change_percent: change },
    ...noticesJson(report.notices),
  };
}

function bisectionHeadline({ outcome, culprit = '', candidates, share, partway, followed }: Bisection): string {
  const left = `${counted(candidates.length, 'commit is', 'commits are')} left`;
  const part = share ? ` That is about ${Math.round(share * 100)}% of the change, so other commits made the rest.` : '';
  switch (outcome) {
    case 'found':
      return `Commit ${short(culprit)} made ${shown(followed.key)} worse.${part}`;
    case 'same':
      return 'No culprit: the bad commit is not worse than the good one.';
    case 'open':
      return 'No culprit: the rounds ran out before it was clear whether the bad commit is worse. Try a quieter machine.';
    case 'broken':
      return `No single culprit: ${left}, because some of them cannot be measured.${part}`;
    case 'noisy':
      return `No single culprit: ${left}, and the measurements are too noisy to tell them apart. Try a quieter machine.`;
    case 'spread': {
      const advice = partway ? ` Bisect each part, with ${short(partway)} as --bad and then as --good.` : '';
      return `No single culprit: the change came in several steps, and ${left}.${advice}`;
    }
  }
}

function short(commit: string): string {
  return commit.slice(0, 7);
}
