import { MILLISECOND } from '../../results/amounts';
import { distributionOf, tableOf } from '../../results/percentiles';
import type { Trend } from './metric';

/** How many more samples all the trends of one file may keep exactly. */
export interface Allowance {
  left: number;
}

export const EXACT_SAMPLES = 4_000_000;

/** Neighbouring buckets differ by this factor, so a bucket's middle is within 0.05% of its samples. */
const GROWTH = 1.001;

/** A trend's samples in bounded memory: exact while the allowance lasts, then counted in narrow buckets. */
export class Samples {
  #exact = new Float64Array(0);
  #buckets?: Map<number, number>;
  #count = 0;
  #sum = 0;
  #max = 0;

  constructor(private readonly allowance: Allowance) {}

  add(milliseconds: number): void {
    if (!this.#buckets && this.#count === this.#exact.length) this.#makeRoom();
    if (this.#buckets) countIn(this.#buckets, milliseconds * MILLISECOND);
    else this.#exact[this.#count] = milliseconds * MILLISECOND;
    this.#count += 1;
    this.#sum += milliseconds;
    this.#max = Math.max(this.#max, milliseconds);
  }

  trend(): Trend {
    if (this.#count === 0) return { stats: {} };
    const stats = { avg: this.#sum / this.#count, max: this.#max, count: this.#count };
    if (!this.#buckets) return { stats, distribution: distributionOf(this.#exact.subarray(0, this.#count).sort()) };
    let passed = 0;
    const steps = [...this.#buckets]
      .sort(([a], [b]) => a - b)
      .map(([bucket, count]) => {
        passed += count;
        return { value: Math.min(GROWTH ** bucket, this.#max * MILLISECOND), passed };
      });
    const valueAt = (rank: number) => steps.find((step) => step.passed > rank)?.value ?? Number.NaN;
    return { stats, distribution: tableOf(this.#count, valueAt), error: (GROWTH - 1) / 2 };
  }

  #makeRoom(): void {
    const kept = this.#exact;
    const more = Math.max(16, kept.length >> 1);
    if (more <= this.allowance.left) {
      this.allowance.left -= more;
      this.#exact = new Float64Array(kept.length + more);
      this.#exact.set(kept);
      return;
    }
    this.#buckets = new Map();
    for (const value of kept) countIn(this.#buckets, value);
    this.#exact = new Float64Array(0);
    this.allowance.left += kept.length;
  }
}

/** A time of 0 lands in the bucket minus infinity, whose middle is 0 again. */
function countIn(buckets: Map<number, number>, nanoseconds: number): void {
  const bucket = Math.round(Math.log(nanoseconds) / Math.log(GROWTH));
  buckets.set(bucket, (buckets.get(bucket) ?? 0) + 1);
}
