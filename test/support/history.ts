import { createHash } from 'node:crypto';
import { randomLcg, randomNormal } from 'd3-random';
import type { Measurement } from '../../server/src/history/measurement';

/** The id of the nth commit of a history that git does not know. */
export function commitId(index: number): string {
  return createHash('sha1').update(String(index)).digest('hex');
}

/** Gives factors around 1, whose logarithms have this standard deviation. */
export function noise(deviation: number, seed = 0.5): () => number {
  const normal = randomNormal.source(randomLcg(seed))(0, deviation);
  return () => Math.exp(normal());
}

/** A commit a day, each with the mean times that `timesAt` gives by entry. */
export function measurements(count: number, timesAt: (index: number) => Record<string, number>): Measurement[] {
  return Array.from({ length: count }, (_, index) => ({
    commit: commitId(index),
    date: new Date(Date.UTC(2024, 0, 1 + index)).toISOString(),
    machine: {},
    tables: [
      {
        section: 'benchmarks.timing',
        entries: Object.entries(timesAt(index)).map(([key, avg]) => ({ key, metrics: { avg } })),
      },
    ],
  }));
}

export interface Bench {
  readonly name: string;
  readonly value: unknown;
  readonly unit: string;
}

/** The runs of one suite, as github-action-benchmark writes them. */
export function actionRuns(tool: string, runs: readonly (readonly Bench[])[]) {
  return runs.map((benches, index) => ({
    commit: {
      author: { email: 'author@example.invalid', name: 'The Author' },
      id: commitId(index),
      message: 'The message',
      url: `https://example.invalid/shop/commit/${commitId(index)}`,
    },
    date: Date.UTC(2024, 0, 1 + index),
    tool,
    benches,
  }));
}

export function actionData(entries: Readonly<Record<string, unknown>>): string {
  return `window.BENCHMARK_DATA = ${JSON.stringify({ lastUpdate: 0, entries }, null, 2)}`;
}
