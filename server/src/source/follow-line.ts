import { diffArrays } from 'diff';

/** Where a line is now, counted from 0. One that was rewritten or deleted is where it stood. */
export interface FollowedLine {
  readonly line: number;
  readonly edited: boolean;
}

/** Beyond this many changed lines a diff would hold up typing, and the file is another file anyway. */
const MOST_EDITS = 1000;

/** Carries lines from one text of a file to a later one. Indentation does not count, and a moved line is followed. */
export function lineFollower(
  before: readonly string[],
  after: readonly string[],
): (line: number) => FollowedLine | undefined {
  const [old, now] = [before.map((text) => text.trim()), after.map((text) => text.trim())];
  const changes = diffArrays(old, now, { maxEditLength: MOST_EDITS }) ?? [];
  return (line) => {
    let [from, to] = [0, 0];
    for (const [index, { added, removed, count }] of changes.entries()) {
      if (!added && line < from + count) {
        if (!removed) return { line: to + line - from, edited: false };
        const moved = onlyLine(old, old[line]) === undefined ? undefined : onlyLine(now, old[line]);
        if (moved !== undefined) return { line: moved, edited: false };
        const written = changes[index + 1]?.added ? (changes[index + 1]?.count ?? 1) : 1;
        return { line: Math.min(to + Math.min(line - from, written - 1), now.length - 1), edited: true };
      }
      if (!added) from += count;
      if (!removed) to += count;
    }
    return undefined;
  };
}

/** The line that reads `text`: the one that did before, or else the only one. Among several it does not guess. */
export function findLine(lines: readonly string[], text: string, before: number): number | undefined {
  return lines[before]?.trim() === text.trim() ? before : onlyLine(lines, text);
}

function onlyLine(lines: readonly string[], text = ''): number | undefined {
  const found = lines.flatMap((line, index) => (line.trim() === text.trim() ? index : []));
  return found.length === 1 ? found[0] : undefined;
}
