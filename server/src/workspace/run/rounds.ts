import { randomUUID } from 'node:crypto';
import { counted, someOf } from '../../common/wording';
import type { Judgement } from '../../judge/model';
import { countTests, unsettledKeys } from '../../judge/rounds-evidence';
import type { Method } from '../../policy/benchmarks';
import { ROUNDS } from '../../policy/grammar/benchmarks';
import type { Comparison } from '../../results/comparison';
import type { Rounds, Run } from '../../results/model';
import { pairRuns } from '../../results/pair';
import { combineRounds } from '../../results/rounds';
import { looksUpTo } from '../../statistics/sequential';

export type SideName = Rounds['side'];

/** Without `rounds`, it is `auto`. A recipe will do. */
export type RoundsPlan = Pick<Method, 'rounds' | 'maxRounds' | 'timeLimit'>;

export interface RoundsWork {
  /** Measures one side once. Rounds count from 1. */
  readonly measure: (side: SideName, round: number) => Promise<Run>;
  /** The judge, with the policy that will give the verdict. */
  readonly judge: (comparison: Comparison) => Judgement;
  readonly onStep?: (sentence: string) => void;
}

export function asksForRounds({ rounds, maxRounds, timeLimit }: RoundsPlan): boolean {
  return (rounds ?? maxRounds ?? timeLimit) !== undefined;
}

/** Measures two sides in turns until the plan is met, and gives each as one run that holds all its rounds. */
export async function measureInRounds(plan: RoundsPlan, work: RoundsWork): Promise<Record<SideName, Run>> {
  const looks = typeof plan.rounds === 'number' ? [plan.rounds] : looksUpTo(plan.maxRounds ?? ROUNDS.builtInMax);
  const last = Math.max(...looks);
  const id = randomUUID();
  const runs: Record<SideName, Run[]> = { base: [], head: [] };
  const isOutOfTime = timer(plan.timeLimit);
  let open: readonly string[] = [];
  let tests: number | undefined;

  for (let count = 1; ; count++) {
    // Taking turns to go first cancels a steady drift, and halves the changes of side.
    for (const side of count % 2 === 1 ? (['base', 'head'] as const) : (['head', 'base'] as const)) {
      const stillOpen = open.length > 0 ? `; still inconclusive: ${someOf(open)}` : '';
      work.onStep?.(`Round ${count} of ${looks.length > 1 ? 'at most ' : ''}${last}, ${LABELS[side]}${stillOpen}`);
      runs[side].push(await work.measure(side, count));
    }
    const outOfTime = count < last && isOutOfTime();
    if (!looks.includes(count) && !outOfTime) continue;

    const combined = (testCount: number) => {
      const rounds = { id, count, looks: looks.length, tests: testCount, outOfTime: outOfTime || undefined };
      const sideOf = (side: SideName) => combineRounds(runs[side], { ...rounds, side });
      return { base: sideOf('base'), head: sideOf('head') };
    };
    const judged = ({ base, head }: Record<SideName, Run>) => work.judge(pairRuns(head, [base]));
    // Which rows are compared does not depend on their number, so a first judgement can count them.
    tests ??= countTests(judged(combined(1)));
    const sides = combined(tests);
    open = unsettledKeys(judged(sides));
    if (open.length === 0 || count === last || outOfTime) return sides;
    work.onStep?.(`After ${count} rounds, ${counted(open.length, 'row is', 'rows are')} inconclusive`);
  }
}

const LABELS = { base: 'the baseline', head: 'head' };

/** Call what it gives after each round. That says whether even the quickest round so far would end past the limit. */
function timer(limit = Number.POSITIVE_INFINITY): () => boolean {
  const started = performance.now();
  let [roundStarted, quickest]: (number | undefined)[] = [];
  return () => {
    const now = performance.now();
    // The first round includes the builds, so it says little about the next.
    if (roundStarted !== undefined) quickest = Math.min(quickest ?? now, now - roundStarted);
    roundStarted = now;
    return now - started + (quickest ?? 0) >= limit;
  };
}
