import type { FileKind } from '../policy/file-kind';
import { keyAt } from '../policy/keys';
import { parseTolerant } from '../policy/tolerant/parse';
import { type Mention, mentionsIn } from '../policy/tolerant/tree';
import { escapeMarkdown } from '../render/escape';
import { explainKey, explainMetric } from './explain';
import type { Hover } from './model';

/** Explains the table, key, metric or enum value at an offset. The text need not be valid. */
export function hover(text: string, offset: number, kind: FileKind): Hover | undefined {
  const near = mentionsIn(parseTolerant(text)).filter(({ word }) => word.start <= offset && offset <= word.end);
  const mention = near.at(-1);
  const body = mention && explain(mention, kind);
  if (!mention || !body) return undefined;
  const { role, path, word } = mention;
  const title = role === 'key' ? path.join('.') : word.text;
  return { start: word.start, end: word.end, markdown: `**${escapeMarkdown(title)}**\n\n${body}` };
}

function explain({ role, path, word }: Mention, kind: FileKind): string | undefined {
  const key = keyAt(kind, path);
  if (!key || role === 'key') return key && explainKey(key);
  const { value } = key;
  if (value.type === 'metrics') return explainMetric(value.section, word.text);
  return value.type === 'enum' ? value.values.find(({ name }) => name === word.text)?.doc : undefined;
}
