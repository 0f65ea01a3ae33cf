import type { Node } from 'web-tree-sitter';
import type { Span } from '../../common/span';
import type { Definition } from '../definition';
import { fieldText, type Parse } from '../syntax';
import { implNames, shortType } from './names';

/** A function with a body. */
export interface RustFunction extends Definition {
  readonly kind: 'function';
  /** The text of each, such as `#[inline]`. */
  readonly attributes: readonly string[];
  readonly scope: RustScope;
}

/** What surrounds an item. Each prefix is empty or ends with `::`. */
interface RustScope {
  /** The inline modules alone. */
  readonly modules: string;
  /** As the compiler names it, with impls, traits, functions and closures. Of several spellings, the first is the fullest. */
  readonly prefixes: readonly string[];
  /** Set directly inside an impl or a trait. */
  readonly owner?: { readonly type: string; readonly isInherent: boolean; readonly attributes: readonly string[] };
  /** The attributes of the modules, impl or trait around it, as far out as the nearest function. */
  readonly attributes: readonly string[];
  /** It is in a macro or in broken text, so the rest may be wrong. */
  readonly isUnknown: boolean;
}

interface Scope extends RustScope {
  /** Where the parsed text starts in the file. */
  readonly offset: number;
  readonly depth: number;
}

const MAX_DEPTH = 200;
const MAX_SPELLINGS = 32;
const FUNCTION = /\bfn\s+((?:r#)?[\p{L}_][\p{L}\p{N}_]*)/gu;

export function rustOutline(root: Node, text: string, parse: Parse): RustFunction[] {
  const found: RustFunction[] = [];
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
    const attributes = attributeNodes.map(({ text }) => text);
    const name = node.childForFieldName('name');
    if (node.type === 'function_item' && name) {
      const at = (first: Node, last: Node) => ({
        start: first.startIndex + scope.offset,
        end: last.endIndex + scope.offset,
      });
      found.push(functionOf(name.text, at(name, name), at(attributeNodes[0] ?? node, node), attributes, scope));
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
    if (!parsed) visitChildren(tokens, { ...scope, isUnknown: scope.isUnknown || hidesScope });
  }

  const file: Scope = { modules: '', prefixes: [''], attributes: [], isUnknown: false, offset: 0, depth: 0 };
  visitChildren(root, file);

  // Broken text and macro templates hold functions that no parse shows.
  const seen = new Set(found.map(({ name }) => name.start));
  for (const { 0: head, 1: name = '', index } of text.matchAll(FUNCTION)) {
    const span = { start: index + head.length - name.length, end: index + head.length };
    const keyword = seen.has(span.start) ? null : root.descendantForIndex(index, index + 2);
    if (keyword?.text !== 'fn' || keyword.parent?.type === 'function_signature_item') continue;
    const extent = { start: index, end: bodyEnd(keyword) ?? span.end };
    found.push(functionOf(name, span, extent, [], { ...file, isUnknown: true }));
  }
  return found;
}

function functionOf(text: string, name: Span, extent: Span, attributes: readonly string[], scope: Scope): RustFunction {
  const word = text.replace('r#', '');
  return { kind: 'function', word, name, extent, qualifier: scope.prefixes[0], attributes, scope };
}

function scopeInside(node: Node, own: readonly string[], scope: Scope): Scope {
  const name = fieldText(node, 'name').replace('r#', '');
  const attributes = [...scope.attributes, ...own];
  const under = (segments: readonly string[]) =>
    scope.prefixes.flatMap((prefix) => segments.map((segment) => `${prefix}${segment}::`)).slice(0, MAX_SPELLINGS);

  switch (node.type) {
    case 'mod_item':
      return { ...scope, modules: `${scope.modules}${name}::`, prefixes: under([name]), attributes };
    case 'trait_item':
      return {
        ...scope,
        prefixes: under([name]),
        owner: { type: name, isInherent: false, attributes: own },
        attributes,
      };
    case 'impl_item': {
      const type = fieldText(node, 'type');
      const trait = node.childForFieldName('trait')?.text;
      const parameters = (node.childForFieldName('type_parameters')?.namedChildren ?? []).map(
        ({ text }) => /^(?:const\s+)?(\w+)/.exec(text)?.[1] ?? '',
      );
      const owner = { type: shortType(type).replace(/<.*>/, ''), isInherent: !trait, attributes: own };
      return { ...scope, prefixes: under(implNames(type, trait, parameters)), owner, attributes };
    }
    case 'function_item': {
      // An async function's body is a closure to the compiler.
      const isAsync = node.children.some(({ type, text }) => type === 'function_modifiers' && text.includes('async'));
      const prefixes = under(isAsync ? [name, `${name}::{{closure}}`] : [name]);
      return { ...scope, prefixes, owner: undefined, attributes: [] };
    }
    case 'closure_expression':
    case 'async_block':
      return { ...scope, prefixes: under(['{{closure}}']) };
    case 'macro_definition':
    case 'ERROR':
      return { ...scope, isUnknown: true };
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
