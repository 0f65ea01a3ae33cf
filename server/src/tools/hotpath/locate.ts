import type { Locator } from '../../source/query';
import { literalsIn } from '../../source/rust/calls';
import { labelsIn } from './attributes';
import { FunctionQuery } from './functions';
import { routeQuery, routesIn } from './routes';
import { SITE_MACROS, siteQuery, sitesIn } from './sites';

/** hotpath's entries have no origin: resource and key say it all. */
export const locator: Locator = {
  language: 'rust',
  definitions(root, text, outline) {
    const known = [...labelsIn(root, text, outline), ...sitesIn(root, text), ...routesIn(root, text)];
    // A string that is plainly the name of one kind of entry is no clue to another kind.
    const taken = new Set(known.map(({ word, qualifier }) => qualifier ?? word));
    return [...known, ...literalsIn(root).filter(({ word }) => !taken.has(word))];
  },
  query({ resource, key, location }) {
    if (resource === 'functions') return new FunctionQuery(key, location);
    if (resource === 'server') return routeQuery(key);
    if (resource === 'sql' || resource === 'http') {
      const parts = key.split(' | ');
      const caller = parts.length < 3 ? '-' : (parts.at(-1) ?? '-');
      return caller === '-'
        ? { code: 'no-source', reason: 'No measured function made this call.' }
        : new FunctionQuery(caller, location);
    }
    const macro = SITE_MACROS.get(resource);
    if (!macro) return undefined;
    return siteQuery(macro, resource === 'io' ? key.replace(/ \| \w+ \| -$/, '') : key, location);
  },
};
