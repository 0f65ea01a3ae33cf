import { formatChange } from '../../../server/src/common/quantities';
import { type FlameTree, type Found, ROOT } from './tree';

export const ROW_PX = 22;

/** A narrower frame is drawn as a grey sliver, without its callees. So the work depends on the pixels, not the frames. */
const LEAST_PX = 4;
const LEAST_LABEL_PX = 28;
const BAND_PX = 4;
/** A smaller change gets no sign, since sampling alone moves a frame by that much. */
const LEAST_CHANGE = 0.05;

export interface Scene {
  readonly tree: FlameTree;
  readonly zoom: number;
  readonly selected: number;
  readonly found?: Found;
  readonly scrollTop: number;
}

/** Draws the rows that are in view, callers at the top. */
export function draw(canvas: HTMLCanvasElement, scene: Scene): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  // Setting a size allocates the pixels again, even if it is the same.
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const context = canvas.getContext('2d');
  if (!context) return;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  const { tree, zoom, selected, scrollTop } = scene;
  const painter = new Painter(context, getComputedStyle(canvas), scene);
  const scale = width / (tree.width(zoom) || 1);
  const boxOf = (frame: number): Box => {
    const top = tree.depth(frame) * ROW_PX - scrollTop;
    if (frame <= zoom) return { left: 0, top, width };
    const left = (tree.start(frame) - tree.start(zoom)) * scale;
    return { left: Math.round(left), top, width: Math.round(left + tree.width(frame) * scale) - Math.round(left) };
  };

  for (let caller = zoom; caller !== ROOT; ) {
    caller = tree.parent(caller);
    const box = boxOf(caller);
    if (box.top > -ROW_PX && box.top < height) painter.frame(caller, box);
  }
  const slivers = new Map<number, Box[]>();
  for (let frame = zoom; frame < tree.end(zoom); ) {
    const box = boxOf(frame);
    const isDrawn = box.width >= LEAST_PX && box.top < height;
    if (box.top > -ROW_PX && box.top < height && box.width > 0) {
      if (isDrawn) painter.frame(frame, box);
      else addSliver(slivers, box);
    }
    frame = isDrawn ? frame + 1 : tree.end(frame);
  }
  for (const row of slivers.values()) for (const box of row) painter.sliver(box);
  if (tree.holds(zoom, selected) || tree.holds(selected, zoom)) painter.cursor(boxOf(selected));
}

interface Box {
  readonly left: number;
  readonly top: number;
  width: number;
}

function addSliver(rows: Map<number, Box[]>, box: Box): void {
  const row = rows.get(box.top) ?? [];
  rows.set(box.top, row);
  const last = row.at(-1);
  if (last && last.left + last.width === box.left) last.width += box.width;
  else row.push(box);
}

/**
 * A change shows in three ways, so that colour is never needed: a tint, a band along the bottom as long as the changed
 * share (solid for growth, dashed for a drop), and a triangle in the label.
 */
class Painter {
  readonly #colours: Record<'text' | 'grew' | 'shrank' | 'border', string>;
  readonly #font: string;
  readonly #characterPx: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    style: CSSStyleDeclaration,
    private readonly scene: Scene,
  ) {
    const colour = (name: string) => style.getPropertyValue(`--flame-${name}`);
    this.#colours = {
      text: style.color,
      grew: colour('grew'),
      shrank: colour('shrank'),
      border: colour('border'),
    };
    this.#font = `${style.fontSize} ${style.fontFamily}`;
    context.font = this.#font;
    context.textBaseline = 'middle';
    this.#characterPx = context.measureText('0').width;
  }

  frame(frame: number, box: Box): void {
    const { tree, found } = this.scene;
    const { text, grew, shrank, border } = this.#colours;
    const { left, top } = box;
    const width = box.width - 1;
    const height = ROW_PX - 1;
    const { place, ranks } = tree.functionOf(frame);
    const isMatch = found?.functions[tree.frames.function[frame] ?? 0];
    const strength = found && !isMatch ? 0.35 : 1;
    const change = tree.change(frame);
    const tint = change > 0 ? grew : shrank;

    this.#fill(text, (place ? 0.17 : 0.07) * strength, left, top, width, height);
    if (Math.abs(change) >= LEAST_CHANGE) {
      this.#fill(tint, (0.08 + 0.2 * Math.abs(change)) * strength, left, top, width, height);
      const [length, dash] = [Math.max(1, width * Math.abs(change)), change > 0 ? width : BAND_PX];
      for (let at = 0; at < length; at += 2 * dash)
        this.#fill(tint, strength, left + at, top + height - BAND_PX, Math.min(dash, length - at), BAND_PX);
    }
    if (isMatch) this.#outline(text, 1, box);
    else if (border) this.#outline(border, 1, box, strength);
    if (width >= LEAST_LABEL_PX) this.#label(frame, box, ranks !== undefined || isMatch === true, strength);
  }

  sliver({ left, top, width }: Box): void {
    this.#fill(this.#colours.text, 0.25, left, top + 6, width, ROW_PX - 13);
  }

  cursor(box: Box): void {
    this.#outline(this.#colours.text, 2, { ...box, width: Math.max(box.width, LEAST_PX) });
  }

  /** The font has one width, so a label is cut without measuring it. */
  #label(frame: number, { left, top, width }: Box, isBold: boolean, strength: number): void {
    const { tree } = this.scene;
    const { name, short = name, ranks } = tree.functionOf(frame);
    const change = tree.change(frame);
    const room = Math.floor((width - 8) / this.#characterPx);
    const sign = Math.abs(change) < LEAST_CHANGE ? '' : change > 0 ? '▲' : '▼';
    const lead = `${ranks ? '◆' : ''}${sign}${ranks || sign ? ' ' : ''}`;
    const figure = sign && ` (${changeText(tree, frame)})`;
    const tail = room - lead.length - figure.length >= short.length ? figure : '';
    const fits = room - lead.length - tail.length;
    const whole = name.length <= fits && !name.includes('<') ? name : short;
    const shown = whole.length <= fits ? whole : fits > 2 ? `${whole.slice(0, fits - 1)}…` : '';
    const { context } = this;
    if (isBold) context.font = `bold ${this.#font}`;
    context.globalAlpha = Math.max(strength, 0.6);
    context.fillStyle = this.#colours.text;
    context.fillText(lead + shown + tail, left + 4, top + (ROW_PX - BAND_PX) / 2 + 1, width - 7);
    if (isBold) context.font = this.#font;
  }

  #fill(colour: string, alpha: number, left: number, top: number, width: number, height: number): void {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = colour;
    this.context.fillRect(left, top, width, height);
  }

  #outline(colour: string, thickness: number, { left, top, width }: Box, alpha = 1): void {
    const { context } = this;
    context.globalAlpha = alpha;
    context.strokeStyle = colour;
    context.lineWidth = thickness;
    context.strokeRect(left + thickness / 2, top + thickness / 2, width - 1 - thickness, ROW_PX - 1 - thickness);
  }
}

export function changeText(tree: FlameTree, frame: number): string {
  const before = tree.frames.base?.[frame] ?? 0;
  return before === 0 ? 'new' : formatChange((tree.growth(frame) / before) * 100);
}
