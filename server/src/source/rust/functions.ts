import type { Node } from 'web-tree-sitter';
import type { Definition, Span } from '../definition';
import { fieldText, type Parse } from '../syntax';
import { unquote } from './calls';
import { implNames, shortType } from './names';

/** What surrounds an item. Each prefix is empty or ends with `::`. */
interface Scope {
  /** The inline modules: all that the old naming scheme keeps. */
  readonly modules: string;
  /** The new scheme also keeps impls, traits, functions and closures, some with several spellings. */
  readonly prefixes: readonly string[];
  /** Set directly inside an impl or a trait. */
  readonly owner?: { readonly type: string; readonly namedByType: boolean } | undefined;
  readonly measureAll: boolean;
  readonly adrift: boolean;
  /** Where the parsed text starts in the file. */
  readonly offset: number;
  readonly depth: number;
}

const MAX_DEPTH = 200;
const MAX_SPELLINGS = 32;
const FUNCTION = /\bfn\s+((?:r#)?[\p{L}_][\p{L}\p{N}_]*)/gu;

/** Every function with a body, and the labels that attributes give them. */
export function functionsIn(root: Node, text: string, parse: Parse): Definition[] {
  const found: Definition[] = [];
  const starts = [...text.matchAll(FUNCTION)].map(({ index }) => index);

  function visitChildren(parent: Node, scope: Scope): void {
    let attributes: Node[] = [];
    for (const node of parent.namedChildren) {
      if (node.type === 'attribute_item') attributes.push(node);
      else if (!node.type.endsWith('comment')) {
        if (scope.depth < MAX_DEPTH && holdsAny(starts, node, scope.offset)) {
          visit(node, attributes, { ...scope, depth: scope.depth + 1 });
        }
        attributes = [];
      }
    }
  }

  function visit(node: Node, attributeNodes: Node[], scope: Scope): void {
    const attributes = readAttributes(attributeNodes);
    const name = node.childForFieldName('name');
    if (node.type === 'function_item' && name) {
      const at = (first: Node, last: Node) => ({
        start: first.startIndex + scope.offset,
        end: last.endIndex + scope.offset,
      });
      found.push(...definitionsOf(name.text, at(name, name), at(attributeNodes[0] ?? node, node), attributes, scope));
    }
    if (node.type === 'token_tree') visitTokens(node, scope);
    else visitChildren(node, scopeInside(node, attributes, scope));
  }

  /** The grammar sees a macro's body as tokens, so each bracketed part is tried as items. */
  function visitTokens(tokens: Node, scope: Scope): void {
    const inner = { ...scope, offset: scope.offset + tokens.startIndex + 1 };
    const parsed = parse(tokens.text.slice(1, -1), (items) => {
      if (!items.hasError) visitChildren(items, inner);
      return !items.hasError;
    });
    const hidesScope = tokens.children.some(({ type }) => ['impl', 'trait', 'mod', 'fn'].includes(type));
    if (!parsed) visitChildren(tokens, { ...scope, adrift: scope.adrift || hidesScope });
  }

  const file: Scope = { modules: '', prefixes: [''], measureAll: false, adrift: false, offset: 0, depth: 0 };
  visitChildren(root, file);

  // Broken text and macro templates hold functions that no parse shows.
  const seen = new Set(found.map(({ name }) => name.start));
  for (const { 0: head, 1: name = '', index } of text.matchAll(FUNCTION)) {
    const span = { start: index + head.length - name.length, end: index + head.length };
    const keyword = seen.has(span.start) ? null : root.descendantForIndex(index, index + 2);
    if (keyword?.text !== 'fn' || keyword.parent?.type === 'function_signature_item') continue;
    const extent = { start: index, end: bodyEnd(keyword) ?? span.end };
    found.push(...definitionsOf(name, span, extent, readAttributes([]), { ...file, adrift: true }));
  }
  return found;
}

function definitionsOf(text: string, name: Span, extent: Span, attributes: Attributes, scope: Scope): Definition[] {
  const word = text.replace('r#', '');
  const { modules, owner } = scope;
  const type = attributes.implType ?? owner?.type;
  const paths = new Set(scope.prefixes.map((prefix) => prefix + word));
  if (type) paths.add(`${modules}${shortType(type)}::${word}`);
  if (!attributes.implType && (attributes.measure || !owner?.namedByType)) paths.add(modules + word);

  const { label } = attributes;
  const measured = label === undefined && (attributes.measure || (scope.measureAll && !attributes.skip));
  return [
    { kind: 'function', word, name, extent, paths: [...paths], isMethod: !!owner, measured, adrift: scope.adrift },
    ...(label === undefined ? [] : [{ kind: 'label', word: label, name, extent } as const]),
  ];
}

function scopeInside(node: Node, attributes: Attributes, scope: Scope): Scope {
  const name = fieldText(node, 'name').replace('r#', '');
  const measureAll = scope.measureAll || attributes.measureAll;
  const under = (segments: readonly string[]) =>
    scope.prefixes.flatMap((prefix) => segments.map((segment) => `${prefix}${segment}::`)).slice(0, MAX_SPELLINGS);

  switch (node.type) {
    case 'mod_item':
      return { ...scope, modules: `${scope.modules}${name}::`, prefixes: under([name]), measureAll };
    case 'trait_item':
      return { ...scope, prefixes: under([name]), owner: { type: name, namedByType: false }, measureAll };
    case 'impl_item': {
      const type = fieldText(node, 'type');
      const trait = node.childForFieldName('trait')?.text;
      const parameters = (node.childForFieldName('type_parameters')?.namedChildren ?? []).map(
        ({ text }) => /^(?:const\s+)?(\w+)/.exec(text)?.[1] ?? '',
      );
      const owner = { type: shortType(type).replace(/<.*>/, ''), namedByType: attributes.measureAll && !trait };
      return { ...scope, prefixes: under(implNames(type, trait, parameters)), owner, measureAll };
    }
    case 'function_item': {
      // An async function's body is a closure to the compiler.
      const isAsync = node.children.some(({ type, text }) => type === 'function_modifiers' && text.includes('async'));
      const prefixes = under(isAsync ? [name, `${name}::{{closure}}`] : [name]);
      return { ...scope, prefixes, owner: undefined, measureAll: false };
    }
    case 'closure_expression':
    case 'async_block':
      return { ...scope, prefixes: under(['{{closure}}']) };
    case 'macro_definition':
    case 'ERROR':
      return { ...scope, adrift: true };
    default:
      return scope;
  }
}

/** Whether one of the ascending offsets lies in a node. It spares the walk every body with no function in it. */
function holdsAny(offsets: readonly number[], node: Node, shift: number): boolean {
  const start = node.startIndex + shift;
  let low = 0;
  for (let high = offsets.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) < start) low = middle + 1;
    else high = middle;
  }
  return (offsets[low] ?? Number.POSITIVE_INFINITY) < node.endIndex + shift;
}

function bodyEnd(keyword: Node): number | undefined {
  for (let node = keyword.nextSibling; node && node.type !== 'fn'; node = node.nextSibling) {
    if (node.firstChild?.type === '{') return node.endIndex;
  }
  return undefined;
}

/** What hotpath's attributes say about an item, with or without `cfg_attr` around them. */
interface Attributes {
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

function readAttributes(nodes: readonly Node[]): Attributes {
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
