import { parentPath } from '../../source/target';
import { consoleTable, has } from '../signs';
import type { Tool } from '../tool';

export const gungraun: Tool = {
  name: 'gungraun',
  title: 'Gungraun',
  sections: ['benchmarks.icount', 'benchmarks.alloc'],
  formats: [
    {
      kind: 'json',
      matches: (json) => has(json, 'module_path', 'benchmark_exe'),
      read: async (json) => (await import('./read')).readSummaries([json]),
    },
    {
      kind: 'text',
      matches: (text) => /"benchmark_exe"\s*:/.test(text),
      read: async (text) => (await import('./read')).readGungraunOutput(text),
    },
    consoleTable(/^ +Instructions: +\S+\|/m, 'Gungraun', '--output-format=json'),
  ],
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ origin }) => (origin?.kind === 'gungraun' ? parentPath(origin.path ?? '') : undefined),
  besideResults: /(?:^|\/)(?:callgrind|cachegrind|dhat|massif)\.[^/]+\.out\b[^/]*$/,
  recipe: {
    command: ['cargo', 'bench'],
    // As a flag, it would be refused by the package's other targets.
    env: { GUNGRAUN_OUTPUT_FORMAT: 'json', IAI_CALLGRIND_OUTPUT_FORMAT: 'json' },
  },
};
