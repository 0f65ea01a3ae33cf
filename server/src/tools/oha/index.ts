import { has } from '../signs';
import type { Tool } from '../tool';

export const oha: Tool = {
  name: 'oha',
  title: 'oha',
  sections: ['load.timing', 'load.flow'],
  formats: [
    {
      kind: 'json',
      matches: (json) => has(json, 'summary', 'latencyPercentiles'),
      read: async (json) => (await import('./read')).readOha(json),
    },
  ],
  recipe: { command: ['sh', '-c', 'oha --no-tui --output-format json URL > "{out}/oha.json"'] },
};
