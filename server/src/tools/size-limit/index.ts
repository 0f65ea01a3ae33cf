import { listOf } from '../../results/input/json';
import { consoleTable, has } from '../signs';
import type { Tool } from '../tool';

const isBundle = (item: unknown) => has(item, 'name', 'size') && !has(item, 'value');

export const sizeLimit: Tool = {
  name: 'size-limit',
  title: 'size-limit',
  sections: ['bundles.size'],
  formats: [
    {
      kind: 'json',
      matches: (json) => listOf(json).some(isBundle),
      read: async (json) => (await import('./read')).readSizeLimit(json),
    },
    consoleTable(/^ +Size: +\S+ \S*B\b.*(?:brotlied|gzipped)/m, 'size-limit', '--json'),
  ],
  recipe: { command: ['npx', 'size-limit', '--json'], thresholdStatus: 1 },
};
