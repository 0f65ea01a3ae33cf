import { commonEnds } from '../common/common-ends';
import type { Span } from '../common/span';
import type { Definition } from './definition';

/** Carries definitions from one text of a file to a later one. One whose name was edited is lost. */
export function shifter(before: string, after: string): <D extends Definition>(definition: D) => D | undefined {
  const { head, tail } = commonEnds(before, after);
  const editEnd = before.length - tail;
  const growth = after.length - before.length;

  /** Where a name is now. Between two distant edits, only a line that is unique in both texts can be followed. */
  function startOf(name: Span): number | undefined {
    if (name.end <= head) return name.start;
    if (name.start >= editEnd) return name.start + growth;
    const lineStart = before.lastIndexOf('\n', name.start) + 1;
    const line = before.slice(lineStart, name.end) + (/^.*/.exec(before.slice(name.end, name.end + 200))?.[0] ?? '');
    const found = after.indexOf(line);
    const unique = found >= 0 && found === after.lastIndexOf(line) && before.indexOf(line) === before.lastIndexOf(line);
    return unique ? found + name.start - lineStart : undefined;
  }

  return (definition) => {
    const start = startOf(definition.name);
    if (start === undefined) return undefined;
    const distance = start - definition.name.start;
    const name = { start, end: definition.name.end + distance };
    // Typing at either end of a name makes it another name.
    if (endsWord(before, definition.name.end) && !endsWord(after, name.end)) return undefined;
    if (endsWord(before, definition.name.start - 1) && !endsWord(after, name.start - 1)) return undefined;

    const move = (offset: number) => (offset <= head ? offset : offset + (offset >= editEnd ? growth : distance));
    const { extent } = definition;
    const extentStart = extent.start >= editEnd ? extent.start + growth : move(extent.start);
    return {
      ...definition,
      name,
      extent: {
        start: Math.max(0, Math.min(extentStart, name.start)),
        end: Math.min(after.length, Math.max(move(extent.end), name.end)),
      },
    };
  };
}

function endsWord(text: string, offset: number): boolean {
  return !/\w/.test(text.charAt(offset));
}
