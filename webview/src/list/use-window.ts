import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { MAX_SLICE } from '../../../server/src/protocol/panel';

export interface ListWindow {
  readonly start: number;
  readonly count: number;
}

/** The window moves in steps, so that most scrolling asks the server for nothing. */
const STEP = 20;
const TWO_LINES_BELOW_PX = 620;

export const FIRST_WINDOW: ListWindow = { start: 0, count: 3 * STEP };

function windowAt(scrollTop: number, height: number, rowHeight: number): ListWindow {
  const start = Math.max(0, Math.floor(scrollTop / rowHeight / STEP - 0.5)) * STEP;
  const count = (Math.ceil(height / rowHeight / STEP) + 2) * STEP;
  return { start, count: Math.min(count, MAX_SLICE) };
}

/** Follows the list's size and scroll position, and reports which items are needed. */
export function useWindow(scroller: RefObject<HTMLElement | null>, onWindow: (wanted: ListWindow) => void) {
  const [narrow, setNarrow] = useState(false);
  const [height, setHeight] = useState(0);
  const rowHeight = narrow ? 38 : 24;

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => {
      setNarrow(element.offsetWidth < TWO_LINES_BELOW_PX);
      setHeight(element.clientHeight);
      onWindow(windowAt(element.scrollTop, element.clientHeight, rowHeight));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [rowHeight]);

  function scrollTo(index: number): void {
    const element = scroller.current;
    if (!element) return;
    const top = index * rowHeight;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + rowHeight - element.clientHeight));
  }

  return { narrow, height, rowHeight, scrollTo, pageSize: Math.max(1, Math.floor(height / rowHeight) - 1) };
}
