import type { Node } from 'web-tree-sitter';
import { type Definition, named } from '../../source/definition';
import type { Query } from '../../source/query';
import { callsIn, firstLiteral } from '../../source/rust/calls';

interface Route extends Definition {
  readonly kind: 'route' | 'nest';
  readonly path: string;
  /** Empty when the text does not say. */
  readonly methods: readonly string[];
}

const METHODS = 'get|post|put|patch|delete|head|options|trace|connect';
const ROUTE_MARKER = new RegExp(String.raw`\.\s*(route|nest)(?:_service)?\s*\(|#\[(?:\w+::)?(${METHODS})\s*\(`);
const METHOD_CALL = new RegExp(String.raw`\b(${METHODS}|any|on|fallback)(?:_service)?\s*\(`, 'g');

export function routesIn(root: Node, text: string): Route[] {
  return callsIn(root, text, new RegExp(ROUTE_MARKER, 'g')).flatMap((call) => {
    const literal = firstLiteral(call);
    if (!literal) return [];
    const [, method, attribute] = call.head;
    const handlers = text.slice(literal.span.end, call.extent.end);
    const methods = attribute ? [attribute] : Array.from(handlers.matchAll(METHOD_CALL), ([, name = '']) => name);
    return {
      kind: method === 'nest' ? 'nest' : 'route',
      word: '/',
      name: literal.span,
      extent: call.extent,
      path: literal.value,
      qualifier: literal.value,
      methods: methods.some((name) => ['any', 'on', 'fallback'].includes(name)) ? [] : methods,
    };
  });
}

/** Looks for `METHOD /template`. The start of the template may come from `nest` calls in any file. */
export function routeQuery(key: string): Query {
  const [verb = '', template = ''] = key.split(' ');
  const method = verb.toLowerCase();
  return {
    language: 'rust',
    subject: `the route ${key}`,
    words: ['/'],
    search: { marker: ROUTE_MARKER, needles: [''] },
    match: ({ definitions, peers }) =>
      named<Route>(definitions, 'route', '/').flatMap((route) => {
        const { path, methods } = route;
        if (methods.length > 0 && !methods.includes(method) && !(method === 'head' && methods.includes('get')))
          return [];
        if (path === template) return { definition: route, rank: 1 };
        const prefix = template.endsWith(path) ? template.slice(0, -path.length) : path === '/' ? template : '';
        return prefix && (!peers || isNested(prefix, peers)) ? { definition: route, rank: 0 } : [];
      }),
  };
}

function isNested(prefix: string, peers: readonly Definition[]): boolean {
  const nests = named<Route>(peers, 'nest', '/').flatMap(({ path }) => path.replace(/\/$/, '') || []);
  const reached = new Set([0]);
  for (const offset of reached) {
    for (const nest of nests) if (prefix.startsWith(nest, offset)) reached.add(offset + nest.length);
  }
  return reached.has(prefix.length);
}
