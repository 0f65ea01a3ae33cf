import { applyChanges } from '../policy/edits/change';
import type { FileEdit } from '../protocol/requests';
import type { FileChange } from '../service/edits';
import { FILE_START, Positions } from './positions';
import type { Session } from './session';

/** A change as the protocol's edit, with the place to show once it is applied: the longest piece of new text. */
export function fileEdit(session: Session, { path, before, changes }: FileChange): FileEdit {
  const uri = session.uriOf(path);
  const positions = new Positions(before ?? '');
  const edits = changes.map((change) => positions.edit(change));
  if (before === undefined) {
    const fill = { textDocument: { uri, version: null }, edits };
    return { uri, range: FILE_START, edit: { documentChanges: [{ kind: 'create', uri }, fill] } };
  }
  const [main = { start: 0, end: 0, text: '' }] = changes.toSorted((a, b) => b.text.length - a.text.length);
  const earlier = changes.filter(
    (change, at) => change.start < main.start || (change.start === main.start && at < changes.indexOf(main)),
  );
  const from = earlier.reduce((offset, { start, end, text }) => offset + text.length - (end - start), main.start);
  const start = from + main.text.length - main.text.trimStart().length;
  const range = new Positions(applyChanges(before, changes)).range({ start, end: start + main.text.trim().length });
  return { uri, range, edit: { changes: { [uri]: edits } } };
}
