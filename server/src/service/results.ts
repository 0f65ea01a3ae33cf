import { resolve } from 'node:path';
import { InputError, messageOf } from '../common/input-error';
import { someOf } from '../common/wording';
import type { ResultPath } from '../workspace/benchmarks-file';
import { benchmarkAround, chosenSet, type Listing, listResultSets, type ResultSet } from '../workspace/discovery';
import type { Loaded } from '../workspace/load';
import { labelOf } from '../workspace/paths';
import type { LoadFailure } from './model';

/** Reads and pairs a set's files. Nothing when they turn out to be no result. */
export type Load = (set: ResultSet, signal: AbortSignal) => Promise<Loaded | undefined>;

/** What reading one set of files gave: results, or why there are none. */
export interface Read {
  readonly set: ResultSet;
  readonly loaded?: Loaded;
  readonly failure?: LoadFailure;
}

export interface Latest extends Read {
  readonly benchmark: string;
  /** The user chose these files by hand. */
  readonly opened: boolean;
  /** The benchmark's other results, which are not judged. */
  readonly older: readonly Read[];
}

/** Files that the user names. */
export interface Selection {
  readonly head: string | ResultPath;
  /** Without any, a benchmark's head keeps its own baselines. */
  readonly bases?: readonly ResultPath[];
  readonly benchmark?: string;
  /** It has no baseline, whatever benchmarks.toml says. */
  readonly alone?: boolean;
}

export interface ResultsOptions {
  readonly load: Load;
  /** Reads only what may belong to this benchmark or, if it names none, to the one with the newest results. */
  readonly only?: { readonly benchmark?: string };
  /** Files that are no results, whatever their names say. */
  readonly skip?: (path: string) => boolean;
  readonly onChange?: () => void;
}

/** Says which results are the latest of each benchmark under one root, and reads no more than it must to know. */
export class Results {
  #listing?: Listing;
  /** Newest first. It is replaced and never changed, so a pass over it can tell that it is out of date. */
  #slots: readonly Slot[] = [];
  #reading?: Promise<void>;
  #current?: Slot;

  constructor(
    private readonly root: string,
    private readonly options: ResultsOptions,
  ) {}

  get listing(): Listing | undefined {
    return this.#listing;
  }

  /** Some results are unread, or are being written. */
  get loading(): boolean {
    return !this.#listing || !this.#unread().next().done;
  }

  /** Something was written a moment ago, and is waiting for a second poll. */
  get unsteady(): boolean {
    return this.#slots.some((slot) => !slot.steady);
  }

  /**
   * Newest first. Results that cannot be read are still the latest: judging older ones in their place could pass what
   * should fail. A broken file that names no benchmark may be that of any, so it stands for all that are older.
   */
  latest(): Latest[] {
    const latest = new Map<string, Latest & { older: Read[] }>();
    let unnamed: Slot | undefined;
    for (const slot of this.#slots) {
      if (!slot.read?.loaded && !slot.read?.failure) continue;
      const benchmark = slot.benchmark ?? 'default';
      const known = latest.get(benchmark);
      if (slot.benchmark === undefined) unnamed ??= slot;
      if (known) known.older.push(slot.read);
      else if (slot.benchmark !== undefined || slot.set.expected) {
        const { read = slot.read, openedAt } = unnamed ?? slot;
        latest.set(benchmark, { ...read, benchmark, opened: openedAt !== undefined, older: [] });
      }
    }
    if (latest.size === 0 && unnamed?.read)
      return [{ ...unnamed.read, benchmark: 'default', opened: false, older: [] }];
    return [...latest.values()];
  }

  /** Looks at the files' stamps, without reading any. Unless `atOnce`, a change counts once two polls agree on it. */
  async poll(atOnce: boolean): Promise<void> {
    const listing = await listResultSets(this.root);
    for (const slot of this.#opened) slot.update(await chosenSet(this.root, slot.set), atOnce);
    const known = new Map(this.#slots.flatMap((slot) => (slot.openedAt ? [] : [[placeOf(slot.set), slot]])));
    const found = listing.sets
      .filter(({ head }) => !this.options.skip?.(head.path))
      .map((set) => known.get(placeOf(set))?.update(set, atOnce) ?? new Slot(set, atOnce));
    this.#listing = listing;
    this.#setSlots([...this.#opened.filter(({ set }) => set.signature !== ''), ...found]);
  }

  /** Reads from the newest down, one at a time, so that an old result never shows first. Resolves when none is left. */
  read(): Promise<void> {
    this.#reading ??= this.#readAll().finally(() => {
      this.#reading = undefined;
    });
    return this.#reading;
  }

  /** Makes chosen files their benchmark's latest, until newer results are written. Gives that benchmark's name. */
  async open(selection: Selection): Promise<string> {
    // A file's clock can be ahead of ours, and the user's choice must still come first.
    const openedAt = Math.max(Date.now(), (this.#slots[0]?.time ?? 0) + 1);
    const slot = new Slot(await this.#setFor(selection), true, openedAt);
    await slot.load(this.options.load);
    const { loaded, failure } = slot.read ?? {};
    if (!loaded)
      throw new InputError(failure?.message ?? `${labelOf(this.root, slot.set.head.path)}: it holds no result.`);
    this.#setSlots([slot, ...this.#slots.filter((other) => !other.openedAt || other.benchmark !== slot.benchmark)]);
    return loaded.benchmark;
  }

  /**
   * Lets results that name no benchmark stand for this one, and says whether they do. They do not where that could hide
   * a misspelt name or a missing file.
   */
  nameUnnamed(benchmark: string): boolean {
    const { sets = [], declared = [] } = this.#listing ?? {};
    if (sets.some((set) => set.benchmark) || declared.some((entry) => entry.benchmark === benchmark && entry.head)) {
      return false;
    }
    for (const slot of this.#slots.filter((each) => (each.benchmark ?? 'default') === 'default')) {
      slot.set = { ...slot.set, benchmark };
      slot.release();
    }
    return true;
  }

  closeOpened(): void {
    this.#setSlots(this.#slots.filter((slot) => !slot.openedAt));
  }

  /** The next read takes in everything again. */
  markUnread(): void {
    for (const slot of this.#slots) slot.markUnread();
    this.#setSlots(this.#slots);
  }

  dispose(): void {
    this.#setSlots([]);
  }

  get #opened(): Slot[] {
    return this.#slots.filter((slot) => slot.openedAt);
  }

  async #setFor({ head, bases = [], benchmark, alone }: Selection): Promise<ResultSet> {
    if (typeof head !== 'string') return chosenSet(this.root, { head, bases, benchmark });
    const { sets = [], declared = [] } = (alone ? undefined : this.#listing) ?? {};
    const owners = sets.filter(
      (set) =>
        set.benchmark !== undefined &&
        set.expected &&
        set.head.path === resolve(head) &&
        (benchmark ?? set.benchmark) === set.benchmark,
    );
    const names = [...new Set(owners.flatMap((owner) => owner.benchmark ?? []))].sort();
    if (names.length > 1) {
      throw new InputError(`${head}: it is the head of ${someOf(names)}, so choose one with --benchmark.`);
    }
    const own = owners[0] ?? {
      benchmark: benchmarkAround(this.root, resolve(head)),
      head: { path: resolve(head) },
      bases: declared.find((entry) => entry.benchmark === benchmark)?.bases ?? [],
    };
    const name = benchmark ?? own.benchmark;
    const exitCodes = declared.find((entry) => entry.benchmark === (name ?? 'default'))?.exitCodes;
    return chosenSet(this.root, { ...own, benchmark: name, exitCodes, bases: bases.length > 0 ? bases : own.bases });
  }

  #setSlots(slots: readonly Slot[]): void {
    this.#slots = slots.toSorted((a, b) => b.time - a.time);
    // Only the newest read counts, and a long one must not hold up newer results.
    if (this.#current !== [...this.#unread()].find((slot) => slot.steady)) this.#current?.cancel();
    this.options.onChange?.();
  }

  async #readAll(): Promise<void> {
    for (let slots: readonly Slot[] | undefined; slots !== this.#slots; ) {
      slots = this.#slots;
      for (const slot of this.#unread()) {
        if (!slot.steady) continue;
        this.#current = slot;
        await slot.load(this.options.load);
        this.#current = undefined;
        this.options.onChange?.();
        if (slots !== this.#slots) break;
      }
    }
  }

  /** The slots that have yet to be read. It frees those that newer results have replaced. */
  *#unread(): Generator<Slot> {
    const { only } = this.options;
    let wanted = only?.benchmark;
    const covered = new Set<string>();
    for (const slot of this.#slots) {
      const { benchmark, comparisonOnly, expected } = slot.set;
      if (only && benchmark !== undefined && (wanted ?? benchmark) !== benchmark) continue;
      // A benchmark's own `head` and its table in benchmarks.toml are two places for the same thing.
      if (benchmark !== undefined && expected && covered.has(benchmark)) slot.release();
      else if (slot.unread) yield slot;
      if (slot.benchmark === undefined || !(slot.read?.loaded || slot.read?.failure)) continue;
      wanted ??= slot.benchmark;
      // A pair with a name of its own in that folder, such as `parse-head.json`, replaces nothing unread.
      if (benchmark === undefined || expected || comparisonOnly) covered.add(slot.benchmark);
    }
  }
}

/** One place where results are kept, and what reading it last gave. */
class Slot {
  read?: Read;
  #name?: string;
  #readSignature?: string;
  #cancel?: AbortController;

  constructor(
    public set: ResultSet,
    /** Its files did not change between the last two polls, so nobody seems to be writing them. */
    public steady: boolean,
    readonly openedAt?: number,
  ) {}

  /** As far as is known without reading the files again. */
  get benchmark(): string | undefined {
    return this.set.benchmark ?? this.#name;
  }

  /** What decides which results are the latest. */
  get time(): number {
    return Math.max(this.set.modified, this.openedAt ?? 0);
  }

  get unread(): boolean {
    return this.#readSignature !== this.set.signature;
  }

  update(set: ResultSet, atOnce: boolean): this {
    const changed = set.signature !== this.set.signature;
    if (changed) this.cancel();
    this.steady = atOnce || !changed;
    this.set = set;
    return this;
  }

  async load(load: Load): Promise<void> {
    const { set } = this;
    this.#cancel = new AbortController();
    const { signal } = this.#cancel;
    const read = await load(set, signal).then(
      (loaded): Read => ({ set, loaded }),
      (error): Read => ({ set, failure: { path: set.head.path, message: messageOf(error) } }),
    );
    if (signal.aborted) return;
    this.read = read;
    this.#readSignature = set.signature;
    if (!read.failure) this.#name = read.loaded?.benchmark;
  }

  cancel(): void {
    this.#cancel?.abort();
  }

  markUnread(): void {
    this.cancel();
    this.#readSignature = undefined;
  }

  /** It is read again if the results that replaced it go. */
  release(): void {
    this.markUnread();
    this.read = undefined;
  }
}

function placeOf({ head, benchmark }: ResultSet): string {
  return JSON.stringify([head, benchmark]);
}
