import { type KeySpec, keyAt, type QuantitySpec, type TextRole, tableAt, type ValueSpec } from '../../policy/keys';
import { asRelative, readQuantityText } from '../../policy/quantity';
import type { Word } from '../../policy/tolerant/tree';
import { writeString } from '../../policy/toml/write';
import { BYTE_UNITS, DURATION_UNITS } from '../../policy/units';
import { explainMetric } from '../explain';
import type { Completion, CompletionList } from '../model';
import type { ValueCursor } from './cursor';
import { completeEntry } from './entries';
import { metricNames } from './metric-names';
import { completePath } from './paths';
import type { CompletionRequest } from './template';
import { pairTemplate, replacing, stop, valueTemplate } from './template';

const UNITS = [...DURATION_UNITS.keys(), ...BYTE_UNITS.keys(), '%'];

export function completeValue(request: CompletionRequest, cursor: ValueCursor): CompletionList {
  const key = keyAt(request.kind, cursor.path);
  const value = key && inPlace(key.value, cursor);
  const takesList = value?.type === 'strings' || value?.type === 'metrics' || value?.type === 'tables';
  if (!key || !value || (cursor.listed && !takesList)) return { items: [], incomplete: false };
  const [open, close] = takesList && !cursor.listed ? ['[', ']'] : ['', ''];
  const placed = (text: string) => cursor.before + open + text + close + cursor.after;
  const { items, incomplete } =
    value.type === 'string' || value.type === 'strings'
      ? completeText(request, cursor, value)
      : { items: valuesOf(request, cursor, { ...key, value }), incomplete: false };
  return {
    items: items.map((item) => ({ ...item, text: placed(item.text), snippet: item.snippet && placed(item.snippet) })),
    incomplete,
  };
}

/** Of a value that has several forms, the one that has something to offer here. */
function inPlace(value: ValueSpec, { listed }: ValueCursor): ValueSpec | undefined {
  if (value.type !== 'either') return value;
  return value.options.find(({ type }) => (listed ? type === 'strings' : type === 'string' || type === 'enum'));
}

function completeText(
  request: CompletionRequest,
  cursor: ValueCursor,
  { type, role }: Extract<ValueSpec, { role: TextRole }>,
): CompletionList {
  if (role === 'path') return { items: completePath(request, cursor.word), incomplete: false };
  const { resource, section } = tableAt(request.kind, cursor.path.slice(0, -1)) ?? {};
  if (!resource || (role !== 'pattern' && role !== 'name')) return { items: [], incomplete: false };
  const options = { wildcards: role === 'pattern', headOnly: type === 'string' };
  return completeEntry(request, cursor, { resource, section }, options);
}

function valuesOf(request: CompletionRequest, cursor: ValueCursor, key: KeySpec): Completion[] {
  const { word, listed = [] } = cursor;
  const { value, builtIn } = key;
  const untouched = word.start === word.end;
  const choice = (label: string, text: string, documentation?: string) => {
    const detail = label === String(builtIn) ? 'built-in value' : undefined;
    return replacing(word, [text], { label, kind: 'value', detail, documentation });
  };
  switch (value.type) {
    case 'boolean':
      // A line ends with this word, so its item must leave the list with the last letter, or it would take the Enter.
      return ['true', 'false'].map((name) => ({ ...choice(name, name), filterText: word.quote + name.slice(0, -1) }));
    case 'enum':
      return value.values.map(({ name, doc }) => choice(name, writeString(name), doc));
    case 'number':
      return untouched && builtIn !== undefined ? [choice(String(builtIn), String(builtIn))] : [];
    case 'metrics':
      return metricNames(value.section, request.results)
        .filter(({ name }) => !listed.includes(name))
        .map(({ name: label, detail }) => {
          const documentation = explainMetric(value.section, label);
          return replacing(word, [writeString(label)], { label, kind: 'metric', detail, documentation });
        });
    case 'quantity':
      return quantities(request, word, value);
    case 'table':
    case 'tables':
      return untouched
        ? [replacing(word, valueTemplate({ ...value, type: 'table' }), { label: '{ }', kind: 'value' })]
        : [];
    default:
      return [];
  }
}

/** The number that is written, with each unit that the key takes. */
function quantities({ file, offset, relative }: CompletionRequest, word: Word, written: QuantitySpec): Completion[] {
  const spec = relative && written.metric ? asRelative(written) : written;
  const [, digits, suffix = ''] = /^\s*(\d+(?:\.\d+)?(?:e[+-]?\d+)?)?\s*(.*)$/s.exec(word.text) ?? [];
  // A bare number is finished as it stands, and Enter must not add a unit to it.
  if (digits && !word.quote && !suffix && spec.forms.includes('number')) return [];
  const typed = file.text.slice(word.start, offset);
  const typedUnit = /[^\d\s"'.]*$/.exec(typed.slice(-8))?.[0].toLowerCase() ?? '';
  const units = UNITS.flatMap((unit) => {
    const tail = unit === '%' ? unit : ` ${unit}`;
    const label = (digits ?? '1') + tail;
    if (!readQuantityText(label, spec) || !unit.toLowerCase().startsWith(typedUnit)) return [];
    return [replacing(word, ['"', digits ?? stop('1'), `${tail}"`], { label, kind: 'unit' })];
  });
  const bounds = word.start === word.end ? (spec.range?.keys ?? []) : [];
  const ranges = bounds.map((bound) => {
    const description = { label: `{ ${bound.name} }`, kind: 'value', documentation: bound.doc } as const;
    return replacing(word, ['{ ', ...pairTemplate(bound, relative), ' }'], description);
  });
  return [...units, ...ranges];
}
