import { tableAt, tableOf } from '../../policy/keys';
import { explainKey } from '../explain';
import type { Completion } from '../model';
import { type Header, namesOf, type Word } from '../syntax/tree';
import { openTables } from './open-tables';
import type { Request } from './request';
import { replacing } from './template';

/** Rewrites the whole header, so that it ends up closed and with the right number of brackets. */
export function completeHeader(request: Request, header: Header): Completion[] {
  const { keys, start } = header;
  const { offset, file } = request;
  const inner = keys.slice(0, -1).find((key) => offset <= key.end);
  if (inner) return offset < inner.start ? [] : innerNames(request, keys.slice(0, keys.indexOf(inner)), inner);
  const last = keys.at(-1);
  const end = header.closed ? header.end : Math.max(offset, last?.text ? last.end : offset);
  const typed = file.text.slice(start, Math.min(offset, (last?.start ?? offset) + (last?.quote.length ?? 0)));
  const parent = namesOf(keys.slice(0, -1));
  return openTables(request, parent, header)
    .filter(({ key }) => !header.array || key.value.type === 'tables')
    .map(({ name, key, header: text, measured }) => ({
      label: name,
      kind: 'table',
      start,
      end,
      text,
      filterText: typed + (parent.length > 0 ? key.name : name),
      detail: measured ? 'in the results' : undefined,
      documentation: explainKey(key),
    }));
}

function innerNames({ kind }: Request, parent: readonly Word[], word: Word): Completion[] {
  return (tableAt(kind, namesOf(parent))?.keys ?? [])
    .filter(({ value }) => tableOf(value))
    .map((key) => replacing(word, [key.name], { label: key.name, kind: 'table', documentation: explainKey(key) }));
}
