// What hotpath's attributes and macros make of Rust code: which functions it measures, and under which names.
import type { Node } from 'web-tree-sitter';
import type { Definition } from '../../source/definition';
import { callsIn, firstLiteral, unquote } from '../../source/rust/calls';
import { shortType } from '../../source/rust/names';
import type { RustFunction } from '../../source/rust/outline';
import { ancestorsOf, spanOf } from '../../source/syntax';

/** A name given to a measured function, block or guard. */
export interface Label extends Definition {
  readonly kind: 'label';
}

interface Naming {
  /** Its names below the file's module. The old scheme keeps only inline modules, and the new one the whole scope. */
  readonly paths: readonly string[];
  /** An attribute makes hotpath report it under one of `paths`. */
  readonly measured: boolean;
}

const LABELLED_CALL = /\b(?:\w+::)?(?:measure_block\s*!\s*[([{]|(\w*GuardBuilder)\s*::\s*new\s*\()/g;

export const LABEL_MARKER = /\bmeasure_block\b|GuardBuilder\b|\bmeasure\s*\([^)]*\blabel\b/;

export function labelsIn(root: Node, text: string, outline: readonly Definition[]): Label[] {
  const functions = outline.filter((definition): definition is RustFunction => definition.kind === 'function');
  const ofFunctions = functions.flatMap(({ attributes, name, extent }): Label | [] => {
    const { label } = readAttributes(attributes);
    return label === undefined ? [] : { kind: 'label', word: label, name, extent };
  });
  const ofBlocks = callsIn(root, text, LABELLED_CALL).flatMap((call): Label | [] => {
    const literal = firstLiteral(call);
    if (!literal) return [];
    // A guard measures the rest of the function that holds it.
    const holder = call.head[1] ? ancestorsOf(call.list).findLast(({ type }) => type === 'function_item') : undefined;
    return { kind: 'label', word: literal.value, name: literal.span, extent: holder ? spanOf(holder) : call.extent };
  });
  return [...ofFunctions, ...ofBlocks];
}

/** Thousands of rows can share a word such as `new`, and each asks about the same functions. */
const namings = new WeakMap<RustFunction, Naming>();

export function namingOf(definition: RustFunction): Naming {
  const known = namings.get(definition);
  if (known) return known;
  const { word, scope } = definition;
  const { modules, owner } = scope;
  const { measure, skip, label, implType } = readAttributes(definition.attributes);
  const type = implType ?? owner?.type;
  const namedByType = owner?.isInherent && readAttributes(owner.attributes).measureAll;
  const paths = scope.prefixes.map((prefix) => prefix + word);
  if (type) paths.push(`${modules}${shortType(type)}::${word}`);
  if (!implType && (measure || !namedByType)) paths.push(modules + word);
  const measured = label === undefined && (measure || (readAttributes(scope.attributes).measureAll && !skip));
  const naming = { paths, measured };
  namings.set(definition, naming);
  return naming;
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

function readAttributes(texts: readonly string[]): Attributes {
  const attributes = texts.map((text) => ({ text, code: text.replace(STRINGS, '""') }));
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
