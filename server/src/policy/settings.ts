import type { Setting } from './model';
import type { Node, TableNode } from './toml/tree';

// These read a tree that has passed validation, in which a key is either absent or of its proper type.

export function tableIn(table: TableNode | undefined, name: string): TableNode | undefined {
  const node = table?.entries.get(name)?.value;
  return node?.kind === 'table' ? node : undefined;
}

export function itemsIn(table: TableNode | undefined, name: string): readonly Node[] {
  const node = table?.entries.get(name)?.value;
  return node?.kind === 'array' ? node.items : [];
}

export function stringsIn(table: TableNode | undefined, name: string): Setting<string>[] {
  return itemsIn(table, name).flatMap((item) => (item.kind === 'string' ? { value: item.value, span: item.span } : []));
}

export function stringIn(table: TableNode | undefined, name: string): Setting<string> | undefined {
  const node = table?.entries.get(name)?.value;
  return node?.kind === 'string' ? { value: node.value, span: node.span } : undefined;
}

export function numberIn(table: TableNode | undefined, name: string): Setting<number> | undefined {
  const node = table?.entries.get(name)?.value;
  return node?.kind === 'integer' || node?.kind === 'float' ? { value: node.value, span: node.span } : undefined;
}

export function booleanIn(table: TableNode | undefined, name: string): Setting<boolean> | undefined {
  const node = table?.entries.get(name)?.value;
  return node?.kind === 'boolean' ? { value: node.value, span: node.span } : undefined;
}
