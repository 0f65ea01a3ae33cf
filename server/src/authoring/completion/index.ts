import type { FileKind } from '../../policy/file-kind';
import { keyAt } from '../../policy/keys';
import { parseTolerant } from '../../policy/tolerant/parse';
import type { Word } from '../../policy/tolerant/tree';
import type { Comparison } from '../../results/comparison';
import type { CompletionList, ProjectFiles } from '../model';
import { type Cursor, cursorAt } from './cursor';
import { completeKey } from './keys';
import { completeHeader, tableSnippets } from './tables';
import { completeValue } from './values';

export interface CompletionOptions {
  /** The character that made the editor ask. Without one, the user asked or is typing a word. */
  readonly trigger?: string;
  readonly files?: ProjectFiles;
}

/** What can be typed at an offset. The text need not be valid, and the results need not be there. */
export function complete(
  text: string,
  offset: number,
  kind: FileKind,
  results: readonly Comparison[] = [],
  { trigger, files }: CompletionOptions = {},
): CompletionList {
  const file = parseTolerant(text, offset);
  const cursor = cursorAt(file, offset);
  // An editor can only replace text on the cursor's line, which a string in triple quotes may leave.
  if (
    !cursor ||
    wordsOf(cursor).some(({ quote }) => quote.length > 1) ||
    (trigger && !opensList(trigger, cursor, kind))
  )
    return { items: [], incomplete: false };
  const request = { file, offset, kind, results, files, relative: cursor.around.includes('relative_to') };
  if (cursor.at === 'value') return completeValue(request, cursor);
  if (cursor.at === 'header') return { items: completeHeader(request, cursor.header), incomplete: false };
  const snippets = cursor.endsBlock ? tableSnippets(request, cursor.word) : [];
  return { items: [...completeKey(request, cursor), ...snippets], incomplete: false };
}

/** Enter takes the first item of an open list, so no list opens by itself where a line may end, as after `ignore = [`. */
function opensList(trigger: string, cursor: Cursor, kind: FileKind): boolean {
  if (cursor.at === 'header') return trigger === '[';
  if (cursor.word.quote !== '') return true;
  if (trigger !== ' ') return false;
  if (cursor.at === 'key') return cursor.nested;
  const type = keyAt(kind, cursor.path)?.value.type;
  return type === 'boolean' || type === 'enum';
}

function wordsOf(cursor: Cursor): readonly Word[] {
  return cursor.at === 'header' ? cursor.header.keys : [cursor.word];
}
