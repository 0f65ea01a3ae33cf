import type { FileKind } from '../../policy/file-kind';
import { parseTolerant } from '../../policy/tolerant/parse';
import type { Word } from '../../policy/tolerant/tree';
import type { Comparison } from '../../results/comparison';
import type { CompletionList } from '../model';
import { type Cursor, cursorAt } from './cursor';
import { completeKey } from './keys';
import { completeHeader, tableSnippets } from './tables';
import { completeValue } from './values';

/** What can be typed at an offset. The text need not be valid, and the results need not be there. */
export function complete(
  text: string,
  offset: number,
  kind: FileKind,
  results: readonly Comparison[] = [],
): CompletionList {
  const file = parseTolerant(text, offset);
  const cursor = cursorAt(file, offset);
  // An editor can only replace text on the cursor's line, which a string in triple quotes may leave.
  if (!cursor || wordsOf(cursor).some(({ quote }) => quote.length > 1)) return { items: [], incomplete: false };
  const request = { file, offset, kind, results, relative: cursor.around.includes('relative_to') };
  if (cursor.at === 'value') return completeValue(request, cursor);
  if (cursor.at === 'header') return { items: completeHeader(request, cursor.header), incomplete: false };
  const snippets = cursor.endsBlock ? tableSnippets(request, cursor.word) : [];
  return { items: [...completeKey(request, cursor), ...snippets], incomplete: false };
}

function wordsOf(cursor: Cursor): readonly Word[] {
  return cursor.at === 'header' ? cursor.header.keys : [cursor.word];
}
