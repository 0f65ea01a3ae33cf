import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { LIMITS } from '../catalogue';
import { NOT_UTF8 } from '../file-kind';
import type { Span } from '../model';
import type { PolicyProblem } from '../problems';
import { lineEnd, lineStart, spanIn } from './lines';
import { type Fault, findFault, MAX_DEPTH, repair } from './repair';
import type { Block, KeyPart, Node, Pair, Path, TableEntry, TableNode, Tree } from './tree';

/** Past this many, the text is hardly TOML at all. */
const MAX_REPAIRS = 20;

interface TomlDocument {
  readonly tree: Tree;
  /** Why the tree does not hold all of the text. */
  readonly problems: readonly PolicyProblem[];
  /** The first syntax that TOML 1.0 lacks. */
  readonly newerSyntax?: Span;
}

/** Always gives a tree, of as much of the text as can be read. */
export function readToml(original: string): TomlDocument {
  const refusal = refuse(original);
  if (refusal) return { tree: buildTree(''), problems: [refusal] };
  // A space in place of the byte order mark keeps every offset.
  let text = original.replace(/^\uFEFF/, ' ');
  const problems: PolicyProblem[] = [];
  while (problems.length < MAX_REPAIRS) {
    const result = findFault(text) ?? locate(text);
    if ('tree' in result) return { ...result, problems };
    const repaired = repair(text, result);
    problems.push(repaired.problem);
    if (repaired.text === text) break;
    text = repaired.text;
  }
  return { tree: buildTree(''), problems };
}

function refuse(text: string): PolicyProblem | undefined {
  if (text.length > LIMITS.fileBytes || Buffer.byteLength(text) > LIMITS.fileBytes) {
    return { code: 'too-large', severity: 'error', message: `the file is larger than ${LIMITS.fileBytes} bytes` };
  }
  // UTF-16 without a byte order mark passes for UTF-8 that is full of these.
  if (text.includes('\0')) return { code: 'encoding', severity: 'error', message: NOT_UTF8 };
  const at = text.search(/\r(?!\n)/);
  if (at < 0) return undefined;
  const message = 'a line ends in a carriage return alone, and TOML needs LF or CRLF';
  return { code: 'encoding', severity: 'error', message, span: spanIn(text, at, at + 1) };
}

/** The parser that gives ranges is also the stricter one about dates, and knows which TOML version a form needs. */
function locate(text: string): Omit<TomlDocument, 'problems'> | Fault {
  const older = parseAs(text, '1.0');
  if ('type' in older) return tooManyDots(older) ?? { tree: buildTree(text, older) };
  const newer = parseAs(text, '1.1');
  if (!('type' in newer)) return newer;
  const start = lineStart(text, older.offset);
  const line = text.slice(start, lineEnd(text, older.offset));
  const newerSyntax = spanIn(text, start + line.length - line.trimStart().length, start + line.trimEnd().length);
  return tooManyDots(newer) ?? { tree: buildTree(text, newer), newerSyntax };
}

/** Dotted keys nest tables too, and the parser's own limit counts only brackets and braces. */
function tooManyDots({ tokens }: AST.TOMLProgram): Fault | undefined {
  let dots = 0;
  for (const { type, value, range } of tokens) {
    if (type === 'Punctuator') dots = value === '.' ? dots + 1 : 0;
    if (dots === MAX_DEPTH) return { offset: range[0], reason: 'nested too deeply' };
  }
  return undefined;
}

function parseAs(text: string, tomlVersion: '1.0' | '1.1'): AST.TOMLProgram | Fault {
  try {
    return parseTOML(text, { tomlVersion });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return { offset: error.index, reason: error.message.replace(/^./, (first) => first.toLowerCase()) };
  }
}

/** Gives tables, dotted keys and inline tables one shape. Without a program, the tree is that of an empty text. */
function buildTree(text: string, program?: AST.TOMLProgram): Tree {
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
