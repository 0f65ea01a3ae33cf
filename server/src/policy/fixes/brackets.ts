import { shown } from '../../common/wording';
import { type Editable, insertion, replacement } from '../edits/change';
import { nodeAt, type Path } from '../toml/tree';
import { writeKey } from '../toml/write';
import type { Fix } from './fix';

/** `[functions.budgets]` becomes `[[functions.budgets]]`, and braces get brackets around them. */
export function toArrayOfTables({ tree }: Editable, path: Path): Fix[] {
  const table = nodeAt(tree, path);
  if (table?.kind !== 'table' || (table.form !== 'header' && table.form !== 'inline')) return [];
  const title = table.form === 'header' ? `Change to ${shown(`[[${writeKey(path)}]]`)}` : 'Put the rule in an array';
  return [{ title, edits: [insertion(table.span.start, '['), insertion(table.span.end, ']')] }];
}

export function toSingleTable({ tree }: Editable, path: Path): Fix[] {
  const span = nodeAt(tree, path)?.span;
  const header = `[${writeKey(path)}]`;
  return span ? [{ title: `Change to ${shown(header)}`, edits: [replacement(span, header)] }] : [];
}
