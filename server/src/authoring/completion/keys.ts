import { findKey, type KeySpec, type TableSpec, tableAt, tableOf } from '../../policy/keys';
import { namesOf } from '../../policy/tolerant/tree';
import { writeKey } from '../../policy/toml/write';
import { explainKey } from '../explain';
import type { Completion } from '../model';
import type { KeyCursor } from './cursor';
import { metricNames } from './metric-names';
import type { CompletionRequest } from './template';
import { pairTemplate, replacing } from './template';

export function completeKey(request: CompletionRequest, cursor: KeyCursor): Completion[] {
  const table = tableAt(request.kind, cursor.table);
  if (!table) return [];
  const { word, nameOnly, nested, siblings } = cursor;
  const taken = new Set(siblings.filter((parts) => parts.length === 1 || !nameOnly).map((parts) => parts[0]));
  for (const name of subtableNames(request, cursor)) taken.add(name);
  // At the start of a line, resources and sections are offered as headers instead.
  const prefersHeaders = !nested && !nameOnly && (table.role === 'top' || table.role === 'resource');
  return offeredKeys(table, request)
    .filter(({ key }) => !taken.has(key.name) && !(prefersHeaders && tableOf(key.value)))
    .map(({ key, detail }) =>
      replacing(word, nameOnly ? [writeKey([key.name])] : pairTemplate(key, request.relative), {
        label: key.name,
        kind: table.role === 'limits' ? 'metric' : 'key',
        detail,
        documentation: explainKey(key),
      }),
    );
}

function offeredKeys(table: TableSpec, { results }: CompletionRequest): { key: KeySpec; detail?: string }[] {
  if (table.role !== 'limits' || !table.section) return table.keys.map((key) => ({ key }));
  return metricNames(table.section, results).flatMap(({ name, detail }) => {
    const key = findKey(table, name);
    return key ? [{ key, detail }] : [];
  });
}

/** Keys that a header has taken. Under `[[name]]`, only the headers up to the next one belong to the same table. */
function subtableNames({ file, offset }: CompletionRequest, { table }: KeyCursor): string[] {
  const headers = file.blocks.flatMap(({ header }) => header ?? []);
  const current = headers.findLast(({ start }) => start < offset);
  const next = headers.find(({ start, array }) => array && start > offset);
  const reachable = current?.array
    ? headers.filter(({ start }) => start > offset && start < (next?.start ?? Infinity))
    : headers;
  return reachable
    .map(({ keys }) => namesOf(keys))
    .filter((path) => table.every((name, index) => path[index] === name))
    .flatMap((path) => path[table.length] ?? []);
}
