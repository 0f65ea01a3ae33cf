import { at, listOf } from '../../results/input/json';
import { consoleTable, has, isListOf } from '../signs';
import type { Tool } from '../tool';

const hasBenchmarks = (file: unknown) =>
  listOf(at(file, 'assertionResults')).some((test) => has(at(test, 'benchmarks', 0), 'tasks'));

export const vitest: Tool = {
  name: 'vitest',
  title: 'Vitest',
  sections: ['benchmarks.timing'],
  formats: [
    {
      kind: 'json',
      matches: (json) => isListOf(at(json, 'files'), 'groups') && Object.keys(json ?? {}).length === 1,
      read: async (json) => (await import('./read')).readVitest(json),
    },
    {
      kind: 'json',
      matches: (json) => listOf(at(json, 'testResults')).some(hasBenchmarks),
      read: async (json) => (await import('./read')).readVitestReport(json),
    },
    consoleTable(/ hz\W.{0,20} min\W.{0,20} max\W.{0,20} mean\W/, 'Vitest', '--outputJson FILE'),
  ],
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ key, origin }) => (origin?.kind === 'vitest' ? /^.* > /.exec(key)?.[0] : undefined),
  recipe: { command: ['npx', 'vitest', 'bench', '--run', '--outputJson', '{out}/vitest.json'] },
};
