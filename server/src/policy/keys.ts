import type { FileKind } from './file-kind';
import { benchmarksTop } from './grammar/benchmarks';
import { topTable } from './grammar/policy';
import type { KeySpec, TableSpec, ValueSpec } from './grammar/types';
import type { Path } from './toml/tree';

export { benchmarkTable } from './grammar/benchmarks';
export { describeValue } from './grammar/describe';
export type * from './grammar/types';

const grammars: Partial<Record<FileKind, TableSpec>> = {};

/** The top-level table of a kind of file. Every other table is reached through its keys. */
export function grammarOf(kind: FileKind): TableSpec {
  if (kind === 'benchmarks') return benchmarksTop;
  grammars[kind] ??= topTable(kind);
  return grammars[kind];
}

export function findKey(table: TableSpec, name: string): KeySpec | undefined {
  return table.keys.find((key) => key.name === name) ?? table.otherKey?.(name);
}

/** The table that a value is, or may be. */
export function tableOf(value: ValueSpec): TableSpec | undefined {
  if (value.type === 'either') return value.options.map(tableOf).find(Boolean);
  if (value.type === 'quantity') return value.range;
  return 'table' in value ? value.table : undefined;
}

/** The table at a path such as `['functions', 'budgets', 'alloc']`. Array positions in the path are passed over. */
export function tableAt(kind: FileKind, path: Path): TableSpec | undefined {
  if (path.every((step) => typeof step === 'number')) return grammarOf(kind);
  const key = keyAt(kind, path);
  return key && tableOf(key.value);
}

/** The key that a path ends in. */
export function keyAt(kind: FileKind, path: Path): KeySpec | undefined {
  let table: TableSpec | undefined = grammarOf(kind);
  let key: KeySpec | undefined;
  for (const step of path) {
    if (typeof step === 'number') continue;
    key = table && findKey(table, step);
    if (!key) return undefined;
    table = tableOf(key.value);
  }
  return key;
}
