import { at } from '../../results/input/json';
import { has } from '../signs';
import type { Tool } from '../tool';

/** PageSpeed Insights wraps the report. */
const reportIn = (json: unknown) => at(json, 'lighthouseResult') ?? json;

export const lighthouse: Tool = {
  name: 'lighthouse',
  title: 'Lighthouse',
  sections: ['pages.timing', 'pages.layout'],
  formats: [
    {
      kind: 'json',
      matches: (json) => has(reportIn(json), 'lighthouseVersion', 'audits'),
      read: async (json) => (await import('./read')).readLighthouse(reportIn(json)),
    },
  ],
  besideResults: /(?:^|\/)assertion-results\.json$|-\d+\.(?:trace|devtoolslog)\.json$/,
  recipe: {
    command: [
      'npx',
      'lighthouse',
      'URL',
      '--only-categories=performance',
      '--chrome-flags=--headless',
      '--output=json',
      '--output-path={out}/lighthouse.json',
    ],
  },
};
