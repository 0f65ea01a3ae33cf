import { findMetric, splitPercentile } from '../../policy/catalogue';
import { rulesFor } from '../../policy/model';
import { formatValue } from '../../policy/units';
import type { Entry } from '../../results/model';
import type { JudgedSection } from '../model';
import type { Unflagged } from './worsening';

/** How much worse than both head's median and the baseline's worst run a run must be. */
const MUCH_WORSE = 2;
/** One stray run among very many is the machine's. */
const LEAST_SHARE_OF_RUNS = 0.1;
/** A real network loses the odd packet. */
const NOTABLE_LOSS_PERCENT = 1;
const LOSS = 'loss_percent';

/** A scenario is judged by its median run, so two bad runs in five leave it unchanged, whatever they lost. */
export function unflaggedRuns({ rules, rows }: JudgedSection): Unflagged[] {
  const { id, resource } = rules.spec;
  if (!findMetric(rules.spec, LOSS)) return [];
  return rows.flatMap(({ outcome, pair: { key, head, bases } }) => {
    const { judged, metrics } = rulesFor(rules, key);
    if (!head || !judged.value || !['unchanged', 'improvement', 'inconclusive'].includes(outcome)) return [];
    const hasTailJudged = (signal: string) =>
      metrics.value.some((name) => name !== `${signal}_p50` && splitPercentile(name)?.prefix === `${signal}_`);
    const signals = metrics.value.filter((name) => !hasTailJudged(name) && name !== LOSS && name !== 'lost_packets');
    const isLossJudged = metrics.value.some((name) => name.startsWith(LOSS) || name.startsWith('lost_packets'));

    const found = [...signals, ...(isLossJudged ? [] : [LOSS])].flatMap((signal) => {
      const metric = findMetric(rules.spec, signal);
      const before = bases.flatMap((base) => runsOf(base, signal));
      const after = runsOf(head, signal);
      if (!metric || before.length === 0) return [];
      // As a cost, a higher figure is worse whatever the signal.
      const cost = (value: number) => (metric.worse === 'down' ? 1 / value : value);
      const least = signal === LOSS ? NOTABLE_LOSS_PERCENT / MUCH_WORSE : cost(head.metrics[signal] ?? 0);
      const usual = before.reduce((worst, value) => Math.max(worst, cost(value)), least);
      const bad = after
        .filter((value) => cost(value) > 0 && cost(value) >= MUCH_WORSE * usual)
        .sort((a, b) => cost(b) - cost(a));
      const [worst] = bad;
      if (worst === undefined || bad.length < LEAST_SHARE_OF_RUNS * after.length) return [];
      const text = `\`${signal}\` in ${bad.length} of ${after.length} traces (at worst ${formatValue(worst, metric.unit)})`;
      return [{ text, factor: cost(worst) / usual }];
    });
    if (found.length === 0) return [];
    const message = () =>
      `\`${key}\` had runs in ${id} that were far worse than any in the baseline: ${found.map(({ text }) => text).join(', and ')}. Judge the bad runs too, with \`lost_packets\` or a percentile such as \`goodput_p90\`, or find what disturbed them.`;
    return { code: 'uneven-runs', resource, key, factor: Math.max(...found.map(({ factor }) => factor)), message };
  });
}

function runsOf(entry: Entry | undefined, signal: string): readonly number[] {
  const distribution = entry?.distributions?.[`${signal}_`];
  return distribution?.rule === 'nearest-rank' ? distribution.sorted : [];
}
