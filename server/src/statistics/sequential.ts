import { estimateMean, intervalOf } from './estimates';

/** With fewer rounds, the spread between them is a guess. */
export const FEWEST_ROUNDS = 4;

/** The chance of a false alarm that is allowed: in a whole run, at one look, and for one row at one look. */
const FALSE_ALARMS = { run: 0.05, look: 0.01, row: 0.005 };
/** The interval that rules out the threshold is the usual 95% one. */
const INTERVAL_TAIL = 0.025;
/** One round in this many is set aside at each end, so that one disturbed round does not keep a row open. */
const ROUNDS_PER_OUTLIER = 8;

/** How many chances a run has to be wrong. */
export interface Multiplicity {
  /** Every judged metric of every row. */
  readonly tests: number;
  readonly looks: number;
}

/** A change in percent, measured in rounds. */
export interface PairedChange {
  readonly estimate: number;
  /** The 95% interval. */
  readonly interval: readonly [low: number, high: number];
  /** The data rule out no change, allowing for the number of tests and looks. */
  readonly confirmed: boolean;
}

/** The rounds after which `auto` looks: 4, 6, 9, 13, 20 and so on, up to the limit. */
export function looksUpTo(limit: number): number[] {
  const looks: number[] = [];
  for (let look = FEWEST_ROUNDS; Math.floor(look) < limit; look *= 1.5) looks.push(Math.floor(look));
  return [...looks, limit];
}

/**
 * Compares two sides by the log ratio within each round, which cancels whatever slowed the whole round. Both lists hold
 * one positive figure for each round.
 */
export function pairedChange(
  base: readonly number[],
  head: readonly number[],
  { tests, looks }: Multiplicity,
): PairedChange {
  const ratios = head.map((figure, round) => Math.log(figure / (base[round] ?? Number.NaN)));
  const estimate = estimateMean(ratios, Math.floor(ratios.length / ROUNDS_PER_OUTLIER));
  const perLook = Math.min(FALSE_ALARMS.look, FALSE_ALARMS.run / looks);
  const [least, most] = intervalOf(estimate, Math.min(FALSE_ALARMS.row, perLook / tests));
  const [low, high] = intervalOf(estimate, INTERVAL_TAIL);
  const percent = (ratio: number) => Math.expm1(ratio) * 100;
  return {
    estimate: percent(estimate.value),
    interval: [percent(low), percent(high)],
    confirmed: least > 0 || most < 0,
  };
}
