import { parentPath } from '../../source/target';
import type { Tool } from '../tool';

export const divan: Tool = {
  name: 'divan',
  title: 'Divan',
  sections: ['benchmarks.timing', 'benchmarks.alloc'],
  formats: [
    {
      kind: 'text',
      matches: (text) => /\sfastest\s+\S{1,3}\s+slowest\s/.test(text),
      read: async (text) => (await import('./read')).readDivan(text),
    },
  ],
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ key, origin }) => (origin?.kind === 'divan' ? parentPath(key) : undefined),
  recipe: { command: ['cargo', 'bench'] },
};
