import { type Notice, note } from '../common/notice';
import { someOf } from '../common/wording';

const HOUR = 3_600_000;

interface Dated {
  readonly name: string;
  readonly modified?: number;
}

/** Tools leave the results of deleted, filtered and crashed cases in place. A long pause between files is the only clue. */
export function leftoverNotes(items: readonly Dated[]): Notice[] {
  const newestFirst = items
    .flatMap(({ name, modified }) => (modified === undefined ? [] : [{ name, modified }]))
    .sort((a, b) => b.modified - a.modified);
  const pause = newestFirst.findIndex((item, index) => (newestFirst[index - 1]?.modified ?? 0) - item.modified > HOUR);
  if (pause < 0) return [];
  const old = newestFirst.slice(pause).map(({ name }) => name);
  return [
    note('leftovers', `Written over an hour before the rest, and perhaps left from an earlier run: ${someOf(old)}.`),
  ];
}
