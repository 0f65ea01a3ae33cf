import type { FrameFunction, Frames } from '../../../server/src/protocol/panel';

export type Side = 'base' | 'head';

/** Frame 0 is the whole profile. */
export const ROOT = 0;

/** A frame that is brought into view gets at least this share of the width, so that its name can be read. */
const READABLE_SHARE = 0.25;

const TRUNK_SHARE = 0.95;

/** The frames laid out by one side's costs. A frame is its index, and its callees are the frames up to its end. */
export class FlameTree {
  readonly size: number;
  readonly #widths: readonly number[];
  readonly #parents: Int32Array;
  readonly #ends: Int32Array;
  readonly #starts: Float64Array;
  /** The depth of each frame's deepest callee. */
  readonly #deepest: Int32Array;
  readonly #searchTexts: readonly string[];

  constructor(
    readonly frames: Frames,
    side: Side,
  ) {
    this.size = frames.depth.length;
    this.#widths = frames[side] ?? frames.head;
    this.#parents = new Int32Array(this.size);
    this.#ends = new Int32Array(this.size).fill(this.size);
    this.#starts = new Float64Array(this.size);
    this.#deepest = Int32Array.from(frames.depth);
    this.#searchTexts = frames.functions.map(({ name, place = '' }) => `${name} ${place}`.toLowerCase());
    const used = new Float64Array(this.size);
    const stack = [ROOT];
    for (let frame = 1; frame < this.size; frame++) {
      for (const ended of stack.splice(Math.max(1, this.depth(frame)))) this.#ends[ended] = frame;
      const parent = stack.at(-1) ?? ROOT;
      this.#parents[frame] = parent;
      this.#starts[frame] = this.start(parent) + (used[parent] ?? 0);
      used[parent] = (used[parent] ?? 0) + this.width(frame);
      stack.push(frame);
    }
    for (let frame = this.size - 1; frame > ROOT; frame--) {
      if (this.width(frame) === 0) continue;
      const parent = this.parent(frame);
      this.#deepest[parent] = Math.max(this.rows(parent), this.rows(frame)) - 1;
    }
  }

  width(frame: number): number {
    return this.#widths[frame] ?? 0;
  }

  start(frame: number): number {
    return this.#starts[frame] ?? 0;
  }

  depth(frame: number): number {
    return this.frames.depth[frame] ?? 0;
  }

  /** The root is its own parent. */
  parent(frame: number): number {
    return this.#parents[frame] ?? ROOT;
  }

  /** The first frame that it does not call, directly or not. */
  end(frame: number): number {
    return this.#ends[frame] ?? this.size;
  }

  functionOf(frame: number): FrameFunction {
    return this.frames.functions[this.frames.function[frame] ?? 0] ?? { name: '' };
  }

  /** Head's cost less the baseline's. A single profile has no growth. */
  growth(frame: number): number {
    const { base, head } = this.frames;
    return base ? (head[frame] ?? 0) - (base[frame] ?? 0) : 0;
  }

  /** The share of the larger side that is new, or below zero, that is gone. */
  change(frame: number): number {
    const { base, head } = this.frames;
    return this.growth(frame) / Math.max(head[frame] ?? 0, base?.[frame] ?? 0, 1);
  }

  holds(outer: number, inner: number): boolean {
    return outer <= inner && inner < this.end(outer);
  }

  /** How many rows it takes to draw a frame's callers and callees. */
  rows(zoom: number): number {
    return (this.#deepest[zoom] ?? 0) + 1;
  }

  /** The frame at a depth and a share of the width. The callers of the zoomed frame fill their rows. */
  frameAt(zoom: number, depth: number, share: number): number | undefined {
    let frame = zoom;
    while (this.depth(frame) > depth && frame !== ROOT) frame = this.parent(frame);
    const at = this.start(zoom) + share * this.width(zoom);
    while (this.depth(frame) < depth) {
      const child = this.#children(frame).find(
        (each) => at >= this.start(each) && at < this.start(each) + this.width(each),
      );
      if (child === undefined) return undefined;
      frame = child;
    }
    return frame;
  }

  /** From a caller of the zoomed frame, the way down leads back to that. */
  below(frame: number, zoom: number): number | undefined {
    const children = this.#children(frame);
    return (
      children.find((child) => this.holds(child, zoom)) ?? children.sort((a, b) => this.width(b) - this.width(a))[0]
    );
  }

  /** The next frame of the same row, to the left (-1) or right (1). */
  beside(frame: number, step: 1 | -1): number | undefined {
    for (let other = frame + step; other > ROOT && other < this.size; other += step)
      if (this.depth(other) === this.depth(frame) && this.width(other) > 0) return other;
    return undefined;
  }

  /** The zoom that shows a frame: the present one if that does, and else the outermost at which it can be read. */
  zoomFor(frame: number, zoom: number, leastShare = READABLE_SHARE): number {
    const isShown = this.holds(zoom, frame) && this.width(frame) >= leastShare * this.width(zoom);
    if (isShown || this.holds(frame, zoom)) return zoom;
    let outer = frame;
    while (outer !== ROOT && this.width(frame) >= READABLE_SHARE * this.width(this.parent(outer)))
      outer = this.parent(outer);
    return outer;
  }

  /** The nearest caller that is wider, so that zooming out always shows more. */
  wider(zoom: number): number {
    let outer = this.parent(zoom);
    while (outer !== ROOT && this.width(outer) <= this.width(zoom)) outer = this.parent(outer);
    return outer;
  }

  /** The frames whose name or place has every word, and their share of the whole. A recursive call counts once. */
  search(text: string): Found | undefined {
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length === 0) return undefined;
    const functions = this.#searchTexts.map((each) => words.every((word) => each.includes(word)));
    const frames = this.#framesIn(functions);
    let [cost, counted] = [0, 0];
    for (const frame of frames) {
      if (frame < counted) continue;
      cost += this.width(frame);
      counted = this.end(frame);
    }
    return { functions, frames, share: cost / (this.width(ROOT) || 1) };
  }

  /** The frame in which a suspect's function grew most. */
  frameOfSuspect(rank: number): number | undefined {
    const frames = this.#framesIn(this.frames.functions.map(({ ranks }) => ranks?.includes(rank) ?? false));
    return frames.toSorted((a, b) => this.growth(b) - this.growth(a))[0];
  }

  /** Where the cost first divides. The frames above it are mostly the runtime's. */
  firstFork(): number {
    let frame = ROOT;
    while (frame + 1 < this.end(frame) && this.width(frame + 1) >= TRUNK_SHARE * this.width(ROOT)) frame++;
    return frame;
  }

  #framesIn(functions: readonly boolean[]): number[] {
    const frames: number[] = [];
    const functionIndexes = this.frames.function;
    for (let frame = 1; frame < functionIndexes.length; frame++)
      if (functions[functionIndexes[frame] ?? 0] && this.width(frame) > 0) frames.push(frame);
    return frames;
  }

  #children(frame: number): number[] {
    const children: number[] = [];
    for (let child = frame + 1; child < this.end(frame); child = this.end(child))
      if (this.width(child) > 0) children.push(child);
    return children;
  }
}

export interface Found {
  /** For each function, whether it matches. */
  readonly functions: readonly boolean[];
  readonly frames: readonly number[];
  readonly share: number;
}
