import type { Frame, Profile } from './model';

export const ROOT = 0;

/** A node's further children are kept in a map, since a long list would be slow to search. */
const LONGEST_LIST = 12;

/**
 * A tree of numbered labels, in which a node has at most one child for each label. Profiles have millions of nodes, most
 * with one child, and an object for each would take far longer than decoding the file. So nodes are indices into arrays.
 */
export class CallTree {
  size = 1;
  parents = new Int32Array(0);
  labels = new Int32Array(0);
  /** For each node, its first child and then its next sibling. 0 is none. */
  #links = new Int32Array(0);
  readonly #further = new Map<number, Map<number, number>>();

  constructor(expectedSize = 1024) {
    this.#reserve(expectedSize + 1);
  }

  /** Adds the child if it is new. */
  child(parent: number, label: number): number {
    // Most of a stack was added in one go, so the child is often the next node, which spares a wait for memory.
    if (this.parents[parent + 1] === parent && this.labels[parent + 1] === label && parent !== ROOT) return parent + 1;
    let link = parent * 2;
    for (let passed = 0; passed < LONGEST_LIST; passed++) {
      const node = this.#links[link] as number;
      if (node === 0) {
        const added = this.#add(parent, label);
        this.#links[link] = added;
        return added;
      }
      if (this.labels[node] === label) return node;
      link = node * 2 + 1;
    }
    const further = this.#further.get(parent) ?? new Map<number, number>();
    const node = further.get(label) ?? this.#add(parent, label);
    this.#further.set(parent, further.set(label, node));
    return node;
  }

  #add(parent: number, label: number): number {
    if (this.size === this.parents.length) this.#reserve(this.size * 3);
    this.parents[this.size] = parent;
    this.labels[this.size] = label;
    return this.size++;
  }

  #reserve(capacity: number): void {
    const grown = (array: Int32Array, length: number) => {
      const longer = new Int32Array(length);
      longer.set(array);
      return longer;
    };
    this.parents = grown(this.parents, capacity);
    this.labels = grown(this.labels, capacity);
    this.#links = grown(this.#links, capacity * 2);
  }
}

/** Each node's cost with that of all below it. */
export function inclusiveCosts(parents: Int32Array, self: Float64Array): Float64Array {
  const costs = new Float64Array(self);
  for (let node = costs.length - 1; node > ROOT; node--) addTo(costs, parents[node] ?? ROOT, costs[node] ?? 0);
  return costs;
}

/** Adds each amount to the cost that its index names. */
export function addAll(costs: Float64Array, indices: Int32Array, amounts: Float64Array): Float64Array {
  for (let at = 0; at < amounts.length; at++) {
    const amount = amounts[at];
    if (amount) addTo(costs, indices[at] ?? 0, amount);
  }
  return costs;
}

/** For each of so many labels, the cost of its nodes that are not marked. */
export function sumByLabel(count: number, labels: Int32Array, costs: Float64Array, marks?: Uint8Array): Float64Array {
  const sums = new Float64Array(count);
  for (let node = ROOT + 1; node < costs.length; node++) {
    const cost = costs[node];
    if (cost && !marks?.[node]) addTo(sums, labels[node] ?? 0, cost);
  }
  return sums;
}

function addTo(costs: Float64Array, index: number, amount: number): void {
  costs[index] = (costs[index] ?? 0) + amount;
}

/** What every reader fills. */
export class ProfileBuilder {
  readonly #tree = new CallTree();
  readonly #frames: Frame[] = [];
  readonly #labels = new Map<string, number>();
  #self = new Float64Array(1024);
  #total = 0;

  /** Equal frames share a label, and their calls add up. A reader asks once for each frame, and not for each sample. */
  label(frame: Frame): number {
    const key = [frame.name, frame.file, frame.line, frame.startLine, frame.startColumn].join('\0');
    const known = this.#labels.get(key);
    if (known !== undefined && frame.calls)
      this.#frames[known] = { ...frame, calls: frame.calls + (this.#frames[known]?.calls ?? 0) };
    const label = known ?? this.#frames.push(frame) - 1;
    this.#labels.set(key, label);
    return label;
  }

  child(parent: number, label: number): number {
    return this.#tree.child(parent, label);
  }

  /** The node at the end of a stack, which is given outermost first. */
  below(parent: number, labels: readonly number[]): number {
    let node = parent;
    for (let index = 0; index < labels.length; index++) node = this.#tree.child(node, labels[index] ?? 0);
    return node;
  }

  add(node: number, cost: number): void {
    if (!(cost > 0 && cost < Infinity)) return;
    addTo(this.#room(), node, cost);
    this.#total += cost;
  }

  build(facts: Pick<Profile, 'format' | 'unit' | 'period' | 'guessed'>): Profile {
    const { size, parents, labels } = this.#tree;
    return {
      ...facts,
      // Costs that were shared out leave a rounding error.
      total: Number(this.#total.toPrecision(13)),
      frames: this.#frames,
      parents: parents.subarray(0, size),
      labels: labels.subarray(0, size),
      self: this.#room().subarray(0, size),
    };
  }

  #room(): Float64Array {
    if (this.#self.length >= this.#tree.size) return this.#self;
    const self = new Float64Array(this.#tree.parents.length);
    self.set(this.#self);
    this.#self = self;
    return self;
  }
}

/** The profiles of several processes as one. They must have the same unit. */
export function mergeProfiles([first, ...others]: readonly [Profile, ...Profile[]]): Profile {
  if (others.length === 0) return first;
  const builder = new ProfileBuilder();
  const profiles = [first, ...others];
  for (const { frames, parents, labels, self } of profiles) {
    const labelOf = frames.map((frame) => builder.label(frame));
    const nodes = new Int32Array(self.length);
    for (let node = 0; node < nodes.length; node++) {
      if (node !== ROOT) nodes[node] = builder.child(nodes[parents[node] ?? 0] ?? 0, labelOf[labels[node] ?? 0] ?? 0);
      builder.add(nodes[node] ?? 0, self[node] ?? 0);
    }
  }
  const { period, guessed } = profiles.reduce((largest, profile) =>
    profile.total > largest.total ? profile : largest,
  );
  return builder.build({ format: first.format, unit: first.unit, period, guessed });
}
