import { readToml } from '../toml/read';
import type { TomlTable } from '../toml/write';
import { applyChanges, type Editable, insertion, type TextChange } from './change';
import { setKey } from './keys';
import { addIgnores } from './lists';

/** Writes a section that the file lacks, with these settings and one ignore pattern. */
export function addSectionIgnoring(
  file: Editable,
  id: string,
  settings: TomlTable,
  pattern: string,
  reason?: string,
): TextChange[] {
  const after = (current: Editable, changes: TextChange[]): Editable => {
    const text = applyChanges(current.text, changes);
    return { text, tree: readToml(text).tree };
  };
  let current = file;
  for (const [key, value] of Object.entries(settings)) {
    if (value !== undefined) current = after(current, setKey(current, [...id.split('.'), key], value));
  }
  const { text } = after(current, addIgnores(current, id, [pattern], reason));
  // Every step added text inside the new table, so together they are one insertion.
  let start = 0;
  while (start < file.text.length && file.text[start] === text[start]) start++;
  return [insertion(start, text.slice(start, start + text.length - file.text.length))];
}
