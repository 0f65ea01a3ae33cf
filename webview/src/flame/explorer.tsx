import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatCost } from '../../../server/src/common/quantities';
import { counted } from '../../../server/src/common/wording';
import type { Choice, Frames } from '../../../server/src/protocol/panel';
import { Dropdown, TextField } from '../controls';
import { IconButton } from '../icon';
import { changeText } from './draw';
import { Graph, type Viewpoint } from './graph';
import { FlameTree, ROOT, type Side } from './tree';

interface Props {
  readonly frames: Frames;
  /** The suspect to bring into view. Each new object does so again. */
  readonly suspect?: { readonly rank: number };
  readonly onAct: (action: string, takeFocus: boolean) => void;
}

const WIDTHS: readonly Choice<Side>[] = [
  { id: 'head', label: 'Width: head' },
  { id: 'base', label: 'Width: baseline' },
];

/** A flame graph with its search, and the figures of the frame that is pointed at or selected. */
export function Explorer({ frames, suspect, onAct }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [side, setSide] = useState<Side>('head');
  const tree = useMemo(() => new FlameTree(frames, side), [frames, side]);
  const [viewpoint, setViewpoint] = useState<Viewpoint>({ zoom: ROOT, selected: ROOT });
  const [hovered, setHovered] = useState<number>();
  const [search, setSearch] = useState('');
  const found = useMemo(() => tree.search(search), [tree, search]);

  // A frame that only the other side has cannot fill the width.
  const onThisSide = (frame: number): number =>
    frame === ROOT || tree.width(frame) > 0 ? frame : onThisSide(tree.parent(frame));
  const [zoom, selected] = [onThisSide(viewpoint.zoom), onThisSide(viewpoint.selected)];
  const show = (frame: number | undefined) =>
    frame !== undefined && setViewpoint({ zoom: tree.zoomFor(frame, ROOT), selected: frame });
  useLayoutEffect(() => void show((suspect && tree.frameOfSuspect(suspect.rank)) ?? tree.firstFork()), [suspect]);

  function open(frame: number, takeFocus: boolean): void {
    if (tree.functionOf(frame).place) onAct(`function ${frames.function[frame]}`, takeFocus);
  }

  function onSearchKey({ key, shiftKey }: KeyboardEvent): void {
    if (key === 'Escape') setSearch('');
    else if (key === 'ArrowDown') scroller.current?.focus();
    else if (key === 'Enter' && found) {
      const matches = found.frames.toSorted((a, b) => tree.width(b) - tree.width(a));
      const at = matches.indexOf(selected);
      show(matches.at(shiftKey ? Math.max(at, 0) - 1 : (at + 1) % matches.length));
    }
  }

  return (
    <>
      <search class="toolbar">
        <TextField
          id="flame-search"
          label="Search functions"
          placeholder="Search functions"
          value={search}
          onInput={setSearch}
          onKeyDown={onSearchKey}
        />
        {frames.base && <Dropdown label="Width" choices={WIDTHS} value={side} onChange={setSide} />}
        <IconButton
          shape="zoomIn"
          label="Zoom to the selected frame"
          onClick={() => setViewpoint({ zoom: selected, selected })}
        />
        <IconButton
          shape="zoomOut"
          label="Show the whole profile"
          onClick={() => setViewpoint({ zoom: ROOT, selected })}
        />
        <span class="quiet matches" role="status">
          {found && `${counted(found.frames.length, 'frame')}, ${shareText(found.share)} of all`}
        </span>
      </search>
      <Graph
        scroller={scroller}
        tree={tree}
        zoom={zoom}
        selected={selected}
        found={found}
        onMove={setViewpoint}
        onHover={setHovered}
        onOpen={open}
        onSearch={() => document.getElementById('flame-search')?.focus()}
      />
      <footer class="flame-foot">
        <FrameFigures tree={tree} frame={hovered ?? selected} onOpen={open} />
        <p class="facts flame-legend">
          {frames.base && (
            <>
              <span class="grew">▲ grew</span>
              <span class="shrank">▼ shrank</span>
              <span>◆ has a suspect</span>
            </>
          )}
          <span id="flame-keys">
            Click or Enter opens the source. Double click or Space zooms, and Escape zooms out.
          </span>
        </p>
      </footer>
    </>
  );
}

interface FiguresProps {
  readonly tree: FlameTree;
  readonly frame: number;
  readonly onOpen: (frame: number, takeFocus: boolean) => void;
}

/** A canvas says nothing to a screen reader, so this speaks for it. */
function FrameFigures({ tree, frame, onOpen }: FiguresProps) {
  const { unit, base, head } = tree.frames;
  const { name, place } = tree.functionOf(frame);
  const cost = formatCost(head[frame] ?? 0, unit);
  return (
    <div class="flame-frame" aria-live="polite" aria-atomic="true">
      <p title={name}>
        <code>{name}</code>
      </p>
      <p class="facts">
        <span class="plain">
          {base ? `${formatCost(base[frame] ?? 0, unit)} → ${cost} (${changeText(tree, frame)})` : cost}
        </span>
        <span>{shareText(tree.width(frame) / (tree.width(ROOT) || 1))} of all</span>
        {place && (
          <button type="button" class="link" onClick={() => onOpen(frame, true)}>
            {place}
          </button>
        )}
      </p>
    </div>
  );
}

function shareText(share: number): string {
  return `${Number((share * 100).toPrecision(share < 0.1 ? 2 : 3))}%`;
}
