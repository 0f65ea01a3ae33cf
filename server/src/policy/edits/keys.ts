import { indentAt } from '../toml/lines';
import { type Block, endOf, entryAt, nodeAt, type Pair, type Path, type TableNode } from '../toml/tree';
import { type TomlTable, type TomlValue, writeKey, writePairs, writeValue } from '../toml/write';
import { type Editable, insertion, replacement, type TextChange } from './change';
import { appendItems, linesAfter, linesAtEnd, linesBefore, newBlock } from './layout';

/** A value as TOML text. One that spans lines needs to know how its key's line is indented. */
export type ValueText = (indent: string) => string;

/** Gives a key a value, such as `['functions', 'alloc', 'min_percent_change']`. Absent tables are created. */
export function setKey(file: Editable, path: Path, value: TomlValue): TextChange[] {
  const node = nodeAt(file.tree, path);
  if (!node) return addKey(file, path, () => writeValue(value));
  if ('form' in node && node.form !== 'inline') return [];
  const text = writeValue(value);
  return file.text.slice(node.span.start, node.span.end) === text ? [] : [replacement(node.span, text)];
}

/** Adds a table to an array of them, such as `['functions', 'budgets']`, in the form that the array has. */
export function appendTable(file: Editable, path: Path, table: TomlTable): TextChange[] {
  const ownerPath = path.slice(0, -1);
  const owner = nodeAt(file.tree, ownerPath);
  const array = nodeAt(file.tree, path);
  if (array?.kind === 'array' && array.form === 'inline') return appendItems(file, array, [writeValue(table)]);
  if (array && array.kind !== 'array') return [];
  if (owner?.kind === 'table' && owner.form === 'inline') return addKey(file, path, () => writeValue([table]));
  return [newBlock(file, array ? path : ownerPath, `[[${writeKey(path)}]]`, writePairs(table))];
}

/** Adds a key that is not written, in the style of the nearest table that is. */
export function addKey(file: Editable, path: Path, value: ValueText): TextChange[] {
  let depth = path.length - 1;
  while (depth > 0 && !nodeAt(file.tree, path.slice(0, depth))) depth--;
  const tablePath = path.slice(0, depth);
  const table = nodeAt(file.tree, tablePath);
  if (table?.kind !== 'table') return [];
  const isOwnKey = depth === path.length - 1;
  const isOpen = table.form === 'header' || table.form === 'implicit';
  if (!isOwnKey && isOpen && path.every((step) => typeof step === 'string')) {
    const pair = `${writeKey(path.slice(-1))} = ${value('')}`;
    return [newBlock(file, path.slice(0, 1), `[${writeKey(path.slice(0, -1))}]`, [pair])];
  }
  // What is left of the path becomes inline tables, which suit a budget's bounds and limits.
  const [name = '', ...inner] = path.slice(depth);
  const nested: ValueText = (indent) =>
    inner.reduceRight<string>((text, step) => `{ ${writeKey([step])} = ${text} }`, value(indent));
  return [addPair(file, table, tablePath, name, nested)];
}

function addPair(file: Editable, table: TableNode, path: Path, name: Path[number], value: ValueText): TextChange {
  if (table.form === 'implicit') {
    return linesBefore(file, table.block, [`[${writeKey(path)}]`, `${writeKey([name])} = ${value('')}`]);
  }
  const { block } = table;
  const key = writeKey([...path.slice(block.path.length), name]);
  const siblings = table.form === 'dotted' ? entryAt(file.tree, path)?.pairs : block.pairs;
  const after = siblings?.findLast((pair) => pair.block === block);
  return pairInBlock(file, block, after, (indent) => `${key} = ${value(indent)}`);
}

function pairInBlock(file: Editable, block: Block, after: Pair | undefined, pair: ValueText): TextChange {
  const { text, tree } = file;
  const indent = indentAt(text, (after ?? block).span.start);
  if (block.form === 'inline') {
    if (after) return insertion(after.span.end, `, ${pair(indent)}`);
    const padding = /\s/.test(text.charAt(block.span.start + 1)) ? '' : ' ';
    return insertion(block.span.start + 1, ` ${pair(indent)}${padding}`);
  }
  if (after || block.form === 'header') {
    return linesAfter(text, after?.span.end ?? endOf(block), [indent + pair(indent)]);
  }
  const firstHeader = tree.blocks[1];
  if (firstHeader) return linesBefore(file, firstHeader, [pair('')]);
  return linesAtEnd(text, [pair('')]);
}
