import { applyChanges, type TextChange } from '../policy/edits/change';
import type { FileEdit } from '../protocol/requests';
import { Positions } from './positions';

/** Changes to a file's text as an edit, with the place to show once it is applied: the longest piece of new text. */
export function fileEdit(uri: string, before: Positions, changes: readonly TextChange[]): FileEdit {
  const [main = { start: 0, end: 0, text: '' }] = changes.toSorted((a, b) => b.text.length - a.text.length);
  const earlier = changes.filter(
    (change, at) => change.start < main.start || (change.start === main.start && at < changes.indexOf(main)),
  );
  const from = earlier.reduce((offset, { start, end, text }) => offset + text.length - (end - start), main.start);
  const start = from + main.text.length - main.text.trimStart().length;
  return {
    uri,
    edit: { changes: { [uri]: changes.map((change) => before.edit(change)) } },
    range: new Positions(applyChanges(before.text, changes)).range({ start, end: start + main.text.trim().length }),
  };
}
