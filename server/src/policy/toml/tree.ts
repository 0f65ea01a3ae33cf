import type { Span } from '../model';

/** Keys, and positions in arrays: `['functions', 'budgets', 0, 'match']`. */
export type Path = readonly (string | number)[];

/** A TOML text seen two ways: by meaning (`root`), and as it is laid out (`blocks`). */
export interface Tree {
  readonly root: TableNode;
  /** The pairs before the first header, then each header with its pairs. */
  readonly blocks: readonly Block[];
  readonly comments: readonly Span[];
}

export type Node = TableNode | ArrayNode | ScalarNode;

export interface TableNode {
  readonly kind: 'table';
  /** An `implicit` table appears only on the way to a deeper header. The top level is a `header` without one. */
  form: 'header' | 'implicit' | 'dotted' | 'inline';
  /** The header with its brackets, the braces, or else the first key that opens it. */
  span: Span;
  readonly entries: Map<string, TableEntry>;
  /** Where its pairs are written. An implicit table has none of its own, and names the block that implies it. */
  block: Block;
}

export interface TableEntry {
  readonly name: string;
  /** Every place where the key is written. Only a table's key can have several. */
  readonly keySpans: [Span, ...Span[]];
  readonly value: Node;
  /** The pairs whose key holds this one. A header's table has none. */
  readonly pairs: Pair[];
}

export interface ArrayNode {
  readonly kind: 'array';
  /** `headers` is a run of `[[name]]` tables, and its span is the first header. */
  readonly form: 'inline' | 'headers';
  readonly span: Span;
  readonly items: Node[];
}

export type ScalarNode = { readonly span: Span } & (
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'integer' | 'float'; readonly value: number }
  | { readonly kind: 'boolean'; readonly value: boolean }
  | { readonly kind: 'date' }
);

/** Pairs that are written together: at the top, under one header, or between braces. */
export interface Block {
  readonly form: 'top' | 'header' | 'inline';
  readonly path: Path;
  /** The header, or the braces. At the top it is empty. */
  readonly span: Span;
  /** The parts of the header's name. */
  readonly keys: readonly KeyPart[];
  readonly pairs: Pair[];
}

export interface Pair {
  readonly keys: readonly KeyPart[];
  readonly value: Node;
  readonly span: Span;
  readonly block: Block;
}

export interface KeyPart {
  readonly name: string;
  readonly span: Span;
}

export function nodeAt(tree: Tree, path: Path): Node | undefined {
  let node: Node | undefined = tree.root;
  for (const step of path) {
    if (typeof step === 'number') node = node?.kind === 'array' ? node.items[step] : undefined;
    else node = node?.kind === 'table' ? node.entries.get(step)?.value : undefined;
  }
  return node;
}

export function entryAt(tree: Tree, path: Path): TableEntry | undefined {
  const table = nodeAt(tree, path.slice(0, -1));
  const name = path.at(-1);
  return table?.kind === 'table' && typeof name === 'string' ? table.entries.get(name) : undefined;
}

/** Where a block's last pair, or else its header, ends. */
export function endOf(block: Block): number {
  return (block.pairs.at(-1) ?? block).span.end;
}
