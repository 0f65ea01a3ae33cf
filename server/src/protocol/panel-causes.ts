// What the panel is told about suspects and flame graphs.

export interface SuspectItem {
  /** From 1, among all the suspects of the explanation. */
  readonly rank: number;
  readonly place: string;
  /** Opens the line. Absent when that can no longer be found. */
  readonly action?: string;
  readonly cost: string;
  /** The line as it was profiled. Deleted lines have none. */
  readonly code?: string;
  readonly reason: string;
  readonly path: string;
}

/** For a row that is a regression or a broken budget. */
export interface RowCauses {
  /** The title of the action that explains it. */
  readonly explain: string;
  /** Absent until it has been explained. */
  readonly found?: { readonly suspects: readonly SuspectItem[]; readonly notes: readonly string[] };
}

/** What stands around a flame graph. It is small, so it is asked for again after every change. */
export interface FlamePage {
  /** Changes when the graph does. */
  readonly stamp: string;
  readonly title: string;
  readonly facts: readonly string[];
  /** Absent for a single profile. */
  readonly found?: RowCauses['found'];
  readonly canMeasureAgain: boolean;
}

export interface FrameFunction {
  readonly name: string;
  /** Without its module and type arguments, for a narrow frame. */
  readonly short?: string;
  /** Only the project's own functions have one. The action `function <index>` opens it. */
  readonly place?: string;
  /** The ranks of the suspects that lie in it. */
  readonly ranks?: readonly number[];
}

/** A call tree with an array for each field. Each frame is followed by those that it calls, and includes their cost. */
export interface Frames {
  readonly unit: string;
  readonly functions: readonly FrameFunction[];
  /** Each frame's index in `functions`. */
  readonly function: readonly number[];
  readonly depth: readonly number[];
  /** Absent for a single profile. */
  readonly base?: readonly number[];
  readonly head: readonly number[];
}
