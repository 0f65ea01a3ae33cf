import { resourcesOf } from '../../policy/catalogue';
import { parentPath } from '../../source/target';
import type { Tool } from '../tool';
import { isHotpathReport } from './recognise';

const SECTION_IDS = resourcesOf('policy').flatMap(({ sections }) => sections.map(({ id }) => id));

export const hotpath: Tool = {
  name: 'hotpath',
  title: 'hotpath',
  sections: SECTION_IDS,
  // Under Valgrind a program is many times slower, so `run --measure instructions` keeps the counts alone.
  neverIn: { 'hotpath-instructions': SECTION_IDS.filter((id) => id !== 'functions.icount') },
  formats: [
    {
      kind: 'json',
      matches: isHotpathReport,
      read: async (json) => (await import('./report')).readHotpathReport(json),
    },
  ],
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  groupOf: ({ resource, key }) => (resource === 'functions' ? parentPath(key) : undefined),
  recipe: { command: ['cargo', 'run', '--release', '--features', 'hotpath,hotpath-alloc'] },
};
