import type { Node } from 'web-tree-sitter';
import type { Span } from '../../common/span';
import type { Definition } from '../definition';
import { spanOf } from '../syntax';

export interface Call {
  /** What the pattern matched, with its groups. */
  readonly head: RegExpExecArray;
  /** The bracketed arguments. */
  readonly list: Node;
  readonly extent: Span;
}

export interface Literal {
  readonly value: string;
  readonly span: Span;
}

/**
 * The calls whose text matches a pattern that ends at the opening bracket.
 * The grammar sees only tokens inside a macro, so the text finds calls and the tree rules out comments and strings.
 */
export function callsIn(root: Node, text: string, pattern: RegExp): Call[] {
  return [...text.matchAll(pattern)].flatMap((head) => {
    const end = head.index + head[0].length;
    const bracket = root.descendantForIndex(end - 1, end);
    const list = bracket && !bracket.isNamed ? bracket.parent : null;
    return list?.startIndex === end - 1 ? [{ head, list, extent: { start: head.index, end: list.endIndex } }] : [];
  });
}

export function firstLiteral({ list }: Call): Literal | undefined {
  return literalOf(list.namedChildren.find((child) => !child.isExtra));
}

export function literalOf(node: Node | null | undefined): Literal | undefined {
  if (node?.type === 'raw_string_literal') {
    return { value: node.text.replace(/^r#*"|"#*$/g, ''), span: spanOf(node) };
  }
  return node?.type === 'string_literal' ? { value: unquote(node.text), span: spanOf(node) } : undefined;
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0' };

export function unquote(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(
      /\\(?:u\{([\da-f]{1,5})\}|x([\da-f]{2})|\r?\n\s*|(.))/gi,
      (_, long?: string, short?: string, plain = '') => {
        const code = long ?? short;
        return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPES[plain] ?? plain);
      },
    );
}

/** A longer string is prose or data, not a name. */
const LONGEST_NAME = 200;

/** Every string that could be a name. */
export function literalsIn(root: Node): Definition[] {
  return root.descendantsOfType(['string_literal', 'raw_string_literal']).flatMap((node) => {
    const literal = node.endIndex - node.startIndex <= LONGEST_NAME ? literalOf(node) : undefined;
    if (!literal) return [];
    return { kind: 'literal', word: literal.value, name: literal.span, extent: literal.span };
  });
}
