import { isListOf } from '../signs';
import type { Tool } from '../tool';

export const custom: Tool = {
  name: 'custom',
  title: 'a list of {name, unit, value}',
  sections: ['custom.reading'],
  formats: [
    {
      kind: 'json',
      matches: (json) => isListOf(json, 'name', 'value') || isListOf(json, 'name', 'unit'),
      read: async (json) => (await import('./read')).readCustom(json),
    },
  ],
  recipe: { command: ['SCRIPT', '{out}/readings.json'] },
};
