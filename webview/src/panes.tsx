import type { ComponentChildren, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Props {
  /** The list's scrolling element. */
  readonly scroller: RefObject<HTMLElement | null>;
  readonly list: ComponentChildren;
  /** Nothing while they are closed. */
  readonly details: ComponentChildren;
}

const WIDE = matchMedia('(width >= 1040px)');

/** The share of the height that the details take, unless the clicked row is in the way. */
const DETAILS_SHARE = 0.6;

/** With less than this share left below the clicked row, the details open above it. */
const LEAST_SHARE = 0.4;

/** No row is taller. */
const ROW_PX = 38;

/**
 * The list and the details. The details hold actions that edit, so they never open under the pointer, and the row that
 * was clicked stays where it is. A wide panel always keeps a column for them.
 */
export function Panes({ scroller, list, details }: Props) {
  const panes = useRef<HTMLDivElement>(null);
  const clickedAt = useRef<number | undefined>(undefined);
  const wide = useIsWide();
  const open = Boolean(details);

  useLayoutEffect(() => {
    if (!open || wide || !panes.current || !scroller.current || clickedAt.current === undefined) return;
    return keepClear(panes.current, scroller.current, clickedAt.current);
  }, [open, wide]);

  const forgetClick = () => {
    clickedAt.current = undefined;
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It only notes where the pointer is.
    <div
      ref={panes}
      class={wide ? 'panes wide' : 'panes'}
      onPointerDown={({ clientY }) => {
        clickedAt.current = clientY;
      }}
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && forgetClick()}
      onKeyDown={forgetClick}
    >
      {list}
      {details ||
        (wide && <p class="detail quiet">Choose a row to see its figures, its source and what can be done.</p>)}
    </div>
  );
}

/** Divides the panes so that the list keeps the row at `clientY`. Returns the function that undoes it. */
function keepClear(panes: HTMLElement, scroller: HTMLElement, clientY: number): () => void {
  const { top, height } = panes.getBoundingClientRect();
  const [rowStart, rowEnd] = [(clientY - top - ROW_PX) / height, (clientY - top + ROW_PX) / height];
  if (1 - rowEnd >= Math.min(LEAST_SHARE, rowStart)) panes.style.setProperty('--list-least', `${rowEnd * 100}%`);
  else {
    const share = Math.min(DETAILS_SHARE, rowStart);
    const { scrollTop } = scroller;
    panes.dataset.details = 'above';
    panes.style.setProperty('--details-height', `${share * 100}%`);
    // Even a short list must be able to scroll by as much as its top has moved down.
    panes.style.setProperty('--rows-least', `${height}px`);
    scroller.scrollTop = scrollTop + share * height;
  }
  return () => {
    delete panes.dataset.details;
    panes.removeAttribute('style');
  };
}

function useIsWide(): boolean {
  const [wide, setWide] = useState(WIDE.matches);
  useEffect(() => {
    const follow = () => setWide(WIDE.matches);
    WIDE.addEventListener('change', follow);
    return () => WIDE.removeEventListener('change', follow);
  }, []);
  return wide;
}
