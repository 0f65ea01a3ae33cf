import { at } from '../../results/input/json';
import { firstLineHas, has, hasMemberWith } from '../signs';
import type { Tool } from '../tool';

export const k6: Tool = {
  name: 'k6',
  title: 'k6',
  sections: ['load.timing', 'load.flow'],
  formats: [
    {
      kind: 'stream',
      matches: (start) => firstLineHas(start, /"type"\s*:\s*"(Metric|Point)"/, /"data"\s*:/),
      read: async (content) => (await import('./points')).readK6Points(content),
    },
    {
      kind: 'json',
      matches: (json) => has(at(json, 'metadata'), 'k6Version') && has(json, 'results'),
      read: async (json) => (await import('./summaries')).readK6MachineSummary(json),
    },
    {
      kind: 'json',
      matches: (json) => hasMemberWith(at(json, 'metrics'), 'values'),
      read: async (json) => (await import('./summaries')).readK6HandleSummary(json),
    },
    {
      kind: 'json',
      matches: (json) =>
        has(json, 'metrics', 'root_group') || has(at(json, 'metrics'), 'iterations', 'iteration_duration'),
      read: async (json) => (await import('./summaries')).readK6Export(json),
    },
  ],
  loadLocator: async () => (await import('./locate')).locator,
  recipe: { command: ['k6', 'run', '--out', 'json={out}/k6.json.gz', 'SCRIPT'], thresholdStatus: 99 },
};
