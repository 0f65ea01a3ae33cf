import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { draw, ROW_PX } from './draw';
import { type FlameTree, type Found, ROOT } from './tree';

/** The frame that fills the width, and the one that the keys act on. */
export interface Viewpoint {
  readonly zoom: number;
  readonly selected: number;
}

interface Props extends Viewpoint {
  readonly scroller: RefObject<HTMLDivElement | null>;
  readonly tree: FlameTree;
  readonly found?: Found;
  readonly onMove: (viewpoint: Viewpoint) => void;
  readonly onHover: (frame: number | undefined) => void;
  readonly onOpen: (frame: number, takeFocus: boolean) => void;
  readonly onSearch: () => void;
}

/** The arrow keys zoom only to a frame that would be too narrow to see. */
const VISIBLE_SHARE = 0.01;
/** The selected frame stays in this top share of the view, since its callees say more than its callers. */
const TOP_SHARE = 0.25;

/** The flame graph itself. One canvas, as high as the view, is drawn again as the rows scroll behind it. */
export function Graph({ scroller, tree, zoom, selected, found, onMove, onHover, onOpen, onSearch }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const redraw = useRef(() => {});
  redraw.current = () => {
    if (!canvas.current || !scroller.current) return;
    const { scrollTop, clientHeight } = scroller.current;
    // The same at every zoom, since a canvas that changes its size allocates its pixels again.
    canvas.current.style.height = `${Math.min(clientHeight, tree.rows(ROOT) * ROW_PX)}px`;
    draw(canvas.current, { tree, zoom, selected, found, scrollTop });
  };
  // A frame that was clicked is in view, and must stay under the pointer for a second click.
  const clicked = useRef<number | undefined>(undefined);

  useLayoutEffect(() => {
    const view = scroller.current;
    if (view && clicked.current !== selected) {
      const top = tree.depth(selected) * ROW_PX;
      const least = top - Math.floor((view.clientHeight * TOP_SHARE) / ROW_PX) * ROW_PX;
      view.scrollTop = Math.min(Math.max(view.scrollTop, least), top);
    }
  }, [tree, zoom, selected]);
  useLayoutEffect(() => redraw.current(), [tree, zoom, selected, found]);
  useEffect(() => {
    const [size, theme] = [new ResizeObserver(() => redraw.current()), new MutationObserver(() => redraw.current())];
    if (scroller.current) size.observe(scroller.current);
    // VS Code puts the theme's colours in the style of the page.
    theme.observe(document.documentElement, { attributeFilter: ['style'] });
    return () => {
      size.disconnect();
      theme.disconnect();
    };
  }, []);

  function frameAt({ offsetX, offsetY }: MouseEvent): number | undefined {
    const depth = Math.floor((offsetY + (scroller.current?.scrollTop ?? 0)) / ROW_PX);
    return tree.frameAt(zoom, depth, offsetX / (canvas.current?.clientWidth ?? 1));
  }

  function onClick(event: MouseEvent): void {
    const frame = frameAt(event);
    if (frame === undefined) return;
    clicked.current = frame;
    const isDouble = event.detail > 1;
    onMove({ zoom: isDouble ? frame : zoom, selected: frame });
    if (!isDouble) onOpen(frame, event.ctrlKey || event.metaKey);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isModified = event.ctrlKey || event.metaKey;
    if (event.altKey || (isModified && event.key !== 'Enter')) return;
    const select = (frame: number | undefined) =>
      frame !== undefined && onMove({ zoom: tree.zoomFor(frame, zoom, VISIBLE_SHARE), selected: frame });
    const keys: Record<string, () => unknown> = {
      ArrowUp: () => select(tree.parent(selected)),
      ArrowDown: () => select(tree.below(selected, zoom)),
      ArrowLeft: () => select(tree.beside(selected, -1)),
      ArrowRight: () => select(tree.beside(selected, 1)),
      Home: () => onMove({ zoom: ROOT, selected: ROOT }),
      ' ': () => onMove({ zoom: selected, selected }),
      Backspace: () => onMove({ zoom: tree.wider(zoom), selected }),
      Escape: () => onMove({ zoom: ROOT, selected }),
      Enter: () => onOpen(selected, isModified),
      '/': onSearch,
    };
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    clicked.current = undefined;
    onHover(undefined);
    keys[event.key]?.();
  }

  return (
    <div
      ref={scroller}
      class="flame"
      role="application"
      aria-label="Flame graph"
      aria-describedby="flame-keys"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: It is one control, which the arrow keys move in.
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={() => redraw.current()}
    >
      <div style={{ height: `${tree.rows(zoom) * ROW_PX}px` }}>
        <canvas
          ref={canvas}
          onClick={onClick}
          onPointerMove={(event) => onHover(frameAt(event))}
          onPointerLeave={() => {
            clicked.current = undefined;
            onHover(undefined);
          }}
        />
      </div>
    </div>
  );
}
