import { randomLcg, randomNormal } from 'd3-random';
import { mean, median, sampleStandardDeviation } from 'simple-statistics';
import { assembleRun } from '../../server/src/results/assemble';
import type { Run } from '../../server/src/results/model';
import { hyperfine } from '../../server/src/tools/hyperfine';
import { readHyperfine } from '../../server/src/tools/hyperfine/read';

/** Noise and drift are standard deviations of the logarithm of a time. */
export interface Machine {
  readonly name: string;
  /** Between the samples of one process. */
  readonly noise: number;
  /** The share of samples that take 1.5 to 3 times as long. */
  readonly outliers: number;
  /** Between processes. Each draws it once for all its benchmarks, and once more for each. */
  readonly drift: number;
}

export const MACHINES = {
  quiet: { name: 'Quiet', noise: 0.02, outliers: 0.01, drift: 0.01 },
  laptop: { name: 'Laptop', noise: 0.05, outliers: 0.03, drift: 0.02 },
  shared: { name: 'Shared runner', noise: 0.08, outliers: 0.05, drift: 0.05 },
} satisfies Record<string, Machine>;

const SAMPLES = 20;

/** Each call of what it gives is one process, which measures benchmarks `b0`, `b1`... with these true times. */
export function simulated({ noise, outliers, drift }: Machine, seed: number): (times: readonly number[]) => Run {
  const uniform = randomLcg(seed);
  const normal = randomNormal.source(uniform)();
  return (times) => {
    const shared = normal() * drift;
    const sampled = times.map((time, index) => {
      const level = time * Math.exp(shared + normal() * drift);
      const sample = () => level * Math.exp(normal() * noise) * (uniform() < outliers ? 1.5 + 1.5 * uniform() : 1);
      return [`b${index}`, Array.from({ length: SAMPLES }, sample)];
    });
    return hyperfineRun(Object.fromEntries(sampled));
  };
}

/** What the real reader makes of hyperfine's export of these samples, in seconds by command. */
export function hyperfineRun(samples: Readonly<Record<string, readonly number[]>>): Run {
  const results = Object.entries(samples).map(([command, times]) => ({
    command,
    times,
    mean: mean(times),
    stddev: times.length > 1 ? sampleStandardDeviation(times) : null,
    median: median(times),
    min: Math.min(...times),
    max: Math.max(...times),
  }));
  return assembleRun(hyperfine, [{ path: '', label: 'hyperfine.json', reading: readHyperfine({ results }) }]);
}
