import type { Judgement } from '../../judge/model';
import {
  type Filter,
  type Fold,
  type Item,
  MAX_SLICE,
  type PanelQuery,
  type Slice,
  type Sort,
  STATUSES,
} from '../../protocol/panel';
import { type Group, groupsOf, indexIn, type Judged, listedSummary, rowId } from './groups';
import { countsText, STATUS_STYLES, type StatusCounts } from './statuses';

/** The items at some places of the list. Only those are formatted, however long the list is. */
export function sliceOf(judged: Judged, query: PanelQuery): Slice {
  const { judgement } = judged;
  const listings = listingsOf(judged, query.filter);
  const total = listings.reduce((sum, listing) => sum + 1 + childCount(listing), 0);
  const count = Math.min(query.count, MAX_SLICE);
  // The list may have shrunk since the panel scrolled there.
  const start = Math.max(0, Math.min(query.start, total - count));
  const items: Item[] = [];
  let selectedIndex: number | undefined;
  let first = 0;
  for (const [position, listing] of listings.entries()) {
    const end = first + 1 + childCount(listing);
    for (let place = Math.max(first, start); place < Math.min(end, start + count); place++) {
      items.push(
        place === first ? heading(listing, position + 1, listings.length) : child(judgement, listing, place - first),
      );
    }
    const offset = query.selected === undefined ? undefined : offsetOf(listing, query.selected);
    if (offset !== undefined) selectedIndex = first + offset;
    first = end;
  }
  return { total, start, items, selectedIndex };
}

const latest = new WeakMap<Judgement, { readonly filter: string; readonly listings: readonly GroupListing[] }>();

/** Scrolling asks again under the same filter, and must not sort again. */
function listingsOf(judged: Judged, filter: Filter): readonly GroupListing[] {
  const { judgement } = judged;
  const key = JSON.stringify(filter);
  const known = latest.get(judgement);
  if (known?.filter === key) return known.listings;
  const listings = groupsOf(judged).flatMap((group) => listingOf(group, filter) ?? []);
  latest.set(judgement, { filter: key, listings });
  return listings;
}

function childCount({ size, folded }: GroupListing): number {
  return size + (Object.keys(folded).length > 0 ? 1 : 0);
}

function heading({ group, open, opensTo }: GroupListing, position: number, siblings: number): Item {
  const { id, title, rule, counted, countsText: counts } = group;
  return { kind: 'group', id, group: id, title, rule, counts, counted, open, opensTo, position, siblings };
}

function child(judgement: Judgement, listing: GroupListing, position: number): Item {
  const { group, folded } = listing;
  const place = { group: group.id, position, siblings: childCount(listing) };
  const index = listing.order()[position - 1];
  if (index === undefined) return { kind: 'more', id: moreId(listing), text: `Show ${countsText(folded)}`, ...place };
  return { kind: 'row', id: rowId(group, index), ...place, ...listedSummary(judgement, group.row(index)) };
}

function moreId({ group }: GroupListing): string {
  return `${group.id}+`;
}

/** How far below its group's heading an item is listed. */
function offsetOf(listing: GroupListing, id: string): number | undefined {
  if (id === listing.group.id) return 0;
  if (id === moreId(listing)) return childCount(listing) > listing.size ? childCount(listing) : undefined;
  const index = indexIn(listing.group, id);
  return index < 0 ? undefined : listing.order().indexOf(index) + 1 || undefined;
}

/** One group under a filter. */
export interface GroupListing {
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
function listingOf(group: Group, filter: Filter): GroupListing | undefined {
  if (filter.section !== undefined && filter.section !== group.id) return undefined;
  const words = filter.text.toLowerCase().split(/\s+/).filter(Boolean);
  const searching = words.length > 0 || filter.status !== undefined;
  const narrowed = searching || filter.section !== undefined;
  const hasNotable = STATUSES.some((status) => STATUS_STYLES[status].notable && group.counts[status]);
  const opensTo = !narrowed && hasNotable && group.startsAs !== 'all' ? 'findings' : 'all';
  const unasked = narrowed ? 'all' : group.startsAs === 'findings' && !hasNotable ? 'closed' : group.startsAs;
  const fold = filter.folds[group.id] ?? unasked;

  const indexes: number[] = [];
  const folded: StatusCounts = {};
  for (let index = 0; (searching || fold !== 'closed') && index < group.size; index++) {
    const status = group.status(index);
    if (filter.status !== undefined && status !== filter.status) continue;
    if (words.length > 0 && !holdsAll(group.name(index).toLowerCase(), words)) continue;
    if (fold !== 'findings' || searching || STATUS_STYLES[status].notable) indexes.push(index);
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
      const byChange = sort === 'change' || (sort === 'severity' && STATUS_STYLES[status].notable);
      const rank = sort === 'severity' ? (RANKS.get(status) ?? 0) : 0;
      return { index, rank, change: byChange ? group.change(index) : 0, share: group.share(index) };
    })
    .sort((a, b) => a.rank - b.rank || b.change - a.change || b.share - a.share || 0)
    .map(({ index }) => index);
}
