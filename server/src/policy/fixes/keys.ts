import { shown } from '../../common/wording';
import { applyChanges, changeBetween, type Editable, insertion, replacement } from '../edits/change';
import { addKey } from '../edits/keys';
import { erase, removePair } from '../edits/remove';
import type { Span } from '../model';
import { type Proposal, shownPath } from '../problems';
import { indentAt, lineBreakOf, lineEnd, lineStart, nextLine } from '../toml/lines';
import { readToml } from '../toml/read';
import { entryAt, nodeAt, type Pair, type Path } from '../toml/tree';
import { writeKey } from '../toml/write';

/** A table's name changes in every header that holds it, so that its tables stay together. */
export function renameKey({ tree }: Editable, path: Path, name: string): Proposal[] {
  const edits = entryAt(tree, path)?.keySpans.map((span) => replacement(span, writeKey([name]))) ?? [];
  return [{ title: `Change to ${shown(name)}`, edits }];
}

export function removeKey(file: Editable, path: Path): Proposal[] {
  const entry = entryAt(file.tree, path);
  const [pair] = entry?.pairs ?? [];
  if (!entry || !pair || entry.keySpans.length > 1) return [];
  return [{ title: `Remove ${shown(entry.name)}`, edits: removePair(file, pair), lossy: true }];
}

/** The comments right above the key, beside it and within its value go with it. */
export function moveKey(file: Editable, path: Path, home: Path): Proposal[] {
  const entry = entryAt(file.tree, path);
  const [pair] = entry?.pairs ?? [];
  if (!entry || !pair || nodeAt(file.tree, [...home, entry.name])) return [];
  const source = ({ start, end }: Span) => file.text.slice(start, end);
  const { above, beside } = commentsOf(file, pair);
  const whole = { start: (above[0] ?? pair.span).start, end: (beside ?? pair.span).end };
  const cuts = pair.block.form === 'inline' ? removePair(file, pair, 'moved') : [erase(file.text, whole)];
  // The new place is chosen in the text without the pair, which may itself have been the one to follow.
  const without = reread(applyChanges(file.text, cuts));
  const target = [...home, entry.name];
  const moved = reread(
    applyChanges(
      without.text,
      addKey(without, target, () => source(pair.value.span)),
    ),
  );
  const place = nodeAt(moved.tree, target)?.span;
  if (!place) return [];
  const text = withComments(
    moved,
    place,
    above.map(source),
    beside && source({ start: pair.span.end, end: beside.end }),
  );
  const where = home.length === 0 ? 'the top of the file' : shownPath(home);
  return [{ title: `Move ${shown(entry.name)} to ${where}`, edits: [changeBetween(file.text, text)] }];
}

function reread(text: string): Editable {
  return { text, tree: readToml(text).tree };
}

/** A pair between braces shares its line's comments with its neighbours, and the first lines introduce the file. */
function commentsOf({ text, tree }: Editable, { span, block }: Pair): { above: Span[]; beside?: Span } {
  if (block.form === 'inline') return { above: [] };
  const above: Span[] = [];
  for (const comment of tree.comments.toReversed()) {
    const isAlone = text.slice(lineStart(text, comment.start), comment.start).trim() === '';
    if (isAlone && nextLine(text, comment.end) === lineStart(text, (above[0] ?? span).start)) above.unshift(comment);
  }
  return { above: above[0]?.line === 1 ? [] : above, beside: commentAfter({ text, tree }, span) };
}

function commentAfter({ text, tree }: Editable, { end }: Span): Span | undefined {
  return tree.comments.find(({ start }) => start >= end && start < lineEnd(text, end));
}

/** Where the new line already ends in a comment, ours goes above it. */
function withComments(file: Editable, place: Span, above: readonly string[], beside = ''): string {
  const { text } = file;
  const isTaken = beside !== '' && commentAfter(file, place) !== undefined;
  const lines = isTaken ? [...above, beside.trim()] : above;
  const indent = indentAt(text, place.start);
  return applyChanges(text, [
    insertion(lineStart(text, place.start), lines.map((line) => indent + line + lineBreakOf(text)).join('')),
    insertion(lineEnd(text, place.end), isTaken ? '' : beside),
  ]);
}
