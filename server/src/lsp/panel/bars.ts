import type { BudgetCheck } from '../../judge/model';
import type { Bar } from '../../protocol/panel';

/** Each half of the track spans this many thresholds, so the marks line up down a list. */
const THRESHOLDS_PER_HALF = 4;
const LIMIT_AT = 0.75;

/** A rise goes right of the middle and a drop left, with the threshold marked on both sides. */
export function changeBar(change: number, threshold: number): Bar {
  const reach = threshold > 0 ? threshold * THRESHOLDS_PER_HALF : 100;
  const place = (percent: number) => 0.5 + percent / reach / 2;
  return { ...fill(0.5, place(change)), marks: threshold > 0 ? [place(-threshold), place(threshold)] : [0.5] };
}

/** Above 1, the limit is passed, be it a maximum or a minimum. */
export function shareOfBudget({ actual, limit, bound }: Pick<BudgetCheck, 'actual' | 'limit' | 'bound'>): number {
  const [used, allowed] = bound === 'max' ? [actual, limit] : [limit, actual];
  if (allowed > 0) return Math.max(0, used / allowed);
  return used > allowed ? Number.POSITIVE_INFINITY : 0;
}

export function budgetBar(share: number): Bar {
  return { ...fill(0, share * LIMIT_AT), marks: [LIMIT_AT] };
}

export function shareBar(share: number): Bar {
  return { ...fill(0, share / 100), marks: [] };
}

function fill(from: number, to: number): Omit<Bar, 'marks'> {
  return { from, to: Math.max(0, Math.min(1, to)), clipped: to < 0 || to > 1 };
}
