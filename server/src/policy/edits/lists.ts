import { findSection, LIMITS } from '../catalogue';
import { readToml } from '../toml/read';
import { nodeAt, type Path } from '../toml/tree';
import { type TomlTable, writeComment, writeString } from '../toml/write';
import { applyChanges, changeBetween, type Editable, type TextChange } from './change';
import { addKey, setKey } from './keys';
import { appendItems, writeArray } from './layout';
import { removeItems } from './remove';

/** A section id such as `functions.alloc`, or a resource's name for the list that reaches all its sections. */
export type IgnoreScope = string;

/** Why the patterns cannot be added, as a sentence. */
export function ignoreObstacle(file: Editable, scope: IgnoreScope, patterns: readonly string[]): string | undefined {
  if (findSection(scope) && !nodeAt(file.tree, scope.split('.'))) {
    return `[${scope}] is not written, and an ignore list there would switch the section on.`;
  }
  const listed = stringsAt(file, ignorePath(scope));
  const total = listed.length + new Set(patterns.filter((pattern) => !listed.includes(pattern))).size;
  return total > LIMITS.patterns
    ? `The ignore list of [${scope}] can hold only ${LIMITS.patterns} patterns.`
    : undefined;
}

/** Adds those of the patterns that the list lacks. With an obstacle it changes nothing. */
export function addIgnores(
  file: Editable,
  scope: IgnoreScope,
  patterns: readonly string[],
  reason?: string,
): TextChange[] {
  return ignoreObstacle(file, scope, patterns) ? [] : addToList(file, ignorePath(scope), patterns, reason);
}

export function removeIgnores(file: Editable, scope: IgnoreScope, patterns: readonly string[]): TextChange[] {
  return removeFromList(file, ignorePath(scope), patterns);
}

/** Adds strings to an array, never twice. The reason is kept as a comment beside each. */
export function addToList(file: Editable, path: Path, values: readonly string[], reason = ''): TextChange[] {
  const listed = stringsAt(file, path);
  const items = [...new Set(values)].filter((value) => !listed.includes(value)).map(writeString);
  if (items.length === 0) return [];
  const comment = writeComment(reason);
  const list = nodeAt(file.tree, path);
  if (!list) return addKey(file, path, (indent) => writeArray(file.text, items, comment, indent));
  return list.kind === 'array' && list.form === 'inline' ? appendItems(file, list, items, comment) : [];
}

/** The key stays even when the array is left empty, because it may be all that switches its section on. */
export function removeFromList(file: Editable, path: Path, values: readonly string[]): TextChange[] {
  const list = nodeAt(file.tree, path);
  if (list?.kind !== 'array') return [];
  const indexes = list.items.flatMap((item, index) =>
    item.kind === 'string' && values.includes(item.value) ? index : [],
  );
  return removeItems(file, list, indexes);
}

function ignorePath(scope: IgnoreScope): Path {
  return [...scope.split('.'), 'ignore'];
}

function stringsAt({ tree }: Editable, path: Path): string[] {
  const list = nodeAt(tree, path);
  return list?.kind === 'array' ? list.items.flatMap((item) => (item.kind === 'string' ? item.value : [])) : [];
}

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
  return [changeBetween(file.text, text)];
}
