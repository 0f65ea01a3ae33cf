import { listOf } from '../../results/input/json';
import { consoleTable, has } from '../signs';
import type { Tool } from '../tool';

export const jmh: Tool = {
  name: 'jmh',
  title: 'JMH',
  sections: ['benchmarks.timing', 'benchmarks.alloc'],
  formats: [
    {
      kind: 'json',
      matches: (json) => listOf(json).some((item) => has(item, 'benchmark', 'primaryMetric')),
      read: async (json) => (await import('./read')).readJmh(json),
    },
    consoleTable(/# JMH version: |^Benchmark .*\bMode +(?:Cnt +)?Score +Error/m, 'JMH', '-rf json -rff FILE'),
  ],
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ origin }) => (origin?.kind === 'jmh' ? origin.benchmark?.replace(/[^.]*$/, '') : undefined),
  recipe: {
    command: ['java', '-jar', 'target/benchmarks.jar', '-prof', 'gc', '-rf', 'json', '-rff', '{out}/jmh.json'],
  },
};
