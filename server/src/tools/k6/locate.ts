import type { Node } from 'web-tree-sitter';
import { type K6Name, named } from '../../source/definition';
import { needleOf, type Query } from '../../source/query';
import { fieldText, spanOf } from '../../source/syntax';

const K6_MARKER = /(?:from|require\s*\()\s*['"]k6\b|\bthresholds\b/;

/** A k6 script's custom metrics, threshold keys, tags, groups, scenarios and checks. */
export function k6Outline(root: Node): K6Name[] {
  return root.descendantsOfType(['pair', 'new_expression', 'call_expression']).flatMap((node) => {
    const make = (kind: K6Name['kind'], at: Node, literal: string): K6Name => {
      const word = kind === 'k6-tag' ? literal : (selectorOf(literal) ?? literal);
      return { kind, word, literal, name: spanOf(at), extent: spanOf(node) };
    };
    if (node.type !== 'pair') {
      const callee = fieldText(node, node.type === 'new_expression' ? 'constructor' : 'function');
      const first = node.childForFieldName('arguments')?.firstNamedChild;
      const name = stringOf(first);
      if (!first || name === undefined) return [];
      if (/\b(?:Trend|Counter|Rate|Gauge)$/.test(callee)) return make('k6-metric', first, name);
      return callee === 'group' ? make('k6-tag', first, `group:${name}`) : [];
    }
    const key = node.childForFieldName('key');
    const value = node.childForFieldName('value');
    if (!key || !value) return [];
    const name = stringOf(key) ?? key.text;
    const holder = holderOf(node);
    if (holder === 'thresholds') return make('k6-threshold', key, tidy(name));
    if (holder === 'scenarios') return make('k6-tag', key, `scenario:${name}`);
    if (holder === 'check') return make('k6-tag', key, `check:${name}`);
    const tag = stringOf(value);
    return holder === 'tags' && tag !== undefined ? make('k6-tag', value, `${name}:${tag}`) : [];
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
export function k6Query(reported: string): Query {
  const metric = tidy(reported);
  const selector = selectorOf(metric);
  // A group's tag is its whole path, such as `::shop::cart`.
  const tag = selectorOf(reported)
    ?.replace(/^group:.*::/, 'group:')
    .replace(/\s*:\s*/, ':');
  const words = [...new Set([selector ?? metric, tag ?? selector ?? metric])];
  const rankOf = ({ kind, literal }: K6Name) =>
    kind === 'k6-metric' ? 3 : literal === metric ? 2 : kind === 'k6-tag' ? 1 : 0;
  return {
    language: 'javascript',
    subject: `a declaration, threshold or tag for exactly ${reported}`,
    words,
    search: { marker: K6_MARKER, needles: [needleOf((tag ?? metric).replace(/^\w+:/, ''))] },
    match: ({ definitions }) =>
      words
        .flatMap((word) => named(definitions, word))
        .flatMap((definition) =>
          definition.kind === 'k6-metric' || definition.kind === 'k6-threshold' || definition.kind === 'k6-tag'
            ? { definition, rank: rankOf(definition) }
            : [],
        ),
  };
}
