import { InputError } from '../common/input-error';
import type { Notice } from '../common/notice';

/** What to look for in a profile that records several things. */
export const COSTS = ['time', 'bytes', 'allocations'] as const;
export type Cost = (typeof COSTS)[number];

export const SIDES = ['base', 'head'] as const;
export type Side = (typeof SIDES)[number];

/** A figure for each side. */
export type Costs = Record<Side, number>;

/** One step of a stack, as the profiler wrote it. Lines count from 1, and columns from 0. */
export interface Frame {
  readonly name: string;
  readonly file?: string;
  /** The line that was running. Absent when the format knows only the function. */
  readonly line?: number;
  /** Where the function begins. Beside `line`, it says that the line may be an inlined function's, in any file. */
  readonly startLine?: number;
  readonly startColumn?: number;
  /** How often the function was called in the whole profile. */
  readonly calls?: number;
}

/** A call tree. Node 0 is the root, which has no frame, and a node comes after its parent. */
export interface Profile {
  readonly format: string;
  /** `nanoseconds`, `bytes`, `allocations`, `instructions`, `samples`, or the profiler's own name for an event. */
  readonly unit: string;
  readonly total: number;
  /** The cost that one sample stands for, or 0 when everything was counted. */
  readonly period: number;
  /** In Callgrind: the cost of library code that was inlined, and whose line in the project is therefore a guess. */
  readonly guessed?: number;
  readonly frames: readonly Frame[];
  readonly parents: Int32Array;
  /** Each node's index in `frames`. */
  readonly labels: Int32Array;
  /** The cost of each node without its children. */
  readonly self: Float64Array;
}

/** A function on a call path. A library's has no place. */
export interface PathStep {
  readonly function: string;
  readonly file?: string;
  readonly line?: number;
}

/** A line of the working tree that may have caused a regression. Files are named from the git root. */
export interface Suspect extends Costs {
  readonly file: string;
  readonly line: number;
  /** The line as it read when it was profiled, which tells whether the file has changed since. */
  readonly text: string;
  readonly function: string;
  readonly delta: number;
  /** Whether the diff touches the line. */
  readonly changed: boolean;
  /**
   * `direct`: the cost is spent on this line or in what it calls. `indirect`: it is spent on other lines, and this is
   * the change that affects them. `deleted`: the same, for lines that stood here.
   */
  readonly kind: 'direct' | 'indirect' | 'deleted';
  /** The call path that grew most, outermost first. */
  readonly path: readonly PathStep[];
}

export interface Explanation {
  readonly unit: string;
  /** As the profiles state them, and never scaled. */
  readonly totals: Costs;
  /** What head's costs were multiplied by, so that both sides stand for the same work. */
  readonly scale: number;
  /** The largest growth comes first. */
  readonly suspects: readonly Suspect[];
  readonly notes: readonly Notice[];
}

/** Time depends on the machine's speed, which counts of bytes and instructions do not. */
export function isTime({ unit, period }: Pick<Profile, 'unit' | 'period'>): boolean {
  return period > 0 && !isAllocation({ unit });
}

export function isAllocation({ unit }: Pick<Profile, 'unit'>): boolean {
  return unit === 'bytes' || unit === 'allocations';
}

/** Infinity when everything was counted. */
export function samplesIn({ total, period }: Profile): number {
  return total / period;
}

/** The file is a profile, but not a whole one. The message gives the cause, and the caller adds the remedy. */
export class DamagedProfileError extends InputError {}
