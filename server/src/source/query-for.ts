import { csharpQuery } from '../tools/benchmarkdotnet/locate';
import { criterionQuery } from '../tools/criterion/locate';
import { k6Query } from '../tools/k6/locate';
import { pythonQuery } from '../tools/pytest-benchmark/locate';
import type { NotLocated } from './place';
import type { Query } from './query';
import { isDependency } from './reported-path';
import { FunctionQuery } from './rust/function-query';
import { routeQuery } from './rust/routes';
import { SITE_MACROS, siteQuery } from './rust/sites';
import type { Target } from './target';

/** How to look for a target, or why there is nothing to look for. */
export function queryFor({ resource, key, location, origin }: Target): Query | NotLocated {
  if (location && isDependency(location.file)) {
    return { code: 'external', reason: `It is in a dependency: ${location.file}.` };
  }
  switch (origin?.kind) {
    case 'csharp':
      return csharpQuery(origin);
    case 'python':
      return pythonQuery(origin.nodeId);
    case 'criterion':
      return criterionQuery(origin);
    case 'k6':
      return k6Query(origin.metric);
  }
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
  if (macro) return siteQuery(macro, resource === 'io' ? key.replace(/ \| \w+ \| -$/, '') : key, location);
  return { code: 'no-source', reason: 'The result does not say where this is in source.' };
}
