import type { Judgement } from '../../judge/model';
import { type Filter, type Item, MAX_SLICE, type PanelQuery, type Slice } from '../../protocol/panel';
import { groupsOf } from './groups';
import { type Listing, listingOf } from './order';
import { indexIn, rowId } from './row-id';
import { summaryOf } from './rows';
import { countsText } from './statuses';

/** The items at some places of the list. Only those are formatted, however long the list is. */
export function sliceOf(judgement: Judgement, query: PanelQuery): Slice {
  const listings = listingsOf(judgement, query.filter);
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

const latest = new WeakMap<Judgement, { readonly filter: string; readonly listings: readonly Listing[] }>();

/** Scrolling asks again under the same filter, and must not sort again. */
function listingsOf(judgement: Judgement, filter: Filter): readonly Listing[] {
  const key = JSON.stringify(filter);
  const known = latest.get(judgement);
  if (known?.filter === key) return known.listings;
  const listings = groupsOf(judgement).flatMap((group) => listingOf(group, filter) ?? []);
  latest.set(judgement, { filter: key, listings });
  return listings;
}

function childCount({ size, folded }: Listing): number {
  return size + (Object.keys(folded).length > 0 ? 1 : 0);
}

function heading({ group, open, opensTo }: Listing, position: number, siblings: number): Item {
  const { id, title, rule, counted, countsText: counts } = group;
  return { kind: 'group', id, group: id, title, rule, counts, counted, open, opensTo, position, siblings };
}

function child(judgement: Judgement, listing: Listing, position: number): Item {
  const { group, folded } = listing;
  const place = { group: group.id, position, siblings: childCount(listing) };
  const index = listing.order()[position - 1];
  if (index === undefined) return { kind: 'more', id: moreId(listing), text: `Show ${countsText(folded)}`, ...place };
  return { kind: 'row', id: rowId(group, index), ...place, ...summaryOf(judgement, group.row(index)) };
}

function moreId({ group }: Listing): string {
  return `${group.id}+`;
}

/** How far below its group's heading an item is listed. */
function offsetOf(listing: Listing, id: string): number | undefined {
  if (id === listing.group.id) return 0;
  if (id === moreId(listing)) return childCount(listing) > listing.size ? childCount(listing) : undefined;
  const index = indexIn(listing.group, id);
  return index < 0 ? undefined : listing.order().indexOf(index) + 1 || undefined;
}
