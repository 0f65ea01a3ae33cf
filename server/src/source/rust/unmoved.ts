import type { Location } from '../../results/model';

/** Whether a function is plainly still where it was reported: its name is there, and no other in the file has it. */
export function isUnmoved(text: string, key: string, { line, column }: Location): boolean {
  const head = `fn ${key.slice(key.lastIndexOf(':') + 1)}(`;
  if (column === undefined || text.indexOf(head) !== text.lastIndexOf(head)) return false;
  const start = column - 1 - 'fn '.length;
  return start >= 0 && text.split('\n', line)[line - 1]?.startsWith(head, start) === true;
}
