import { type Filter, type Fold, type Sort, STATUSES } from '../../protocol/panel';
import type { Group } from './groups';
import { STATUS_STYLES, type StatusCounts } from './statuses';

/** One group under a filter. */
export interface Listing {
  readonly group: Group;
  readonly open: boolean;
  readonly opensTo: Fold;
  /** How many rows are listed. */
  readonly size: number;
  /** The rows that wait behind "Show more". */
  readonly folded: StatusCounts;
  /** The listed rows' indexes in order. Sorting is put off until a row of this group is on the screen. */
  order(): readonly number[];
}

/** Nothing when the filter leaves no row of the group. */
export function listingOf(group: Group, filter: Filter): Listing | undefined {
  if (filter.section !== undefined && filter.section !== group.id) return undefined;
  const words = filter.text.toLowerCase().split(/\s+/).filter(Boolean);
  const searching = words.length > 0 || filter.status !== undefined;
  const narrowed = searching || filter.section !== undefined;
  const hasFindings = STATUSES.some((status) => STATUS_STYLES[status].finding && group.counts[status]);
  const opensTo = !narrowed && hasFindings && group.startsAs !== 'all' ? 'findings' : 'all';
  const unasked = narrowed ? 'all' : group.startsAs === 'findings' && !hasFindings ? 'closed' : group.startsAs;
  const fold = filter.folds[group.id] ?? unasked;

  const indexes: number[] = [];
  const folded: StatusCounts = {};
  for (let index = 0; (searching || fold !== 'closed') && index < group.size; index++) {
    const status = group.status(index);
    if (filter.status !== undefined && status !== filter.status) continue;
    if (words.length > 0 && !holdsAll(group.name(index).toLowerCase(), words)) continue;
    if (fold !== 'findings' || searching || STATUS_STYLES[status].finding) indexes.push(index);
    else folded[status] = (folded[status] ?? 0) + 1;
  }
  if (searching && indexes.length === 0) return undefined;

  const open = fold !== 'closed';
  let ordered: readonly number[] | undefined;
  const order = () => {
    ordered ??= open ? sorted(group, indexes, filter.sort) : [];
    return ordered;
  };
  return { group, open, opensTo, folded, order, size: open ? indexes.length : 0 };
}

function holdsAll(name: string, words: readonly string[]): boolean {
  return words.every((word) => name.includes(word));
}

const RANKS = new Map(STATUSES.map((status, rank) => [status, rank]));

function sorted(group: Group, indexes: readonly number[], sort: Sort): number[] {
  return indexes
    .map((index) => {
      const status = group.status(index);
      // Among rows that are no findings, what costs most says more than what jittered most.
      const byChange = sort === 'change' || (sort === 'severity' && STATUS_STYLES[status].finding);
      const rank = sort === 'severity' ? (RANKS.get(status) ?? 0) : 0;
      return { index, rank, change: byChange ? group.change(index) : 0, share: group.share(index) };
    })
    .sort((a, b) => a.rank - b.rank || b.change - a.change || b.share - a.share || 0)
    .map(({ index }) => index);
}
