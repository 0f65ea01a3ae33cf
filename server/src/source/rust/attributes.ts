import type { Node } from 'web-tree-sitter';
import { unquote } from './calls';

/** What hotpath's attributes say about an item, with or without `cfg_attr` around them. */
export interface Attributes {
  readonly measure: boolean;
  readonly measureAll: boolean;
  readonly skip: boolean;
  readonly label: string | undefined;
  readonly implType: string | undefined;
}

const STRING = String.raw`"(?:\\.|[^"\\])*"`;
const STRINGS = new RegExp(STRING, 'g');
const LABEL = new RegExp(String.raw`\blabel\s*=\s*(${STRING})`);
const IMPL_TYPE = new RegExp(String.raw`\bimpl_type\s*=\s*(${STRING})`);

export function readAttributes(nodes: readonly Node[]): Attributes {
  const attributes = nodes.map(({ text }) => ({ text, code: text.replace(STRINGS, '""') }));
  const holding = (pattern: RegExp) => attributes.filter(({ code }) => pattern.test(code));
  const measures = holding(/\b(?:measure|hotpath::main)\b/);
  const argument = (pattern: RegExp) => {
    const literal = measures.map(({ text }) => pattern.exec(text)?.[1]).find(Boolean);
    return literal && unquote(literal);
  };
  return {
    measure: measures.length > 0,
    measureAll: holding(/\bmeasure_all\b/).length > 0,
    skip: holding(/\bhotpath::skip\b|^#\[skip\]/).length > 0,
    label: argument(LABEL),
    implType: argument(IMPL_TYPE),
  };
}
