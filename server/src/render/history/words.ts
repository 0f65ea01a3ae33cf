import { counted } from '../../common/wording';
import type { Commit, HistoryReport } from '../../history/report';
import type { Step, Trend, TrendOutcome } from '../../history/trend';
import { formatChange, formatValue } from '../../policy/units';
import { middleOf } from '../../statistics/change-points';

const BARS = '▁▂▃▄▅▆▇█';
const SPARK_WIDTH = 24;
/** A picture spans at least this share of its values, so that the noise of a steady series does not look like news. */
export const LEAST_SPAN = 0.1;

export const OUTCOME_WORDS: Readonly<Record<TrendOutcome, string>> = {
  regressed: 'regression',
  shared: 'shared',
  'new-machine': 'worse on a new machine',
  unconfirmed: 'unconfirmed',
  short: '',
  held: '',
  gone: 'no longer measured',
  unjudged: 'not judged',
};

export function headlineOf({ state, benchmarks, since = 'the start' }: HistoryReport): string {
  const trends = benchmarks.flatMap(({ trends }) => trends);
  if (trends.length === 0)
    return 'Not judged: there is no history here. `run` records each commit that it measures. You can also use `history add`, `history import` or `history pull`.';
  if (state === 'not_judged') return 'Not judged: the policy judges none of these series';
  if (state === 'passed') return `No regressions since ${since}`;
  if (state === 'passed_with_warnings') return `Passed with warnings, for the commits since ${since}`;
  return `${counted(trends.filter(({ outcome }) => outcome === 'regressed').length, 'regression')} since ${since}`;
}

/** The values in a few characters. Each stands for the median of a stretch of commits. */
export function sparkline(values: readonly number[]): string {
  const width = Math.min(SPARK_WIDTH, values.length);
  const edge = (bar: number) => Math.floor((bar * values.length) / width);
  const bars = Array.from({ length: width }, (_, bar) => middleOf(values.slice(edge(bar), edge(bar + 1))));
  const [low, high] = [Math.min(...bars), Math.max(...bars)];
  const span = Math.max(high - low, Math.abs(high) * LEAST_SPAN) || 1;
  return bars.map((value) => BARS[Math.round(((value - low) / span) * (BARS.length - 1))]).join('');
}

/** Such as "1.20 ms → 1.50 ms (+25%) over 40 commits, with 1 step". */
export function trendSummary({ from, to, drift, unit, values, steps, levels }: Trend): string {
  const over = `over ${counted(values.length, 'commit')}`;
  if (levels.length === 1 && drift === 0) return `No change found ${over}, at about ${formatValue(to, unit)}`;
  const drifts = levels.some(({ first, last }) => first !== last) || steps.length === 0;
  const how = [steps.length > 0 && counted(steps.length, 'step'), drifts && 'slow drift'].filter(Boolean).join(' and ');
  return `${formatValue(from, unit)} → ${formatValue(to, unit)} (${formatChange(drift)}) ${over}, by ${how}`;
}

export function stepText({ change, worse, shared }: Step): string {
  return `${formatChange(change)}, ${worse ? 'worse' : 'better'}${shared ? ', shared' : ''}`;
}

export function commitText({ id, date }: Commit): string {
  return `${id.slice(0, 7)} (${date.slice(0, 10)})`;
}

export function machineText({ machine }: Trend): string {
  return machine === 'unknown' ? 'an unknown machine' : machine;
}

/** Regressions first, then what moved most. */
export function worstFirst(trends: readonly Trend[]): Trend[] {
  const rank = ({ outcome }: Trend) => Object.keys(OUTCOME_WORDS).indexOf(outcome === 'short' ? 'held' : outcome);
  return trends.toSorted((a, b) => rank(a) - rank(b) || Math.abs(b.drift) - Math.abs(a.drift));
}
