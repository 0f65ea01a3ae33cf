import type { Frame, Profile } from './model';

export const ROOT = 0;

/**
 * A tree of numbered labels, in which a node has at most one child for each label. Profiles have millions of nodes, for
 * which a `Map` takes several times as long as decoding the file, so this is a hash table in typed arrays.
 */
export class CallTree {
  size = 1;
  parents = new Int32Array(0);
  labels = new Int32Array(0);
  #slots = new Int32Array(0);

  constructor(expectedSize = 1024) {
    this.#reserve(2 ** Math.ceil(Math.log2(expectedSize + 1)));
  }

  /** Adds the child if it is new. */
  child(parent: number, label: number): number {
    if (this.size === this.parents.length) this.#reserve(this.size * 4);
    const slot = this.#slotOf(parent, label);
    const known = this.#slots[slot];
    if (known) return known;
    this.parents[this.size] = parent;
    this.labels[this.size] = label;
    this.#slots[slot] = this.size;
    return this.size++;
  }

  #slotOf(parent: number, label: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = (Math.imul(parent, 0x9e3779b1) + Math.imul(label, 0x85ebca6b)) >>> 5; ; slot++) {
      const node = slots[slot & mask];
      if (!node || (this.parents[node] === parent && this.labels[node] === label)) return slot & mask;
    }
  }

  #reserve(capacity: number): void {
    const [parents, labels] = [new Int32Array(capacity), new Int32Array(capacity)];
    parents.set(this.parents);
    labels.set(this.labels);
    [this.parents, this.labels, this.#slots] = [parents, labels, new Int32Array(capacity * 2)];
    for (let node = 1; node < this.size; node++)
      this.#slots[this.#slotOf(parents[node] ?? 0, labels[node] ?? 0)] = node;
  }
}

/** Each node's cost with that of all below it. */
export function inclusiveCosts(parents: ArrayLike<number>, self: ArrayLike<number>): Float64Array {
  const costs = Float64Array.from(self);
  for (let node = costs.length - 1; node > ROOT; node--) addTo(costs, parents[node] ?? ROOT, costs[node] ?? 0);
  return costs;
}

export function addTo(costs: Float64Array | number[], index: number, amount: number): void {
  costs[index] = (costs[index] ?? 0) + amount;
}

/** What every reader fills. */
export class ProfileBuilder {
  readonly #tree = new CallTree();
  readonly #frames: Frame[] = [];
  readonly #labels = new Map<string, number>();
  #self = new Float64Array(1024);
  #total = 0;

  /** Equal frames share a label. A reader asks once for each frame, and not for each sample. */
  label(frame: Frame): number {
    const key = [frame.name, frame.file, frame.line, frame.startLine, frame.startColumn].join('\0');
    const label = this.#labels.get(key) ?? this.#frames.push(frame) - 1;
    this.#labels.set(key, label);
    return label;
  }

  child(parent: number, label: number): number {
    return this.#tree.child(parent, label);
  }

  /** The node at the end of a stack, which is given outermost first. */
  below(parent: number, labels: readonly number[]): number {
    let node = parent;
    for (const label of labels) node = this.#tree.child(node, label);
    return node;
  }

  add(node: number, cost: number): void {
    if (!(cost > 0 && cost < Infinity)) return;
    addTo(this.#room(), node, cost);
    this.#total += cost;
  }

  build(facts: Pick<Profile, 'format' | 'unit' | 'period'>): Profile {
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
    const labelOf = frames.map((frame) => builder.label({ ...frame, calls: undefined }));
    const nodes = new Int32Array(self.length);
    for (let node = 0; node < nodes.length; node++) {
      if (node !== ROOT) nodes[node] = builder.child(nodes[parents[node] ?? 0] ?? 0, labelOf[labels[node] ?? 0] ?? 0);
      builder.add(nodes[node] ?? 0, self[node] ?? 0);
    }
  }
  const { period } = profiles.reduce((largest, profile) => (profile.total > largest.total ? profile : largest));
  return builder.build({ format: first.format, unit: first.unit, period });
}
