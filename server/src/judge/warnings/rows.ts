import { type Notice, warning } from '../../common/notice';
import { formatDuration } from '../../common/quantities';
import { someOf } from '../../common/wording';
import { findMetric } from '../../policy/catalogue';
import { COMPARED, type Comparison, type Pair } from '../../results/comparison';
import { metricValue } from '../../results/metric-value';
import { firstBase } from '../../results/pair';
import { reaches } from '../crossing';
import type { Doubt, JudgedRow, JudgedSection } from '../model';
import { MORE_CALLS, unsteadyRows } from '../steady-rows';
import { byFactor, describeWorsening, FAR_WORSE, type Unflagged, type Worsening, worseningOf } from './worsening';

/** A laptop's noise makes many rows inconclusive, but seldom one that is this much worse, in percent. */
const POSSIBLE_REGRESSION = 50;
const LONGEST_PAUSE_NS = 1e9;
/** No tool can time anything more finely than this. */
const FINEST_STEP_NS = 1;

/** The other doubts are problems already, or come from rounds, which have warnings of their own. */
const DOUBTS: Partial<Record<Doubt, string>> = {
  bounds:
    'the samples vary too much to be sure. Take more samples, or set `rounds = "auto"` in hotpath/benchmarks.toml',
  baselines:
    'not against every baseline. Measure again on a quieter machine, or set `rounds = "auto"` in hotpath/benchmarks.toml',
  rounding: 'rounding could explain that. Build with the `hotpath-cloud` feature for exact values',
};

const NO_BOUNDS =
  'its figures cannot tell that from noise. Measure in rounds: `run --rounds auto`, or `rounds = "auto"` in hotpath/benchmarks.toml';

/** The rows of a section that got much worse and yet are no finding. */
export function unflaggedRows(section: JudgedSection, comparison: Comparison): Unflagged[] {
  const hasTotal = findMetric(section.rules.spec, 'total') !== undefined;
  let speedUp: number | undefined;
  const harnessSpeedUp = () => {
    speedUp ??= speedUpInFixedTime(comparison, section.rules.spec.resource);
    return speedUp;
  };
  const crossed = ({ outcome }: JudgedRow) => outcome === 'regression' || outcome === 'inconclusive';
  const isCalledMore = (row: JudgedRow) =>
    hasTotal && growthInCalls(row.pair) >= MORE_CALLS && COMPARED.includes(row.outcome);
  return unsteadyRows(section)
    .filter((row) => crossed(row) || isCalledMore(row))
    .flatMap((row) => {
      const worsened = row.rules.judged.value ? possibleRegression : unjudgedRegression;
      return (
        (crossed(row) && worsened(section, row)) || (isCalledMore(row) && moreCalls(section, row, harnessSpeedUp)) || []
      );
    });
}

function unjudgedRegression(section: JudgedSection, row: JudgedRow): Unflagged | undefined {
  const worse = againstBaselines(section, row, row.rules.regressAgainst.value);
  if (!worse || worse.factor < FAR_WORSE || mayBeOnePause(section, row, worse)) return undefined;
  const { id, resource } = section.rules.spec;
  const { key } = row.pair;
  const message = () =>
    `\`${key}\` got much worse in ${id}, which is not judged: ${describeWorsening(worse)}. Ignore it if that is intended, or set \`judged = true\` to fail on it.`;
  return { code: 'unjudged-regression', resource, key, factor: worse.factor, message };
}

/** A busy machine that pauses one short call for milliseconds multiplies the mean, but leaves the percentiles alone. */
function mayBeOnePause({ paired }: JudgedSection, { pair }: JudgedRow, worse: Worsening): boolean {
  const { metric, unit } = worse;
  const percentile = metric.replace(/(avg|total)$/, `p${Math.min(...(paired.head?.percentiles ?? []))}`);
  const lost = (worse.head - worse.base) * (metric === 'total' ? 1 : (pair.head?.count ?? 1));
  if (unit !== 'duration' || percentile === metric || lost > LONGEST_PAUSE_NS || growthInCalls(pair) >= MORE_CALLS)
    return false;
  const after = pair.head?.metrics[percentile];
  return after !== undefined && pair.bases.some((base) => after < 2 * (base?.metrics[percentile] ?? 0));
}

function possibleRegression(section: JudgedSection, row: JudgedRow): Unflagged | undefined {
  const lacksBounds = row.pair.head?.boundsOptional && (row.doubt === 'no-bounds' || row.doubt === 'rounding');
  const doubt = lacksBounds ? NO_BOUNDS : row.doubt && DOUBTS[row.doubt];
  const worse = doubt && againstBaselines(section, row, 'any');
  if (!worse || !(lacksBounds || reaches((worse.factor - 1) * 100, POSSIBLE_REGRESSION))) return undefined;
  const { id, resource } = section.rules.spec;
  const { key } = row.pair;
  const message = () => `\`${key}\` may have regressed in ${id}: ${describeWorsening(worse)}, but ${doubt}.`;
  return { code: lacksBounds ? 'no-bounds' : 'possible-regression', resource, key, factor: worse.factor, message };
}

/** Judging per call cannot see a loop that now makes ten calls for one. */
function moreCalls(section: JudgedSection, row: JudgedRow, harnessSpeedUp: () => number): Unflagged | undefined {
  const { pair, rules } = row;
  if (rules.metrics.value.includes('total')) return undefined;
  const worse = againstBaselines(section, row, 'every', ['total']);
  if (!worse || worse.factor < FAR_WORSE || growthInCalls(pair) < harnessSpeedUp() * MORE_CALLS) return undefined;
  const { id, resource } = rules.spec;
  const message = () =>
    `\`${pair.key}\` is called much more often (${firstBase(pair)?.count} → ${pair.head?.count}), and ${id} looks only at its cost per call: ${describeWorsening(worse)}. Check its callers, or add \`total\` to \`metrics\`.`;
  return { code: 'more-calls', resource, key: pair.key, factor: worse.factor, message };
}

/** In a harness that runs for a fixed time, code that gets twice as fast has everything called twice as often. */
function speedUpInFixedTime({ sections }: Comparison, resource: string): number {
  const pairs = sections.find(({ id }) => id === `${resource}.timing`)?.pairs ?? [];
  return pairs.reduce((most, pair) => {
    const base = firstBase(pair);
    const [before, after] = [base && metricValue(base, 'avg'), pair.head && metricValue(pair.head, 'avg')];
    return before && after ? Math.max(most, Math.min(before / after, growthInCalls(pair))) : most;
  }, 1);
}

function growthInCalls(pair: Pair): number {
  const before = firstBase(pair)?.count;
  const after = pair.head?.count;
  return before && after ? after / before : 1;
}

/** The worsening that holds against every baseline, or the largest against any. */
function againstBaselines(
  section: JudgedSection,
  { pair: { head, bases } }: JudgedRow,
  against: 'every' | 'any',
  metrics?: readonly string[],
): Worsening | undefined {
  const each = bases.flatMap((base) => (base && head ? [worseningOf(section, base, head, metrics)] : []));
  const found = each.filter((worse) => worse !== undefined).sort(byFactor);
  return against === 'any' ? found[0] : found[each.length - 1];
}

/** GNU time counts hundredths of a second, so it shows the same for 1 ms and for 9. */
export function tooShortToTime({ paired: { id }, rows }: JudgedSection): Notice[] {
  if (id !== 'benchmarks.timing') return [];
  const stepOf = ({ pair }: JudgedRow) => 2 * (pair.head?.rounding?.avg ?? 0);
  const short = rows.filter((row) => {
    const { judged, minChange, minPercentChange } = row.rules;
    const step = stepOf(row);
    if (step <= Math.max(FINEST_STEP_NS, minChange?.value.amount ?? 0)) return false;
    const hidden = (100 * step) / (row.pair.head?.metrics.avg ?? step);
    return row.outcome === 'unchanged' && judged.value && reaches(hidden, 2 * minPercentChange.value);
  });
  if (!short[0]) return [];
  const step = formatDuration(stepOf(short[0]));
  const message = `${id}: the clock counts in steps of ${step}, which could hide a regression of ${someOf(short.map(({ pair }) => pair.key))}. Give the command more work, or time it with hyperfine.`;
  return [warning('too-short', message, { subject: id })];
}
