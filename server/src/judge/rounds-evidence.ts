import { note, warning } from '../common/notice';
import { counted, someOf } from '../common/wording';
import { formatChange } from '../policy/units';
import { COMPARED } from '../results/comparison';
import type { Rounds } from '../results/model';
import { FEWEST_ROUNDS } from '../statistics/sequential';
import { reaches, worseDirection } from './crossing';
import type { JudgedRow, JudgedSection, Judgement, RoundsEvidence } from './model';
import type { NoticeLog } from './notice-log';
import { type MetricSides, movementInRounds, plainFigures, robustFigures, signOf, thresholdOf } from './rounds';
import { judgedMetrics, metricsFor } from './section';

/** So many open rows have a warning each. The others are named together. */
const MOST_WARNED = 10;
const MOST_NAMED = 50;

/** Says what the rounds left unsettled. Running out of rounds or time must not look like a pass. */
export function reviewRounds(section: JudgedSection, log: NoticeLog): void {
  const { rounds } = section.paired;
  if (!rounds) return;
  const { id, resource } = section.rules.spec;
  const after = `${counted(rounds.count, 'round')}${rounds.outOfTime ? ', when time ran out' : ''}`;
  if (rounds.count < FEWEST_ROUNDS) {
    const message = `Measuring ended after ${after}. It takes at least ${FEWEST_ROUNDS} to tell a change from noise.`;
    log.add(warning('few-rounds', message));
  }
  const open: string[] = [];
  let warned = 0;
  for (const { row, metrics } of judgedRows(section)) {
    const { key } = row.pair;
    const about = { subject: key, resource };
    reviewAbsence(row, rounds, log, about);
    const worrying = row.doubt === 'open' && warned < MOST_WARNED ? metrics.flatMap(worryOf)[0] : undefined;
    if (worrying) {
      warned++;
      const message = `${id}: \`${key}\` is still inconclusive after ${after}: ${worrying}. Allow more rounds, or measure on a quieter machine.`;
      log.add(warning('open-row', message, about));
    } else if (row.doubt === 'open') open.push(key);

    const tail = row.outcome === 'regression' ? undefined : metrics.map(slowTailOf).find((mean) => mean?.confirmed);
    if (tail) {
      const message = `${id}: the mean of \`${key}\` changed by ${describeEstimate(tail)}, but its median did not regress. Some samples got much slower; to fail on that, judge \`max\` or a percentile.`;
      log.add(warning('slow-tail', message, about));
    }
  }
  if (open.length > 0)
    log.add(
      note('open-row', `${id}: still inconclusive after ${after}: ${someOf(open, MOST_NAMED)}.`, { subject: id }),
    );
}

/** The entries that more rounds could settle: open rows, and means that seem to have risen alone. */
export function unsettledKeys({ sections }: Judgement): string[] {
  const isUnsettled = ({ row, metrics }: RowSides) =>
    row.doubt === 'open' ||
    (row.outcome !== 'regression' && metrics.some((sides) => slowTailOf(sides)?.confirmed === false));
  return [
    ...new Set(
      sections
        .flatMap(judgedRows)
        .filter(isUnsettled)
        .map(({ row }) => row.pair.key),
    ),
  ];
}

/** How many judged metrics of how many rows could raise a false alarm. */
export function countTests({ sections }: Judgement): number {
  return Math.max(1, sections.flatMap(judgedRows).flatMap(({ metrics }) => metrics).length);
}

/** `+25% (95% interval +21% to +29%)`. */
export function describeEstimate(rounds: RoundsEvidence): string {
  return `${formatChange(rounds.estimate)} (${describeInterval(rounds)})`;
}

export function describeInterval({ interval: [low, high] }: RoundsEvidence): string {
  return Number.isFinite(high) ? `95% interval ${formatChange(low)} to ${formatChange(high)}` : 'one round only';
}

interface RowSides {
  readonly row: JudgedRow;
  readonly metrics: readonly MetricSides[];
}

function judgedRows(section: JudgedSection): RowSides[] {
  const { paired, rows } = section;
  return rows.flatMap((row) => {
    const { head, bases } = row.pair;
    const [base, rules] = [bases[0], row.rules];
    if (!head || !base || !rules.judged.value || !COMPARED.includes(row.outcome)) return [];
    const names = metricsFor(section, rules);
    return { row, metrics: judgedMetrics(rules, names).map((metric) => ({ rules, paired, metric, base, head })) };
  });
}

/** An entry that some rounds lack is like one that one of several baselines lacks. */
function reviewAbsence(
  { pair }: JudgedRow,
  { count }: Rounds,
  log: NoticeLog,
  about: { subject: string; resource: string },
): void {
  const isEmpty = (entry: typeof pair.head, round: number) =>
    Object.keys(entry?.rounds?.[round]?.metrics ?? {}).length === 0;
  const whole = pair.head?.rounds?.filter((_, round) => !isEmpty(pair.head, round) && !isEmpty(pair.bases[0], round));
  if (!whole || whole.length === count || log.isAtFault(about.resource, pair.key)) return;
  const message = `\`${pair.key}\` was measured on both sides in only ${whole.length} of ${counted(count, 'round')}.`;
  const notice =
    whole.length < FEWEST_ROUNDS ? warning('few-rounds', message, about) : note('missing-entry', message, about);
  log.raise(log.policy.onMissing.value, notice);
}

/** An open metric casts doubt on a pass when its estimate reaches the threshold, or its interval reaches twice that. */
function worryOf(sides: MetricSides): string[] {
  const { rounds, doubt } = movementInRounds(sides) ?? {};
  const worse = worseOf(sides);
  const isBeyond = (times: number) => (percent: number) =>
    reaches(signOf(worse) * percent, times * thresholdOf(sides, worse));
  if (!rounds || doubt !== 'open') return [];
  // One round gives no interval, and `few-rounds` says so once for all rows.
  const mayBeFarWorse = rounds.interval.every(Number.isFinite) && rounds.interval.some(isBeyond(2));
  if (!isBeyond(1)(rounds.estimate) && !mayBeFarWorse) return [];
  return [`\`${sides.metric.name}\` changed by ${describeEstimate(rounds)}`];
}

/** The means, where medians are judged in their place and the means are past the threshold and clear of no change. */
function slowTailOf(sides: MetricSides): RoundsEvidence | undefined {
  if (robustFigures(sides).figure !== 'median') return undefined;
  const { rounds, crossed } = movementInRounds(sides, plainFigures) ?? {};
  const worse = worseOf(sides);
  return crossed === worse && rounds?.interval.every((end) => signOf(worse) * end > 0) ? rounds : undefined;
}

function worseOf({ rules, metric, head }: MetricSides) {
  return worseDirection(rules.resource, metric.spec, head);
}
