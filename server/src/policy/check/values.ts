import { shown } from '../../common/wording';
import { findMetric, type SectionSpec } from '../catalogue';
import { describeValue, type NumberSpec, type ValueSpec } from '../keys';
import { shownPath } from '../problems';
import type { ArrayNode, Node, Path } from '../toml/tree';
import { writeKey, writeString } from '../toml/write';
import { readTimeLimit } from '../units';
import { type Context, report, sourceOf } from './context';
import { didYouMean, nearest } from './spelling';
import { reportUnknownMetric } from './unknown-names';

type PlainSpec = Exclude<ValueSpec, { type: 'quantity' | 'table' | 'tables' | 'either' }>;

/** Checks a value that holds no keys and no unit. */
export function checkPlainValue(context: Context, node: Node, spec: PlainSpec, path: Path): void {
  if (spec.type === 'boolean' && node.kind === 'boolean') return;
  if (spec.type === 'number' && (node.kind === 'integer' || (node.kind === 'float' && !spec.whole))) {
    checkRange(context, node, spec, path);
  } else if (spec.type === 'enum' && node.kind === 'string') {
    const names = spec.values.map(({ name }) => name);
    if (names.includes(node.value)) return;
    const meant = nearest(node.value, names);
    const message = `${shownPath(path)} must be ${describeValue(spec)}, got ${shown(node.value)}${didYouMean(meant)}`;
    report(context, node.span, message, {
      code: 'unknown-value',
      replacements: (meant.length > 0 ? meant : names).map(writeString),
    });
  } else if (spec.type === 'string' && node.kind === 'string') {
    const bytes = Buffer.byteLength(node.value);
    if (spec.maxBytes && bytes > spec.maxBytes) {
      const message = `${shownPath(path)} must be at most ${spec.maxBytes} bytes long, got ${bytes}`;
      report(context, node.span, message, { code: 'too-long' });
    } else if (spec.role === 'path' && node.value.trim() === '') {
      report(context, node.span, `${shownPath(path)} must name a path`, { code: 'empty', replacements: [] });
    }
  } else if ((spec.type === 'strings' || spec.type === 'metrics') && node.kind === 'array' && node.form === 'inline') {
    checkList(context, node, spec, path);
  } else if (spec.type === 'numbers' && node.kind === 'array' && node.items.length > 0) {
    for (const [index, item] of node.items.entries()) checkPlainValue(context, item, spec.item, [...path, index]);
  } else if (spec.type === 'time-limit' && node.kind === 'string') {
    const message = `${shownPath(path)} must be ${describeValue(spec)}, got ${shown(node.value)}`;
    if (!readTimeLimit(node.value)) report(context, node.span, message, { code: 'unknown-value', replacements: [] });
  } else reportWrongType(context, node, spec, path);
}

function checkRange(context: Context, node: Node & { value: number }, spec: NumberSpec, path: Path): void {
  // TOML's integers end at 2^63.
  if (node.value >= spec.min && node.value <= (spec.max ?? 2 ** 63)) return;
  const range = spec.max !== undefined ? `between ${spec.min} and ${spec.max}` : `between ${spec.min} and 2^63`;
  const message = `${writeKey(path)} must be ${range}, got ${sourceOf(context, node.span).slice(0, 40)}`;
  const edge = node.value < spec.min ? spec.min : Number.isNaN(node.value) ? undefined : spec.max;
  report(context, node.span, message, { code: 'out-of-range', replacements: edge === undefined ? [] : [String(edge)] });
}

function checkList(
  context: Context,
  list: ArrayNode,
  spec: Extract<ValueSpec, { type: 'strings' | 'metrics' }>,
  path: Path,
): void {
  if (list.items.length === 0 && (spec.type === 'metrics' || spec.nonEmpty)) {
    const usual = spec.type === 'metrics' ? spec.section.defaults.metrics.map(writeString).join(', ') : '';
    // Whatever is between the brackets can only be comments, which stay.
    const replacements = usual ? [`[${usual}${sourceOf(context, list.span).slice(1)}`] : [];
    report(context, list.span, `${shownPath(path)} must be ${describeValue(spec)}`, { code: 'empty', replacements });
  }
  const seen = new Set<string>();
  for (const [index, item] of list.items.entries()) {
    if (spec.type === 'metrics') checkMetric(context, item, spec.section, seen, [...path, index]);
    else checkPlainValue(context, item, { type: 'string', role: spec.role }, [...path, index]);
  }
  const excess = spec.type === 'strings' && spec.maxItems !== undefined && list.items[spec.maxItems];
  if (excess) {
    const message = `${shownPath(path)} takes at most ${spec.maxItems} patterns, got ${list.items.length}`;
    report(context, excess.span, message, { code: 'too-many' });
  }
}

function checkMetric(context: Context, item: Node, section: SectionSpec, seen: Set<string>, path: Path): void {
  if (item.kind !== 'string') reportWrongType(context, item, { type: 'string', role: 'name' }, path);
  else if (!findMetric(section, item.value)) reportUnknownMetric(context, section, item.value, item.span, path);
  else if (!seen.has(item.value)) seen.add(item.value);
  else report(context, item.span, `the metric ${shown(item.value)} is listed twice`, { code: 'repeated-metric', path });
}

const BOOLEANS = ['true', 'false'];

const KINDS: Record<Node['kind'], string> = {
  table: 'a table',
  array: 'an array',
  string: 'a string',
  integer: 'a number',
  float: 'a decimal number',
  boolean: 'a boolean',
  date: 'a date',
};

export function reportWrongType(context: Context, node: Node, spec: ValueSpec, path: Path): void {
  const subject = typeof path.at(-1) === 'number' ? `each item of ${shownPath(path)}` : shownPath(path);
  const message = `${subject} must be ${describeValue(spec)}, got ${KINDS[node.kind]}`;
  report(context, node.span, message, { code: 'wrong-type', replacements: retype(context, node, spec) });
}

/** The same value in the type that is wanted. */
function retype(context: Context, node: Node, spec: ValueSpec): string[] {
  const source = sourceOf(context, node.span);
  const text = node.kind === 'string' ? node.value.trim() : source;
  switch (spec.type) {
    case 'boolean': {
      if (/^(yes|on|1)$/i.test(text)) return ['true'];
      if (/^(no|off|0)$/i.test(text)) return ['false'];
      const meant = nearest(text, BOOLEANS);
      return meant.length > 0 || !('value' in node) ? meant : BOOLEANS;
    }
    case 'number': {
      const amount = /^[\d.]+\s*%?$/.test(text) ? Number(text.replace('%', '')) : Number.NaN;
      const fits = amount >= spec.min && amount <= (spec.max ?? 2 ** 53) && (!spec.whole || Number.isInteger(amount));
      return fits ? [String(amount)] : [];
    }
    case 'numbers':
      return retype(context, node, spec.item).map((number) => `[${number}]`);
    case 'enum':
      return 'value' in node ? spec.values.map(({ name }) => writeString(name)) : [];
    case 'string':
      return 'value' in node && spec.role !== 'name' ? [writeString(source)] : [];
    case 'strings':
    case 'metrics':
      if (node.kind !== 'string') return [];
      if (spec.type === 'metrics')
        return [
          `[${text
            .split(/[\s,]+/)
            .map(writeString)
            .join(', ')}]`,
        ];
      // Only a command that no shell would have to interpret can be split at its spaces.
      if (spec.role === 'argument')
        return /["'\\|&;<>$`*]/.test(text) ? [] : [`[${text.split(/\s+/).map(writeString).join(', ')}]`];
      return [`[${source}]`];
    case 'table':
      if (spec.table.role !== 'count' || node.kind !== 'integer' || node.value < 1) return [];
      return [`{ max = ${source} }`, `{ min = ${source} }`, `{ min = ${source}, max = ${source} }`];
    case 'either':
      return spec.options.flatMap((option) => retype(context, node, option));
    default:
      return [];
  }
}
