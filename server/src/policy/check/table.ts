import { shown } from '../../common/wording';
import { findKey, type QuantitySpec, type TableSpec, tableOf, type ValueSpec } from '../keys';
import { shownPath } from '../problems';
import { asRelative } from '../quantity';
import type { Node, Path, TableEntry, TableNode } from '../toml/tree';
import { writeKey, writeString } from '../toml/write';
import { type Context, GATE_FILE, report } from './context';
import { checkQuantity } from './quantities';
import { reportUnknownKey } from './unknown-names';
import { checkPlainValue, reportWrongType } from './values';
import { warnAbout } from './warnings';

/** Walks the text's tables beside the grammar's. It goes no deeper than the grammar does, however deep the text is. */
export function checkTable(outer: Context, table: TableNode, spec: TableSpec, path: Path): void {
  // In a policy, `relative_to` is the mistake, and its percentages should not be reported as well.
  const context = spec.role === 'budget' ? { ...outer, relative: table.entries.has('relative_to') } : outer;
  const misspelt = new Set<string>();
  for (const entry of table.entries.values()) {
    const at = [...path, entry.name];
    const key = findKey(spec, entry.name);
    if (reportUnquoted(context, spec, entry)) continue;
    if (key) checkValue(context, entry.value, key.value, at);
    else for (const meant of reportUnknownKey(context, spec, entry, at)) misspelt.add(meant);
  }
  for (const { name, required } of spec.keys) {
    const explained = context.repaired || (misspelt.has(name) && context.unknownKeys === 'error');
    if (!required || table.entries.has(name) || explained) continue;
    report(context, table.span, `missing field \`${name}\` in ${shownPath(path)}`, { code: 'missing-key' });
  }
  warnAbout(context, table, spec, path);
}

const WRITTEN_AS: Partial<Record<ValueSpec['type'], Node['kind']>> = {
  strings: 'array',
  number: 'integer',
  enum: 'string',
};

function checkValue(context: Context, node: Node, spec: ValueSpec, path: Path): void {
  if (spec.type === 'quantity') checkLimit(context, node, spec, path);
  else if (spec.type === 'tables') checkTables(context, node, spec, path);
  else if (spec.type === 'either') {
    const option = spec.options.find(({ type }) => type === node.kind || WRITTEN_AS[type] === node.kind);
    if (option) checkValue(context, node, option, path);
    else reportWrongType(context, node, spec, path);
  } else if (spec.type !== 'table') checkPlainValue(context, node, spec, path);
  else if (node.kind === 'table') checkTable(context, node, spec.table, path);
  else if (node.kind === 'array' && node.form === 'headers') {
    const message = `${shownPath(path)} is one table: write ${shown(`[${writeKey(path)}]`)}, with single brackets`;
    report(context, node.span, message, { code: 'repeated-table', path });
  } else reportWrongType(context, node, spec, path);
}

function checkTables(context: Context, node: Node, spec: Extract<ValueSpec, { type: 'tables' }>, path: Path): void {
  if (node.kind === 'array') {
    for (const [index, item] of node.items.entries()) {
      checkValue(context, item, { type: 'table', table: spec.table }, [...path, index]);
    }
  } else if (node.kind === 'table') {
    const message = `${shownPath(path)} is an array of tables: start each rule with \`[[${writeKey(path)}]]\``;
    report(context, node.span, message, { code: 'single-table', path });
    if (node.form !== 'implicit') checkTable(context, node, spec.table, path);
  } else reportWrongType(context, node, spec, path);
}

function checkLimit(context: Context, node: Node, spec: QuantitySpec, path: Path): void {
  const range = tableOf(spec);
  if (node.kind === 'table' && range) {
    checkTable(context, node, range, path);
    if (node.entries.size > 0 || context.repaired) return;
    const message = `${shownPath(path)} needs a bound: \`min\`, \`max\`, \`below\` or \`above\``;
    report(context, node.span, message, { code: 'empty', replacements: [] });
  } else if (node.kind === 'table' && context.kind === 'policy') {
    report(context, node.span, `${shownPath(path)} is a table of bounds; ${GATE_FILE}`, { code: 'gate-only', path });
  } else if (!('value' in node)) reportWrongType(context, node, spec, path);
  else if (!context.relative) checkQuantity(context, node, spec, path);
  else if (context.kind === 'gate') checkQuantity(context, node, asRelative(spec), path);
}

/** TOML reads `p99.9 = "5 ms"` as the key `9` in a table `p99`. */
function reportUnquoted(context: Context, spec: TableSpec, entry: TableEntry): boolean {
  const { value, name } = entry;
  if (spec.role !== 'limits' || value.kind !== 'table' || value.form === 'inline') return false;
  const fractions = [...value.entries.values()].filter((inner) => /^\d+$/.test(inner.name));
  for (const { name: digits, keySpans } of fractions) {
    const [last] = keySpans;
    const first = entry.keySpans.findLast((span) => span.start < last.start) ?? last;
    const metric = name.replace(/\d+$/, (whole) => String(Number(`${whole}.${digits}`)));
    const message = `TOML reads the dot in ${shown(`${name}.${digits}`)} as a nested table: write ${shown(writeString(metric))}`;
    report(context, { ...first, end: last.end }, message, { code: 'unquoted-key', replacements: [writeKey([metric])] });
  }
  return fractions.length > 0;
}
