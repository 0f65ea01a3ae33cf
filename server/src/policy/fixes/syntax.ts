import { shown } from '../../common/wording';
import { type Editable, insertion, replacement } from '../edits/change';
import type { Span } from '../model';
import { nodeAt, type Path } from '../toml/tree';
import { writeKey } from '../toml/write';
import type { Fix } from '.';

/** Mends for the slips that people make on one line. Each leaves alone a line that does not have its slip. */
const MENDS: readonly ((line: string) => string)[] = [
  // Spaces copied from a web page. Those inside a string or comment are the user's own.
  (line) => line.replace(/^[^"'#]*/, (start) => start.replace(/\p{Zs}/gu, ' ').replace(/\p{Cf}/gu, '')),
  // Quotes as a word processor sets them.
  (line) => line.replace(/[\u201c\u201d\u2018\u2019]/g, '"'),
  // `key: value`, as in YAML.
  (line) => line.replace(/^([\w.]+)\s*:\s*/, '$1 = '),
  (line) => line.replace(/(=\s*)(true|false)\b/i, (_, equals: string, word: string) => equals + word.toLowerCase()),
  // Only a section's percentages are plain numbers.
  (line) => line.replace(/^([\w.]*min_percent_\w+\s*=\s*[\d.]+)\s*%/, '$1'),
  (line) => line.replace(/(=\s*)(\d[\d.]*) ?([a-z\u00b5]+|%)(?=\s*(?:[,}#]|$))/gi, quoteQuantity),
  (line) => line.replace(/\b(\w*p\d+\.\d+)(?=\s*=)/g, '"$1"'),
  (line) => line.replace(/^([\w.]+\s*=\s*)(?!(?:true|false)\b)([a-z*][^\s"'#,]*)(?=\s*(?:#|$))/i, '$1"$2"'),
  (line) =>
    line.replace(/^([\w.]+\s*=\s*\[)([^"'\]#]+)\]/, (_, start: string, items: string) => `${start}${quoteAll(items)}]`),
  (line) => line.replace(/^(\[{1,2})([\w.]+)\]{0,2}(?=\s*(?:#|$))/, closeHeader),
];

/** Proposals only: the caller keeps those after which the statement parses. */
export function syntaxFixes({ text }: Editable, statement: Span): Fix[] {
  const line = text.slice(statement.start, statement.end);
  if (line.length > 400) return [];
  const mended = MENDS.reduce((result, mend) => mend(result), line);
  const proposals = mended === line ? ['"', ']', '"]', ' }', '" }'].map((end) => line + end) : [mended];
  return proposals.map((proposal) => ({
    title: `Change to ${shown(proposal)}`,
    edits: [replacement(statement, proposal)],
  }));
}

function quoteQuantity(_: string, equals: string, digits: string, unit: string): string {
  return `${equals}"${digits}${unit === '%' ? '' : ' '}${unit}"`;
}

function quoteAll(items: string): string {
  return items.replace(/[^\s,]+/g, '"$&"');
}

function closeHeader(_: string, _opening: string, name: string): string {
  return name.endsWith('.budgets') ? `[[${name}]]` : `[${name}]`;
}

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
