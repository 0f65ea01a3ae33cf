import { changeOf } from '../../judge/crossing';
import type { Cell, RoundsEvidence } from '../../judge/model';
import { describeEstimate } from '../../judge/rounds-evidence';
import { formatApart, formatChange, formatValue } from '../../policy/units';
import type { RoundsChart } from '../../protocol/panel';

/** A chart for each judged metric that was measured in rounds. */
export function roundsCharts(cells: readonly Cell[], threshold = 0): RoundsChart[] {
  return cells.flatMap((cell) => (cell.judged && cell.rounds ? chartOf(cell, cell.rounds, threshold) : []));
}

function chartOf({ metric, unit, worse }: Cell, evidence: RoundsEvidence, threshold: number): RoundsChart {
  const { figure, base, head, estimate, interval } = evidence;
  const [low, high] = [Math.min(...base, ...head), Math.max(...base, ...head)];
  const limit = worse === 'up' ? threshold : -threshold;
  // A very wide interval runs off the scale, so that it leaves room to tell the threshold from no change.
  const reach = 4 * Math.max(threshold, Math.abs(estimate));
  const ends = interval.map((end) => Math.min(reach, Math.max(-reach, end)));
  const changes = [0, limit, estimate, ...ends];
  const [height, along] = [scale(low, high), scale(Math.min(...changes), Math.max(...changes))];
  return {
    title: figure === 'median' ? `Median sample of each round, for ${metric}` : `Each round's ${metric}`,
    axis: formatApart(low, high, unit),
    rounds: head.map((after, index) => {
      const before = base[index] ?? after;
      const values = `${formatValue(before, unit)} → ${formatValue(after, unit)}`;
      return {
        base: height(before),
        head: height(after),
        text: `Round ${index + 1}: ${values} (${formatChange(changeOf(before, after))})`,
      };
    }),
    change: {
      text: describeEstimate(evidence),
      at: along(estimate),
      range: [along(Math.min(...ends)), along(Math.max(...ends))],
      none: along(0),
      threshold: { at: along(limit), text: formatChange(limit) },
    },
  };
}

function scale(low: number, high: number): (value: number) => number {
  return (value) => (high > low ? (value - low) / (high - low) : 0.5);
}
