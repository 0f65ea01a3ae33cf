import { resourcesOf } from '../../policy/catalogue';
import { parentPath } from '../../source/target';
import type { Tool } from '../tool';
import { isHotpathReport } from './recognise';

export const hotpath: Tool = {
  name: 'hotpath',
  title: 'hotpath',
  sections: resourcesOf('policy').flatMap(({ sections }) => sections.map(({ id }) => id)),
  formats: [
    {
      kind: 'json',
      matches: isHotpathReport,
      read: async (json) => (await import('./report')).readHotpathReport(json),
    },
  ],
  loadLocator: async () => (await import('./locate')).locator,
  groupOf: ({ resource, key }) => (resource === 'functions' ? parentPath(key) : undefined),
  recipe: { command: ['cargo', 'run', '--release', '--features', 'hotpath,hotpath-alloc'] },
};
