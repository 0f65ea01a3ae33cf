import { at } from '../../results/input/json';
import { has, hasMemberWith } from '../signs';
import type { Tool } from '../tool';

export const criterion: Tool = {
  name: 'criterion',
  title: 'Criterion',
  sections: ['benchmarks.timing'],
  formats: [
    {
      kind: 'stream',
      matches: (start) => /"reason"\s*:\s*"(benchmark|group)-complete"/.test(start),
      read: async (content) => (await import('./read')).readCriterionMessages(content),
    },
    {
      kind: 'json',
      matches: (json) => hasMemberWith(at(json, 'benchmarks'), 'criterion_estimates_v1'),
      read: async (json) => (await import('./read')).readCritcmp(json),
    },
    {
      kind: 'json',
      matches: (json) => has(at(json, 'mean') ?? at(json, 'Mean'), 'point_estimate'),
      read: async (json) => (await import('./read')).readLoneEstimates(json),
    },
  ],
  tree: {
    defaultPath: 'target/criterion',
    latest: 'new',
    marker: 'benchmark.json',
    read: async (files, options) => (await import('./tree')).readCriterionTree(files, options),
  },
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ key, origin }) =>
    origin?.kind === 'criterion' && key.startsWith(`${origin.group}/`) ? `${origin.group}/` : undefined,
  recipe: { command: ['cargo', 'bench'], env: { CRITERION_HOME: '{out}' } },
};
