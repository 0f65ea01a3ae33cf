import type { FileKind } from '../../policy/file-kind';
import type { KeySpec, QuantityForm, ValueSpec } from '../../policy/keys';
import type { TolerantTree, Word } from '../../policy/tolerant/tree';
import { writeKey, writeValue } from '../../policy/toml/write';
import type { Comparison } from '../../results/comparison';
import type { Completion, ProjectFiles } from '../model';

export interface CompletionRequest {
  readonly file: TolerantTree;
  readonly offset: number;
  readonly kind: FileKind;
  readonly results: readonly Comparison[];
  readonly files?: ProjectFiles;
  /** The cursor is in a budget with `relative_to`, whose limits are percentages. */
  readonly relative: boolean;
}

/** Literal text and tab stops. A stop lists what it may hold, the first being written at once. */
export type Template = readonly (string | { readonly stop: readonly string[] })[];

type Description = Pick<Completion, 'label' | 'kind' | 'detail' | 'documentation'> & { readonly filterText?: string };

const EXAMPLES: Readonly<Record<QuantityForm, Template>> = {
  duration: ['"', stop('1'), ' ms"'],
  size: ['"', stop('1'), ' KB"'],
  percentage: ['"', stop('100'), '%"'],
  whole: [stop('0')],
  number: [stop('0')],
};

export function stop(...choices: string[]): { stop: string[] } {
  return { stop: choices };
}

/** A completion that writes a template in place of a word. */
export function replacing(word: Word, template: Template, description: Description): Completion {
  const { start, end } = word;
  const { label, kind, detail, documentation } = description;
  const filterText = word.quote + (description.filterText ?? label);
  const text = template.map((part) => (typeof part === 'string' ? part : (part.stop[0] ?? ''))).join('');
  const firstStop = template.find((part) => typeof part !== 'string');
  if (!firstStop) return { label, kind, detail, documentation, start, end, filterText, text };
  const snippet = snippetOf(template);
  // After `[`, Enter must break the line, so no list is opened there.
  const continues = firstStop.stop.length === 0 && template[template.indexOf(firstStop) - 1] !== '[';
  const plain = text.replace('{  }', '{}');
  return { label, kind, detail, documentation, start, end, filterText, text: plain, snippet, continues };
}

function snippetOf(template: Template): string {
  const escaped = (text: string) => text.replace(/[\\$]/g, '\\$&');
  let count = 0;
  const parts = template.map((part) => {
    if (typeof part === 'string') return escaped(part);
    const [first, second] = part.stop;
    count++;
    if (first === undefined) return `$${count}`;
    return second === undefined ? `\${${count}:${escaped(first)}}` : `\${${count}|${part.stop.join(',')}|}`;
  });
  return parts.join('');
}

/** `key = value`, with the built-in value or else an example. */
export function pairTemplate(key: KeySpec, relative = false): Template {
  return [`${writeKey([key.name])} = `, ...valueTemplate(key.value, key.builtIn, relative)];
}

export function valueTemplate(value: ValueSpec, builtIn?: KeySpec['builtIn'], relative = false): Template {
  const builtInFirst = (names: readonly string[]) => stop(...new Set([String(builtIn ?? names[0]), ...names]));
  switch (value.type) {
    case 'boolean':
      return [builtInFirst(['true', 'false'])];
    case 'enum':
      return ['"', builtInFirst(value.values.map(({ name }) => name)), '"'];
    case 'number':
      return [stop(String(builtIn ?? Math.max(1, value.min)))];
    case 'numbers':
      return ['[', stop(String(value.item.min)), ']'];
    case 'time-limit':
      return ['"', stop('10m'), '"'];
    case 'string':
      return ['"', stop(), '"'];
    case 'strings':
      return value.nonEmpty ? ['["', stop(), '"]'] : ['[', stop(), ']'];
    case 'metrics':
      return ['[', stop(value.section.defaults.metrics.map(writeValue).join(', ')), ']'];
    case 'quantity':
      return EXAMPLES[relative && value.metric ? 'percentage' : (value.forms[0] ?? 'number')];
    case 'table':
      return ['{ ', stop(), ' }'];
    case 'tables':
      return ['[{ ', stop(), ' }]'];
    case 'either':
      return value.options[0] ? valueTemplate(value.options[0]) : [];
  }
}
