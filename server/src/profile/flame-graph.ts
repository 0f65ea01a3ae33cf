import { quickselect } from 'simple-statistics';
import { groupBy } from '../common/group-by';
import { addAll, CallTree, inclusiveCosts, ROOT } from './call-tree';
import { SIDES, type Side } from './model';
import { shortName } from './names';
import type { LocatedProfile } from './sites';

/** A function. The project's own have a file, from the git root, and the line in the working tree where they begin. */
export interface FlameFunction {
  readonly name: string;
  readonly file?: string;
  readonly line?: number;
}

/**
 * A call tree by function, as plain data with an array for each field of the frames. Frames are in drawing order: each is
 * followed by those that it calls, the heaviest first. Frame 0 is the whole profile. Costs include the callees'.
 */
export interface FlameGraph {
  readonly unit: string;
  readonly functions: readonly FlameFunction[];
  /** Each frame's index in `functions`. */
  readonly function: readonly number[];
  readonly depth: readonly number[];
  /** Absent for a single profile. */
  readonly base?: readonly number[];
  /** Scaled as the explanation is. */
  readonly head: readonly number[];
}

/** The lightest frames beyond this many are left out. Their cost stays in their callers. */
export const MOST_FRAMES = 50_000;

type Profiles = { readonly base?: LocatedProfile; readonly head: LocatedProfile };

export function flameGraphOf(profiles: Profiles, scale: number): FlameGraph {
  const functions: FlameFunction[] = [{ name: 'all' }];
  const { tree, costs } = mergeByFunction(profiles, functions);
  const weights = new Array<number>(tree.size);
  for (let node = 0; node < tree.size; node++)
    weights[node] = Math.max((costs.head[node] ?? 0) * scale, costs.base[node] ?? 0);
  const least = lightestKept(weights);
  const kept: number[] = [];
  for (let node = 1; node < tree.size; node++) if ((weights[node] ?? 0) > least) kept.push(node);
  const children = groupBy(kept, (node) => tree.parents[node]);
  const [nodes, depth]: [number[], number[]] = [[], []];
  const pending = [{ node: ROOT, level: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    nodes.push(next.node);
    depth.push(next.level);
    const callees: number[] = children.get(next.node) ?? [];
    if (callees.length > 1) callees.sort((a, b) => (weights[a] ?? 0) - (weights[b] ?? 0));
    for (const node of callees) pending.push({ node, level: next.level + 1 });
  }
  return {
    unit: profiles.head.unit,
    functions,
    function: nodes.map((node) => tree.labels[node] ?? 0),
    depth,
    base: profiles.base && nodes.map((node) => Math.round(costs.base[node] ?? 0)),
    head: nodes.map((node) => Math.round((costs.head[node] ?? 0) * scale)),
  };
}

/** A frame must weigh more than this to be kept. A caller weighs at least as much as its callee, so none is orphaned. */
function lightestKept(weights: readonly number[]): number {
  if (weights.length <= MOST_FRAMES) return 0;
  const [arranged, rank] = [weights.slice(), weights.length - MOST_FRAMES - 1];
  quickselect(arranged, rank);
  return arranged[rank] ?? 0;
}

function mergeByFunction(profiles: Profiles, functions: FlameFunction[]) {
  const tree = new CallTree((profiles.base?.self.length ?? 0) + profiles.head.self.length);
  const known = new Map<unknown, number>();
  const merged = { base: new Int32Array(0), head: new Int32Array(0) };
  // Head goes first, so that a renamed function has its new name.
  for (const side of SIDES.toReversed()) {
    const profile = profiles[side];
    if (!profile) continue;
    const { frames, places, parents, labels } = profile;
    const ids = frames.map(({ name }, label) => {
      const { file, routine } = places[label] ?? {};
      const isOwn = file?.change.head && routine && file.outlines.head.routineAt(routine.header) === routine;
      // A closure is placed in the function around it, and an inlined line bears the name of its caller.
      const isNamed = routine?.name && (shortName(name) === routine.name || frames[label]?.line);
      const key = isNamed ? routine : `${file?.path} ${name}`;
      const shown = isNamed && shortName(name) !== routine.name ? routine.name : name;
      const id =
        known.get(key) ?? functions.push({ name: shown, ...(isOwn && { file: file.path, line: routine.header }) }) - 1;
      known.set(key, id);
      return id;
    });
    const hasLine = frames.map(({ line }) => line !== undefined);
    const nodes = new Int32Array(parents.length);
    for (let node = 1; node < nodes.length; node++) {
      const parent = parents[node] ?? ROOT;
      const label = labels[node] ?? 0;
      const outer = labels[parent] ?? 0;
      // Some formats give a function and then its line as two frames.
      const isOwnLine = parent !== ROOT && ids[label] === ids[outer] && hasLine[label] && !hasLine[outer];
      nodes[node] = isOwnLine ? (nodes[parent] ?? ROOT) : tree.child(nodes[parent] ?? ROOT, ids[label] ?? 0);
    }
    merged[side] = nodes;
  }
  const costsOn = (side: Side) => {
    const [self, own] = [new Float64Array(tree.size), profiles[side]?.self];
    return inclusiveCosts(tree.parents, own ? addAll(self, merged[side], own) : self);
  };
  return { tree, costs: { base: costsOn('base'), head: costsOn('head') } };
}
