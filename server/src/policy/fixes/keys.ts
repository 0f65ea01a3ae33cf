import { type Editable, replacement } from '../edits/change';
import { addKey } from '../edits/keys';
import { removePair } from '../edits/remove';
import { shown, shownPath } from '../problems';
import { entryAt, nodeAt, type Path } from '../toml/tree';
import { writeKey } from '../toml/write';
import type { Fix } from './fix';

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
  const { start, end } = pair.value.span;
  const removal = removePair(file, pair, 'moved');
  const addition = addKey(file, [...home, entry.name], () => file.text.slice(start, end));
  // The new pair may be meant to follow the very one that is taken away.
  const collides = (offset: number) => removal.find((cut) => offset > cut.start && offset < cut.end);
  const placed = addition.map((change) => {
    const cut = collides(change.start);
    if (!cut) return change;
    // The removed line took its line break along, so the one that led the new text must now end it.
    const [, lineBreak = '', rest = ''] = /^(\r?\n)?(.*)$/s.exec(change.text) ?? [];
    return { start: cut.start, end: cut.start, text: rest + lineBreak };
  });
  if (removal.length === 0 || placed.length === 0) return [];
  const place = home.length === 0 ? 'the top of the file' : shownPath(home);
  return [{ title: `Move ${shown(entry.name)} to ${place}`, edits: [...placed, ...removal] }];
}
