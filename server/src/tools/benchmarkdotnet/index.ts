import { has } from '../signs';
import type { Tool } from '../tool';

export const benchmarkDotNet: Tool = {
  name: 'benchmarkdotnet',
  title: 'BenchmarkDotNet',
  sections: ['benchmarks.timing', 'benchmarks.alloc'],
  formats: [
    {
      kind: 'json',
      matches: (json) => has(json, 'Benchmarks', 'HostEnvironmentInfo'),
      read: async (json) => (await import('./read')).readBenchmarkDotNet(json),
    },
  ],
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf({ key, origin }) {
    const dot = origin?.kind === 'csharp' ? key.split('(', 1)[0]?.lastIndexOf(`.${origin.method}`) : undefined;
    return dot && dot > 0 ? key.slice(0, dot + 1) : undefined;
  },
  recipe: {
    command: [
      'dotnet',
      'run',
      '-c',
      'Release',
      '--',
      '--filter',
      '*',
      '--exporters',
      'fulljson',
      '--memory',
      '--artifacts',
      '{out}',
    ],
  },
};
