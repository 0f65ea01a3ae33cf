import { parentPath } from '../../source/target';
import { has } from '../signs';
import type { Tool } from '../tool';

export const pytestBenchmark: Tool = {
  name: 'pytest-benchmark',
  title: 'pytest-benchmark',
  sections: ['benchmarks.timing'],
  formats: [
    {
      kind: 'json',
      matches: (json) => has(json, 'benchmarks', 'machine_info'),
      read: async (json) => (await import('./read')).readPytestBenchmark(json),
    },
  ],
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ key, origin }) => (origin?.kind === 'python' ? parentPath(key) : undefined),
  recipe: { command: ['python', '-m', 'pytest', '--benchmark-only', '--benchmark-json={out}/pytest.json'] },
};
