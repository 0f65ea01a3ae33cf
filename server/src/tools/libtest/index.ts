import { parentPath } from '../../source/target';
import type { Tool } from '../tool';

/** Divan and Gungraun print their results after libtest's `running 0 tests`, so they are tried first. */
export const libtest: Tool = {
  name: 'libtest',
  title: 'libtest',
  sections: ['benchmarks.timing'],
  formats: [
    {
      kind: 'text',
      matches: (text) => /\bbench\S{0,9}:\s+[\d,.]+\s\S+\s\(\+\/-|^\s?running [1-9]\d* tests?\s*^test /m.test(text),
      read: async (text) => (await import('./read')).readLibtest(text),
    },
  ],
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ key, origin }) => (origin?.kind === 'libtest' ? parentPath(key) : undefined),
  recipe: { command: ['cargo', '+nightly', 'bench'] },
};
