import type { Node } from 'web-tree-sitter';
import { type Definition, named } from '../../source/definition';
import { type Locator, needleOf, type Query } from '../../source/query';
import { fieldText, spanOf } from '../../source/syntax';

const K6_MARKER = /(?:from|require\s*\()\s*['"]k6\b|\bthresholds\b/;

interface K6Name extends Definition {
  readonly kind: 'k6-name';
  readonly role: 'metric' | 'threshold' | 'tag';
  /** The metric with any selector, or `tag:value`. */
  readonly literal: string;
}

export const locator: Locator = {
  language: 'javascript',
  definitions: namesIn,
  query: ({ origin }) => (origin?.kind === 'k6' ? metricQuery(origin.metric ?? '') : undefined),
};

/** A k6 script's custom metrics, threshold keys, tags, groups, scenarios and checks. */
function namesIn(root: Node): K6Name[] {
  return root.descendantsOfType(['pair', 'new_expression', 'call_expression']).flatMap((node) => {
    const make = (role: K6Name['role'], at: Node, literal: string): K6Name => {
      const word = role === 'tag' ? literal : (selectorOf(literal) ?? literal);
      return {
        kind: 'k6-name',
        role,
        word,
        literal,
        qualifier: `${role} ${literal}`,
        name: spanOf(at),
        extent: spanOf(node),
      };
    };
    if (node.type !== 'pair') {
      const callee = fieldText(node, node.type === 'new_expression' ? 'constructor' : 'function');
      const first = node.childForFieldName('arguments')?.firstNamedChild;
      const name = stringOf(first);
      if (!first || name === undefined) return [];
      if (/\b(?:Trend|Counter|Rate|Gauge)$/.test(callee)) return make('metric', first, name);
      return callee === 'group' ? make('tag', first, `group:${name}`) : [];
    }
    const key = node.childForFieldName('key');
    const value = node.childForFieldName('value');
    if (!key || !value) return [];
    const name = stringOf(key) ?? key.text;
    const holder = holderOf(node);
    if (holder === 'thresholds') return make('threshold', key, tidy(name));
    if (holder === 'scenarios') return make('tag', key, `scenario:${name}`);
    if (holder === 'check') return make('tag', key, `check:${name}`);
    const tag = stringOf(value);
    return holder === 'tags' && tag !== undefined ? make('tag', value, `${name}:${tag}`) : [];
  });
}

/** The property, variable or function that is given the object around a pair. */
function holderOf(pair: Node): string | undefined {
  const holder = pair.parent?.parent;
  if (!holder) return undefined;
  if (holder.type === 'arguments') return holder.parent ? fieldText(holder.parent, 'function') : undefined;
  const name = holder.childForFieldName('key') ?? holder.childForFieldName('name');
  return stringOf(name) ?? name?.text;
}

function stringOf(node: Node | null | undefined): string | undefined {
  const isPlain = node?.type === 'string' || (node?.type === 'template_string' && !node.text.includes('${'));
  return isPlain ? node.text.slice(1, -1).replace(/\\(['"`\\])/g, '$1') : undefined;
}

/** k6 allows spaces around the parts of a selector. */
function tidy(metric: string): string {
  return metric.replace(/\s*([{}:,])\s*/g, '$1');
}

function selectorOf(metric: string): string | undefined {
  return /\{(.*)\}$/.exec(metric)?.[1];
}

/** Looks for a metric's declaration, else its threshold, else the tag that its selector names. */
function metricQuery(reported: string): Query {
  const metric = tidy(reported);
  const selector = selectorOf(metric);
  // A group's tag is its whole path, such as `::shop::cart`.
  const tag = selectorOf(reported)
    ?.replace(/^group:.*::/, 'group:')
    .replace(/\s*:\s*/, ':');
  const words = [...new Set([selector ?? metric, tag ?? selector ?? metric])];
  const rankOf = ({ role, literal }: K6Name) =>
    role === 'metric' ? 3 : literal === metric ? 2 : role === 'tag' ? 1 : 0;
  return {
    language: 'javascript',
    subject: `a declaration, threshold or tag for exactly ${reported}`,
    words,
    search: { marker: K6_MARKER, needles: [needleOf((tag ?? metric).replace(/^\w+:/, ''))] },
    match: ({ definitions }) =>
      words
        .flatMap((word) => named<K6Name>(definitions, 'k6-name', word))
        .map((definition) => ({ definition, rank: rankOf(definition) })),
  };
}
