import { type Notice, note } from '../common/notice';
import { type Costs, isTime, type Profile, type Side } from './model';

/** What is known of the work that each profile covers. */
export interface Workload {
  readonly iterations?: Costs;
  /** Head's measured cost of one iteration, divided by the baseline's. */
  readonly measuredRatio?: number;
}

/** The same loop differs by up to 30% between two sampled profiles, since the machine's speed drifts. */
const TIME_DRIFT = 0.35;
const SAMPLED_DRIFT = 0.1;
/** Hash seeds and addresses move even exact counts a little. */
const EXACT_DRIFT = 0.01;
/** In standard deviations. It is high because every line is tested. */
const CONFIDENCE = 3.5;
/**
 * py-spy and V8 sample by the clock. While the program waits for a core, sample after sample falls on the same line, so
 * their counts vary more than independent samples would. Go and perf sample by the time that was spent on a core.
 */
const CLOCK_VARIANCE = 2;
const BY_CPU_TIME = ['pprof', 'perf script'];
/** Fewer samples than this say little about a ratio. */
const FEWEST_SAMPLES = 25;

const TIMED_HARNESS =
  /^testing\.\(\*B\)|^<?(?:criterion|divan|test::bench)::|pytest_benchmark|tinybench|mitata|benchmark::|openjdk\.jmh/;

/** Tells growth from what sampling, the machine or a different number of iterations could explain. */
export class Noise {
  /** What unchanged code costs in head's profile, for each unit that it costs in the baseline's. */
  readonly expected: number;
  /** What to multiply head's costs by, so that they stand for the same work as the baseline's. */
  readonly scale: number;
  /** When the profiles cover a fixed time, the ratio of a line that keeps its share, or its usual cost. */
  readonly sameShare: number = 0;
  readonly notes: Notice[] = [];
  readonly drift: number;
  readonly #spread: number;

  /** `unaffected` has the costs of each function on the stacks that the diff does not plainly affect. */
  constructor(
    private readonly profiles: Record<Side, Profile>,
    unaffected: readonly Costs[],
    { iterations, measuredRatio }: Workload,
  ) {
    const { base, head } = profiles;
    this.drift = isTime(base) ? TIME_DRIFT : base.period > 0 ? SAMPLED_DRIFT : EXACT_DRIFT;
    this.#spread = isTime(base) && !BY_CPU_TIME.includes(base.format) ? CLOCK_VARIANCE : 1;
    const ratios = this.#ratiosOf(unaffected);
    const totals = head.total / base.total;
    const usual = lowerQuartile(ratios);
    if (!iterations && this.#ranForFixedTime(totals, usual, measuredRatio)) {
      this.scale = (measuredRatio ?? 1) / totals;
      // Setting up costs the same however many iterations follow, so a measured change outranks the usual ratio.
      this.expected = Math.min(usual ?? 1 / this.scale, measuredRatio ? 1 / this.scale : Infinity);
      this.sameShare = Math.max(totals, usual ?? 0, 1);
      this.notes.push(measuredRatio ? scaledNote('the measured change') : SHARES);
      return;
    }
    this.scale = iterations ? iterations.base / iterations.head : 1;
    if (this.scale !== 1) this.notes.push(scaledNote('the number of iterations'));
    // When most unaffected code slowed down, and in more than one function, the machine was slower.
    // A machine that is plainly busy is also uneven, so then all but the largest ratio are put down to it.
    const most = isTime(base) ? (ratios.at(-2)?.ratio ?? 0) * this.scale : 1;
    const least = Math.min(most, (usual ?? 0) * this.scale);
    const slowdown = least > 1 + this.drift ? most : least;
    this.expected = Math.max(1, slowdown) / this.scale;
    if (slowdown > 1 + this.drift) {
      const message = `Code that the diff does not touch took ${slowdown.toFixed(1)} times as long in head, so only growth beyond that counts. The machine may have been busy, or the input larger.`;
      this.notes.push(note('all-slower', message));
    }
  }

  /** The growth as it is reported. */
  delta({ base, head }: Costs): number {
    return head * this.scale - base;
  }

  /** How much more head costs than unchanged code would. */
  excess({ base, head }: Costs): number {
    return head - base * this.expected;
  }

  /** Whether head costs more than `ratio` times the baseline, beyond doubt. */
  grew({ base, head }: Costs, ratio = this.expected): boolean {
    const variance = base * this.profiles.base.period * ratio ** 2 + head * this.profiles.head.period;
    return head - base * ratio > Math.hypot(base * ratio * this.drift, CONFIDENCE * Math.sqrt(variance * this.#spread));
  }

  /** Whether one cost grew by a larger factor than another, beyond doubt. */
  outgrew(first: Costs, second: Costs): boolean {
    // Half a sample is added to each figure, so that a cost of nothing has a ratio, and a doubtful one.
    const [basePeriod, headPeriod] = [this.profiles.base.period || 1, this.profiles.head.period || 1];
    const samples = [
      first.base / basePeriod,
      first.head / headPeriod,
      second.base / basePeriod,
      second.head / headPeriod,
    ];
    const [a = 0, b = 0, c = 0, d = 0] = samples.map((count) => count + 0.5);
    const error = this.profiles.base.period > 0 ? Math.sqrt(1 / a + 1 / b + 1 / c + 1 / d) : 0;
    return Math.log(b / a) - Math.log(d / c) > Math.log(1 + Math.max(this.drift, SAMPLED_DRIFT)) + 1.5 * error;
  }

  /** Whether there are enough samples in the baseline to say that a cost stayed as it was. */
  isMeasured({ base }: Costs): boolean {
    return base > FEWEST_SAMPLES * this.profiles.base.period;
  }

  /** Smallest first. Functions with few samples are taken together. */
  #ratiosOf(costs: readonly Costs[]): { ratio: number; weight: number }[] {
    const least = this.profiles.base.total * 0.03;
    const isLarge = (cost: Costs) => this.isMeasured(cost) && cost.base > least && cost.head > 0;
    return [...costs.filter(isLarge), sumOf(costs.filter((cost) => !isLarge(cost)))]
      .filter(isLarge)
      .map(({ base, head }) => ({ ratio: head / base, weight: base }))
      .sort((a, b) => a.ratio - b.ratio);
  }

  /** A harness that runs for a fixed time makes fewer iterations of slower code, so unaffected code seems cheaper. */
  #ranForFixedTime(totals: number, usual: number | undefined, measuredRatio: number | undefined): boolean {
    const { head } = this.profiles;
    const isNear = (ratio: number, factor: number) => ratio < factor && ratio > 1 / factor;
    if (isTime(head) && isNear(totals, usual !== undefined && usual > 0.9 ? 1.02 : 1.1)) return true;
    if (!head.frames.some(({ name, file = '' }) => TIMED_HARNESS.test(name) || TIMED_HARNESS.test(file))) return false;
    // With a fixed number of iterations, the total would have grown about as much as was measured.
    if (measuredRatio && !isNear(totals / measuredRatio, 1.1 + this.drift)) return true;
    if (usual !== undefined) return !isNear(usual, 1 + Math.max(this.drift / 2, 0.05));
    return measuredRatio !== undefined || (isTime(head) && isNear(totals, 1.5));
  }
}

const SHARES = note(
  'shares',
  "The profiles seem to cover a fixed time, and the number of iterations is unknown, so each line's share of the total is compared. That understates growth; to avoid it, run a fixed number of iterations or pass --iterations.",
);

function scaledNote(by: string): Notice {
  return note('scaled', `Head's costs are scaled by ${by}, so that both sides stand for the same work.`);
}

/** A cause on an untouched line hides among the unaffected and raises their ratios, so the lower ones are trusted. */
function lowerQuartile(ratios: readonly { ratio: number; weight: number }[]): number | undefined {
  let rest = ratios.reduce((sum, { weight }) => sum + weight, 0) / 4;
  return ratios.find(({ weight }) => {
    rest -= weight;
    return rest <= 0;
  })?.ratio;
}

export function sumOf(costs: readonly Costs[]): Costs {
  return costs.reduce((sum, { base, head }) => ({ base: sum.base + base, head: sum.head + head }), {
    base: 0,
    head: 0,
  });
}
