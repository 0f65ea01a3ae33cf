import type { SectionRules, Setting } from '../policy/model';
import type { Outcome, Pair, PairedSection, RecordedSection } from '../results/comparison';
import type { Entry } from '../results/model';
import { firstBase } from '../results/pair';
import { type JudgedMetric, type Movement, recordedMovement, worseDirection } from './crossing';
import type { Doubt, JudgedRow } from './model';
import { judgeMetric } from './movement';

export interface RowContext {
  readonly rules: SectionRules;
  readonly paired: PairedSection;
  readonly metrics: readonly JudgedMetric[];
  /** Set when rows are judged by a saved comparison's recorded changes. */
  readonly recorded?: RecordedSection;
  /** The saved comparison leaves out cells that this policy would judge. */
  readonly cellsUnlisted: boolean;
}

/** The first of the outcomes that fits, in hotpath's order. */
export function judgeRow(context: RowContext, pair: Pair, ignoredBy: Setting<string> | undefined): JudgedRow {
  const { rules } = context;
  const base = firstBase(pair);
  const moved = pair.head && base ? againstBaselines(context, pair, pair.head) : undefined;
  let outcome: Outcome | undefined;
  if (ignoredBy) outcome = 'ignored';
  else if (belowOnEverySide(pair, 'share', rules.resource.minPercentTotal.value)) outcome = 'below_floor';
  else if (!base) outcome = 'added';
  else if (!pair.head) outcome = 'removed';
  else if (belowOnEverySide(pair, 'count', rules.minCalls.value)) outcome = 'too_few_calls';
  const doubt = outcome ? undefined : moved?.doubt;
  return {
    pair,
    rules,
    outcome: outcome ?? moved?.outcome ?? 'unchanged',
    metric: moved?.metric,
    change: moved?.change,
    ignoredBy,
    doubt,
    rounds: moved?.rounds,
    byRanks: moved?.byRanks,
    isSteady: false,
  };
}

function belowOnEverySide({ head, bases }: Pair, figure: 'share' | 'count', limit: number): boolean {
  if (head && !isBelow(head[figure], limit)) return false;
  return bases.every((base) => !base || isBelow(base[figure], limit));
}

/** A side that does not state the figure is not known to be below the limit. */
export function isBelow(figure: number | undefined, limit: number): boolean {
  return figure !== undefined && figure < limit;
}

type Moved = Omit<JudgedRow, 'pair' | 'rules' | 'ignoredBy'>;

function againstBaselines(context: RowContext, pair: Pair, head: Entry): Moved | undefined {
  const only = pair.bases.length === 1 ? pair.bases[0] : undefined;
  if (only) return againstOne(context, pair, only, head);

  const bases = pair.bases.filter((base) => base !== undefined);
  const results = bases.map((base) => againstOne(context, pair, base, head));
  const [first] = results;
  if (!first || results.every((result) => result.outcome === first.outcome)) return first;
  const regression = results.find((result) => result.outcome === 'regression');
  const deciding = regression ?? results.find((result) => result.outcome !== 'unchanged') ?? first;
  const { rules, paired } = context;
  const metric = context.metrics.find(({ name }) => name === deciding.metric);
  const shown = metric && bases[0] && judgeMetric({ rules, paired, metric, base: bases[0], head });
  const figures = { metric: deciding.metric, change: shown?.change };
  if (regression && rules.regressAgainst.value === 'any') return { outcome: 'regression', ...figures };
  return { outcome: 'inconclusive', doubt: deciding.doubt ?? 'baselines', ...figures };
}

// What a metric's movement says, weakest first. Doubt lowers it one step, so a doubtful rise outranks a sure
// improvement, which it may cancel.
const RANKS = ['unchanged', 'inconclusive', 'improvement', 'inconclusive', 'regression'] as const;
const IMPROVED = RANKS.indexOf('improvement');
const REGRESSED = RANKS.indexOf('regression');

function againstOne(context: RowContext, pair: Pair, base: Entry, head: Entry): Moved {
  if (base.basis !== head.basis) return { outcome: 'inconclusive', doubt: 'invalid' };
  const { rules, paired, recorded } = context;
  let best = 0;
  let metricName: string | undefined;
  let deciding: Movement | undefined;
  let gap: Doubt | undefined;
  for (const metric of context.metrics) {
    const movement =
      recorded && pair.recorded
        ? recordedMovement(rules, recorded, metric, pair.recorded)
        : judgeMetric({ rules, paired, metric, base, head });
    if (!movement) {
      if (head.unreadable?.includes(metric.name) || base.unreadable?.includes(metric.name)) gap = 'unreadable';
      continue;
    }
    let rank = 0;
    if (movement.doubt === 'open') rank = REGRESSED - 1;
    else if (movement.crossed) {
      const worse = movement.crossed === worseDirection(rules.resource, metric.spec, head);
      rank = (worse ? REGRESSED : IMPROVED) - (movement.doubt ? 1 : 0);
    }
    if (!deciding || rank > best || (rank === best && Math.abs(movement.change) > Math.abs(deciding.change))) {
      best = rank;
      metricName = metric.name;
      deciding = movement;
    }
  }
  if (context.cellsUnlisted) gap ??= 'unlisted';
  const isOpen = gap !== undefined && best !== REGRESSED;
  // Spreading `deciding` here would make the whole judge several times slower.
  return {
    outcome: isOpen ? 'inconclusive' : (RANKS[best] ?? 'unchanged'),
    metric: metricName,
    change: deciding?.change,
    doubt: isOpen ? gap : deciding?.doubt,
    rounds: deciding?.rounds,
    byRanks: deciding?.byRanks,
  };
}
