import { at } from '../../results/input/json';
import { isListOf } from '../signs';
import type { Tool } from '../tool';

export const hyperfine: Tool = {
  name: 'hyperfine',
  title: 'hyperfine',
  sections: ['benchmarks.timing', 'benchmarks.memory', 'benchmarks.icount'],
  neverIn: { 'hyperfine-1': ['benchmarks.icount'] },
  formats: [
    {
      kind: 'json',
      matches: (json) => isListOf(at(json, 'results'), 'command'),
      read: async (json, { exitCodes }) => (await import('./read')).readHyperfine(json, exitCodes),
    },
  ],
  recipe: { command: ['hyperfine', '--export-json', '{out}/hyperfine.json', '-n', 'NAME', 'COMMAND'] },
};
