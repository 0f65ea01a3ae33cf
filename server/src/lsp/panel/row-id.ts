import type { Judgement } from '../../judge/model';
import { type Group, groupsOf } from './groups';

/** A group's id holds no space, so a key may hold anything. */
export function rowId(group: Group, index: number): string {
  return `${group.id} ${group.key(index)}`;
}

/** The index of the row with this id, or -1. */
export function indexIn(group: Group, id: string): number {
  if (!id.startsWith(`${group.id} `)) return -1;
  const key = id.slice(group.id.length + 1);
  for (let index = 0; index < group.size; index++) if (group.key(index) === key) return index;
  return -1;
}

export function findRow(judgement: Judgement, id: string): { group: Group; index: number } | undefined {
  return groupsOf(judgement)
    .map((group) => ({ group, index: indexIn(group, id) }))
    .find(({ index }) => index >= 0);
}
