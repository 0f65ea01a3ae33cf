// Nearly every row of a large section is steady: it has one baseline, and neither its metrics nor its calls moved
// enough to matter. Such a row is judged in one step, and no later check needs to look at it.
import { remembered } from '../common/remembered';
import type { Setting } from '../policy/model';
import type { Outcome, Pair } from '../results/comparison';
import { changeOf } from './crossing';
import type { JudgedRow, JudgedSection } from './model';
import { isBelow, type RowContext } from './row';

/** An entry that is called this many times as often as in its baseline may get the `more-calls` warning. */
export const MORE_CALLS = 1.5;

type SteadyJudge = (pair: Pair, ignoredBy: Setting<string> | undefined) => JudgedRow | undefined;

/** For a steady row it gives what `judgeRow` would, and for any other nothing. */
export function steadyJudge({ rules, paired, metrics, recorded }: RowContext): SteadyJudge {
  const valuesDecide = !recorded && !paired.rounds && !metrics.some(({ spec }) => spec.bounded);
  if (!valuesDecide || paired.bases.length !== 1) return () => undefined;
  const names = metrics.map(({ name }) => name);
  // A change that is a hair below the threshold may still reach it.
  const limit = rules.minPercentChange.value - 1e-6;
  const [floor, minCalls] = [rules.resource.minPercentTotal.value, rules.minCalls.value];
  return (pair, ignoredBy) => {
    const { head } = pair;
    const base = pair.bases[0];
    if (!head || !base || head.basis !== base.basis) return undefined;
    if (head.count && base.count && head.count / base.count >= MORE_CALLS) return undefined;
    let metric: string | undefined;
    let change: number | undefined;
    let largest = -1;
    // An iterator would cost more than the judging itself.
    for (let index = 0, name = names[0]; name; name = names[++index]) {
      const before = base.metrics[name];
      const after = head.metrics[name];
      if (before === undefined || after === undefined) return undefined;
      const moved = changeOf(before, after);
      const size = Math.abs(moved);
      if (!(size < limit)) return undefined;
      if (size <= largest) continue;
      largest = size;
      metric = name;
      change = moved;
    }
    let outcome: Outcome = 'unchanged';
    if (ignoredBy) outcome = 'ignored';
    else if (isBelow(head.share, floor) && isBelow(base.share, floor)) outcome = 'below_floor';
    else if (isBelow(head.count, minCalls) && isBelow(base.count, minCalls)) outcome = 'too_few_calls';
    // Rows of one shape make every later step quicker.
    return {
      pair,
      rules,
      outcome,
      metric,
      change,
      ignoredBy,
      doubt: undefined,
      rounds: undefined,
      byRanks: undefined,
      isSteady: true,
    };
  };
}

/** The rows that may deserve a finding or a notice. Many ask for them, so a section is searched only once. */
export const unsteadyRows = remembered(({ rows }: JudgedSection): readonly JudgedRow[] =>
  rows.filter(({ isSteady }) => !isSteady),
);
