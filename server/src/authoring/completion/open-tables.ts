import { type KeySpec, tableAt, tableOf } from '../../policy/keys';
import { writeKey } from '../../policy/toml/write';
import { type Header, namesOf } from '../syntax/tree';
import type { Request } from './request';

export interface OpenTable {
  readonly name: string;
  readonly key: KeySpec;
  /** With its brackets. */
  readonly header: string;
  readonly measured: boolean;
}

/** The tables under `parent` that a new header may still name, with those that the results hold first. */
export function openTables(request: Request, parent: readonly string[], typing?: Header): OpenTable[] {
  const children = (path: readonly string[]) =>
    (tableAt(request.kind, path)?.keys ?? [])
      .filter(({ value }) => value.type !== 'quantity' && tableOf(value))
      .map((key) => ({ key, path: [...path, key.name] }));
  const paths = children(parent).flatMap((child) => (parent.length > 0 ? [child] : [child, ...children(child.path)]));
  const isWritten = writtenTables(request, typing);
  const measuredIds = new Set(request.results.flatMap(({ sections }) => sections.map(({ id }) => id)));
  return paths
    .map(({ key, path }): OpenTable => {
      const name = writeKey(path);
      const { section, resource } = tableOf(key.value) ?? {};
      const measured = (section ? [section] : (resource?.sections ?? [])).some(({ id }) => measuredIds.has(id));
      return { name, key, measured, header: key.value.type === 'tables' ? `[[${name}]]` : `[${name}]` };
    })
    .filter(({ name }) => !isWritten(name))
    .sort((first, second) => Number(second.measured) - Number(first.measured));
}

/** TOML lets a table be written once, by a header or by dotted keys, and lets nothing be added to an inline one. */
function writtenTables({ file, offset }: Request, typing?: Header): (name: string) => boolean {
  const written = new Set<string>();
  const sealed: string[] = [];
  for (const { header, pairs } of file.blocks) {
    if (header && header === typing) continue;
    const table = namesOf(header?.keys);
    if (header?.array) {
      // Each `[[name]]` starts afresh, so only the one above the cursor counts.
      const prefix = `${writeKey(table)}.`;
      if (header.start > offset) continue;
      for (const name of written) if (name.startsWith(prefix)) written.delete(name);
    } else {
      written.add(writeKey(table));
    }
    for (const { keys, value } of pairs) {
      if (!value) continue;
      const path = [...table, ...namesOf(keys)];
      // No table of the grammar is deeper than three names.
      for (const length of [1, 2, 3]) if (length > table.length) written.add(writeKey(path.slice(0, length)));
      if (path.length === 1) sealed.push(`${writeKey(path)}.`);
    }
  }
  return (name) => written.has(name) || sealed.some((prefix) => name.startsWith(prefix));
}
