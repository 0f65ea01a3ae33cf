import { shown } from '../../common/wording';
import { applyChanges, type Editable, insertion, replacement } from '../edits/change';
import { addKey } from '../edits/keys';
import { removePair } from '../edits/remove';
import { shownPath } from '../problems';
import { readToml } from '../toml/read';
import { entryAt, nodeAt, type Path } from '../toml/tree';
import { writeKey } from '../toml/write';
import type { Fix } from '.';

/** A table's name changes in every header that holds it, so that its tables stay together. */
export function renameKey({ tree }: Editable, path: Path, name: string | undefined): Fix[] {
  const entry = entryAt(tree, path);
  if (!entry || name === undefined) return [];
  const edits = entry.keySpans.map((span) => replacement(span, writeKey([name])));
  return [{ title: `Change to ${shown(name)}`, edits }];
}

export function removeKey(file: Editable, path: Path): Fix[] {
  const entry = entryAt(file.tree, path);
  const [pair] = entry?.pairs ?? [];
  if (!entry || !pair || entry.keySpans.length > 1) return [];
  return [{ title: `Remove ${shown(entry.name)}`, edits: removePair(file, pair) }];
}

export function moveKey(file: Editable, path: Path, home: Path): Fix[] {
  const entry = entryAt(file.tree, path);
  const [pair] = entry?.pairs ?? [];
  if (!entry || !pair || nodeAt(file.tree, [...home, entry.name])) return [];
  const cuts = removePair(file, pair, 'moved');
  // The new place is chosen in the text without the pair, which may itself have been the one to follow.
  const text = applyChanges(file.text, cuts);
  const value = file.text.slice(pair.value.span.start, pair.value.span.end);
  const [added] = addKey({ text, tree: readToml(text).tree }, [...home, entry.name], () => value);
  if (!added) return [];
  const offset = cuts.reduce((at, cut) => (cut.start < at ? at + cut.end - cut.start : at), added.start);
  const place = home.length === 0 ? 'the top of the file' : shownPath(home);
  return [{ title: `Move ${shown(entry.name)} to ${place}`, edits: [insertion(offset, added.text), ...cuts] }];
}
