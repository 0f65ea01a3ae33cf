import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Item, PanelQuery, Slice } from '../../../server/src/protocol/panel';
import { NO_FILTER, type Update, type ViewState } from '../view-state';
import { ItemView } from './item';
import { intentOf } from './keys';
import { type ListWindow, useWindow } from './use-window';

interface Props {
  readonly scroller: RefObject<HTMLDivElement | null>;
  readonly slice: Slice;
  /** The query that the slice answers. */
  readonly query: PanelQuery;
  readonly state: ViewState;
  readonly update: Update;
  readonly onWindow: (listWindow: ListWindow) => void;
  readonly onOpen: (row: string, takeFocus: boolean) => void;
}

/** Draws one slice of the list at its place. Focus stays on the tree, since items come and go with scrolling. */
export function List({ scroller, slice, query, state, update, onWindow, onOpen }: Props) {
  const { narrow, height, rowHeight, scrollTo, pageSize } = useWindow(scroller, onWindow);
  const { selected, filter } = state;
  /** Where the keyboard went, until the item at that place has arrived. */
  const pendingIndex = useRef<number | undefined>(undefined);

  const offset = slice.items.findIndex(({ id }) => id === selected);
  const listedAt = query.selected === selected ? slice.selectedIndex : undefined;
  const selectedIndex = offset >= 0 ? slice.start + offset : listedAt;

  function select({ id, kind }: Item): void {
    update(kind === 'row' ? { selected: id, detailed: id } : { selected: id });
  }

  function moveTo(index: number): void {
    const item = slice.items[index - slice.start];
    pendingIndex.current = item || index >= slice.total ? undefined : index;
    if (item) select(item);
    scrollTo(index);
  }

  function activate(item: Item, takeFocus: boolean): void {
    if (item.kind === 'row') onOpen(item.id, takeFocus);
    else {
      const fold = item.kind === 'more' ? 'all' : item.open ? 'closed' : item.opensTo;
      update({}, { folds: { ...filter.folds, [item.group]: fold } });
    }
  }

  function onClick(item: Item, { detail: clicks }: MouseEvent): void {
    if (clicks < 2) {
      select(item);
      activate(item, false);
    }
    // Opening the source can resize the panel, so the second click of two may land on another row.
    else if (selected !== undefined && selected === state.detailed) onOpen(selected, true);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const index = pendingIndex.current ?? selectedIndex ?? -1;
    const item = slice.items[index - slice.start];
    const intent = intentOf(event, { index, item, total: slice.total, pageSize });
    if (!intent) return;
    event.preventDefault();
    if (intent.kind === 'move') moveTo(intent.to);
    else if (intent.kind === 'deselect') update({ selected: undefined, detailed: undefined });
    else if (item) {
      // This line is about to go, and the first row that it stood for takes its place.
      if (item.kind === 'more') pendingIndex.current = index;
      activate(item, intent.takeFocus);
    }
  }

  useLayoutEffect(() => {
    if (pendingIndex.current !== undefined) moveTo(pendingIndex.current);
  }, [slice]);

  // A new order starts at the top, unless the chosen row is in it. Folding and new results leave the list where it is.
  const { text, status, section, sort } = query.filter;
  useLayoutEffect(() => scrollTo(selectedIndex ?? 0), [query.benchmark, text, status, section, sort, rowHeight]);
  useLayoutEffect(() => {
    if (selectedIndex !== undefined) scrollTo(selectedIndex);
  }, [selected, selectedIndex === undefined, height]);

  return (
    <div class="list">
      <div
        ref={scroller}
        class={narrow ? 'tree narrow' : 'tree'}
        style={{ '--row-height': `${rowHeight}px` }}
        role="tree"
        aria-label="Results"
        aria-activedescendant={offset >= 0 ? `item-${selectedIndex}` : undefined}
        hidden={slice.total === 0}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div
          class="rows"
          style={{ height: `${slice.total * rowHeight}px`, paddingTop: `${slice.start * rowHeight}px` }}
        >
          {slice.items.map((item, index) => (
            <ItemView
              key={item.id}
              domId={`item-${slice.start + index}`}
              item={item}
              selected={index === offset}
              onClick={(event) => onClick(item, event)}
            />
          ))}
        </div>
      </div>
      {slice.total === 0 && (text || status || section) && (
        <p class="nothing">
          Nothing matches the filter.{' '}
          <button type="button" class="link" onClick={() => update({}, NO_FILTER)}>
            Clear filter
          </button>
        </p>
      )}
    </div>
  );
}
