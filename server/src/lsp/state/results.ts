import { join } from 'node:path';
import { InputError } from '../../common/input-error';
import { BENCHMARKS_FILE } from '../../workspace/benchmarks-file';
import { type Candidate, type Listing, listCandidates, type ResultPath, restamped } from '../../workspace/candidates';
import { labelOf } from '../../workspace/paths';
import type { LoadFailure } from '../session';
import { type Load, type Result, ResultSlot } from './result-slot';

export interface Latest {
  readonly result: Result;
  readonly opened: boolean;
  /** Why something newer could not be read. */
  readonly newerFailures: readonly string[];
}

/** The latest result of each benchmark under one root. */
export class Results {
  #listing?: Listing;
  #found: ResultSlot[] = [];
  #opened: ResultSlot[] = [];

  constructor(
    private readonly root: string,
    private readonly load: Load,
    private readonly onChange: () => void,
  ) {}

  get loading(): boolean {
    return !this.#listing || this.#slots.some((slot) => slot.pending);
  }

  /** Something was written a moment ago, and is waiting for a second look. */
  get unsteady(): boolean {
    return this.#slots.some((slot) => !slot.steady);
  }

  get searched(): readonly string[] {
    return this.#listing?.searched ?? [];
  }

  /** Newest first. */
  latest(): Latest[] {
    const latest = new Map<string, Latest>();
    const failed: ResultSlot[] = [];
    for (const slot of this.#slots) {
      const { result } = slot;
      if (slot.failure) failed.push(slot);
      if (!result || latest.has(result.benchmark)) continue;
      const newerFailures = failed.flatMap(({ benchmark = result.benchmark, failure }) =>
        failure && benchmark === result.benchmark ? [failure] : [],
      );
      latest.set(result.benchmark, { result, newerFailures, opened: slot.openedAt !== undefined });
    }
    return [...latest.values()];
  }

  /** A broken file that names no benchmark matters only until any newer result is read. */
  failures(): LoadFailure[] {
    const listed = this.#listing?.failure;
    const failures = listed ? [{ path: join(this.root, BENCHMARKS_FILE), message: listed }] : [];
    let newerWasRead = false;
    for (const { failure, result, benchmark, candidate } of this.#slots) {
      if (failure && (benchmark !== undefined || candidate.expected || !newerWasRead)) {
        failures.push({ path: candidate.head.path, message: failure });
      }
      newerWasRead ||= result !== undefined;
    }
    return failures;
  }

  /** Looks at the files' stamps. Unless `atOnce`, a change is read only when the next look finds it finished. */
  async look(atOnce: boolean): Promise<void> {
    const listing = await listCandidates(this.root);
    const update = (slot: ResultSlot, candidate: Candidate, seenBefore: boolean) => {
      slot.steady = atOnce || (seenBefore && slot.candidate.signature === candidate.signature);
      slot.candidate = candidate;
      return slot;
    };
    for (const slot of this.#opened) update(slot, await restamped(this.root, slot.candidate), true);

    const before = this.#slots;
    const known = new Map(this.#found.map((slot) => [placeOf(slot.candidate), slot]));
    this.#listing = listing;
    this.#opened = this.#opened.filter((slot) => slot.candidate.signature !== '');
    this.#found = listing.candidates.map((candidate) => {
      const slot = known.get(placeOf(candidate));
      return update(slot ?? new ResultSlot(candidate), candidate, slot !== undefined);
    });
    const kept = new Set(this.#slots);
    for (const slot of before) if (!kept.has(slot)) slot.release();
    this.#advance();
  }

  async open(head: string, bases: readonly ResultPath[], benchmark?: string): Promise<Result> {
    const found = this.#found.find(({ candidate }) => candidate.head.path === head)?.candidate;
    const sides = bases.length > 0 ? bases : (found?.bases ?? []);
    const candidate = await restamped(this.root, {
      head: { path: head },
      bases: sides,
      benchmark: benchmark ?? found?.benchmark,
    });
    // A file's clock can be ahead of ours, and the user's choice must still come first.
    const openedAt = Math.max(Date.now(), ...this.#slots.map(({ time }) => time + 1));
    const slot = new ResultSlot(candidate, openedAt);
    slot.read(this.load, () => {});
    await slot.pending;
    const { result, failure } = slot;
    if (!result) throw new InputError(failure ?? `${labelOf(this.root, head)}: it holds no result.`);
    slot.steady = true;
    this.#opened = [slot, ...this.#opened.filter((other) => other.benchmark !== slot.benchmark)];
    this.#advance();
    return result;
  }

  /** The files that a benchmark's latest result was read from. */
  sidesOf(benchmark: string): Candidate | undefined {
    return this.#slots.find(({ result }) => result?.benchmark === benchmark)?.candidate;
  }

  /** Whether a search finds this head by itself. */
  finds(head: string): boolean {
    return this.#found.some(({ candidate }) => candidate.head.path === head);
  }

  /** The next look reads everything again. */
  markUnread(): void {
    for (const slot of this.#slots) slot.markUnread();
  }

  closeOpened(): void {
    for (const slot of this.#opened) slot.release();
    this.#opened = [];
  }

  dispose(): void {
    for (const slot of this.#slots) slot.release();
    this.#found = [];
    this.#opened = [];
  }

  async finishedReading(): Promise<void> {
    const pending = () => this.#slots.flatMap((slot) => slot.pending ?? []);
    while (pending().length > 0) await Promise.all(pending());
  }

  get #slots(): ResultSlot[] {
    return [...this.#opened, ...this.#found].sort((a, b) => b.time - a.time);
  }

  /** Reads from the newest down, one at a time, so an old result never shows first and is often not read at all. */
  #advance(): void {
    const covered = new Set<string | undefined>();
    for (const slot of this.#slots) {
      const nameIsSure = slot.candidate.benchmark !== undefined || !slot.changed;
      if (nameIsSure && covered.has(slot.benchmark)) slot.release();
      else if (slot.steady && slot.needsReading) slot.read(this.load, () => this.#advance());
      if (slot.pending) break;
      if (slot.result) covered.add(slot.result.benchmark);
    }
    this.onChange();
  }
}

function placeOf({ head, benchmark }: Candidate): string {
  return JSON.stringify([head, benchmark]);
}
