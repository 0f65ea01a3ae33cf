import type { Item } from '../../../server/src/protocol/panel';

export type Intent =
  | { readonly kind: 'move'; readonly to: number }
  | { readonly kind: 'activate'; readonly takeFocus: boolean }
  | { readonly kind: 'deselect' };

export interface Cursor {
  /** -1 when nothing is chosen. */
  readonly index: number;
  readonly item?: Item;
  readonly total: number;
  readonly pageSize: number;
}

type Key = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey'>;

/** The keys of a tree, as in VS Code's own. Other keys are left to the editor. */
export function intentOf(event: Key, { index, item, total, pageSize }: Cursor): Intent | undefined {
  const move = (to: number): Intent => ({ kind: 'move', to: Math.max(0, Math.min(total - 1, to)) });
  const activate: Intent = { kind: 'activate', takeFocus: event.ctrlKey || event.metaKey };
  if (event.key === 'Enter') return activate;
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  switch (event.key) {
    case ' ':
      return activate;
    case 'ArrowDown':
      return move(index + 1);
    case 'ArrowUp':
      return move(index - 1);
    case 'PageDown':
      return move(index + pageSize);
    case 'PageUp':
      return move(index - pageSize);
    case 'Home':
      return move(0);
    case 'End':
      return move(total - 1);
    case 'ArrowRight':
      if (!item || item.kind === 'row') return undefined;
      return item.kind === 'group' && item.open ? move(index + 1) : activate;
    case 'ArrowLeft':
      if (item?.kind === 'group') return item.open ? activate : undefined;
      return item && move(index - item.position);
    case 'Escape':
      return { kind: 'deselect' };
    default:
      return undefined;
  }
}
