import { at } from '../../results/input/json';
import { consoleTable, has, isListOf } from '../signs';
import type { Tool } from '../tool';

export const googleBenchmark: Tool = {
  name: 'google-benchmark',
  title: 'Google Benchmark',
  sections: ['benchmarks.timing', 'benchmarks.alloc'],
  formats: [
    {
      kind: 'json',
      matches: (json) =>
        has(json, 'context') ? isListOf(at(json, 'benchmarks'), 'name') : has(at(json, 'benchmarks', 0), 'real_time'),
      read: async (json) => (await import('./read')).readGoogleBenchmark(json),
    },
    consoleTable(/^Benchmark +Time +CPU +Iterations/m, 'Google Benchmark', '--benchmark_out=FILE'),
  ],
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ key, origin }) => (origin?.kind === 'google-benchmark' ? /^[^/]+\//.exec(key)?.[0] : undefined),
  recipe: { command: ['PROGRAM', '--benchmark_repetitions=6', '--benchmark_out={out}/benchmarks.json'] },
};
