import type { AST } from 'toml-eslint-parser';
import type { Span } from '../model';
import type { Block, KeyPart, Node, Pair, Path, TableEntry, TableNode, Tree } from './tree';

/** Gives tables, dotted keys and inline tables one shape. Without a program, the tree is that of an empty text. */
export function buildTree(text: string, program?: AST.TOMLProgram): Tree {
  const top: Block = { form: 'top', path: [], span: { start: 0, end: 0, line: 1 }, keys: [], pairs: [] };
  const root = newTable('header', top.span, top);
  const blocks = [top];
  for (const item of program?.body[0].body ?? []) {
    if (item.type === 'TOMLKeyValue') addPair(root, item);
    else blocks.push(addHeader(root, item, text));
  }
  return { root, blocks, comments: program?.comments.map(spanOf) ?? [] };
}

function addHeader(root: TableNode, source: AST.TOMLTable, text: string): Block {
  const brackets = source.kind === 'array' ? 2 : 1;
  const end = text.indexOf(']', source.key.range[1]) + brackets;
  const span = { start: source.range[0], end, line: source.loc.start.line };
  const keys = partsOf(source.key);
  const block: Block = { form: 'header', path: source.resolvedKey, span, keys, pairs: [] };
  let table = root;
  for (const key of keys) {
    const isArray = source.kind === 'array' && key === keys.at(-1);
    const { value } = enter(table, key, () =>
      isArray ? { kind: 'array', form: 'headers', span, items: [] } : newTable('implicit', key.span, block),
    );
    if (isArray && value.kind === 'array') value.items.push(newTable('header', span, block));
    table = asTable(value.kind === 'array' ? value.items.at(-1) : value);
  }
  Object.assign(table, { form: 'header', span, block } satisfies Partial<TableNode>);
  for (const pair of source.body) addPair(table, pair);
  return block;
}

function addPair(owner: TableNode, source: AST.TOMLKeyValue): void {
  const { block } = owner;
  const keys = partsOf(source.key);
  const value = convert(source.value, [...block.path, ...keys.map((key) => key.name)]);
  const pair: Pair = { keys, value, span: spanOf(source), block };
  block.pairs.push(pair);
  let table = owner;
  for (const key of keys) {
    const isLast = key === keys.at(-1);
    const entry = enter(table, key, () => (isLast ? value : newTable('dotted', key.span, block)));
    entry.pairs.push(pair);
    if (isLast) return;
    table = asTable(entry.value);
    if (table.form === 'implicit') Object.assign(table, { form: 'dotted', block } satisfies Partial<TableNode>);
  }
}

function convert(source: AST.TOMLContentNode, path: Path): Node {
  const span = spanOf(source);
  if (source.type === 'TOMLArray') {
    const items = source.elements.map((item, index) => convert(item, [...path, index]));
    return { kind: 'array', form: 'inline', span, items };
  }
  if (source.type === 'TOMLInlineTable') {
    const table = newTable('inline', span, { form: 'inline', path, span, keys: [], pairs: [] });
    for (const pair of source.body) addPair(table, pair);
    return table;
  }
  switch (source.kind) {
    case 'string':
      return { kind: 'string', span, value: source.value };
    case 'boolean':
      return { kind: 'boolean', span, value: source.value };
    case 'integer':
    case 'float':
      return { kind: source.kind, span, value: source.value };
    default:
      return { kind: 'date', span };
  }
}

function enter(table: TableNode, key: KeyPart, create: () => Node): TableEntry {
  const known = table.entries.get(key.name);
  known?.keySpans.push(key.span);
  const entry = known ?? { name: key.name, keySpans: [key.span], value: create(), pairs: [] };
  table.entries.set(key.name, entry);
  return entry;
}

function newTable(form: TableNode['form'], span: Span, block: Block): TableNode {
  return { kind: 'table', form, span, entries: new Map(), block };
}

function asTable(node: Node | undefined): TableNode {
  if (node?.kind !== 'table') throw new Error('The TOML parser let a key be defined twice.');
  return node;
}

function partsOf(key: AST.TOMLKey): KeyPart[] {
  return key.keys.map((part) => ({ name: part.type === 'TOMLBare' ? part.name : part.value, span: spanOf(part) }));
}

function spanOf(node: AST.HasLocs): Span {
  return { start: node.range[0], end: node.range[1], line: node.loc.start.line };
}
