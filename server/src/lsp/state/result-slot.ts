import { messageOf } from '../../common/input-error';
import type { Candidate } from '../../workspace/candidates';
import type { Loaded } from '../../workspace/load';

export type Load = (candidate: Candidate, signal: AbortSignal) => Promise<Loaded | undefined>;

export interface Result extends Loaded {
  readonly modified: number;
}

/** One place where a result is kept, and what reading it last gave. */
export class ResultSlot {
  /** The last good result. A read that fails leaves it standing. */
  result?: Result;
  /** Why the last read failed. */
  failure?: string;
  pending?: Promise<void>;
  /** Its files did not change between the last two looks, so nobody seems to be writing them. */
  steady = false;
  #name?: string;
  #readSignature?: string;
  #released = false;
  #cancel?: AbortController;

  constructor(
    public candidate: Candidate,
    /** When the user opened it by hand. */
    readonly openedAt?: number,
  ) {}

  /** As far as is known without reading the files again. */
  get benchmark(): string | undefined {
    return this.candidate.benchmark ?? this.#name;
  }

  /** What decides which result is the latest. */
  get time(): number {
    return Math.max(this.candidate.modified, this.openedAt ?? 0);
  }

  get changed(): boolean {
    return this.#readSignature !== this.candidate.signature;
  }

  get needsReading(): boolean {
    return this.changed || this.#released;
  }

  /** Only the newest read counts: it cancels the one before. */
  read(load: Load, onDone: () => void): void {
    const { candidate } = this;
    this.#cancel?.abort();
    this.#cancel = new AbortController();
    this.#readSignature = candidate.signature;
    this.#released = false;
    const { signal } = this.#cancel;
    const finish = (outcome: { loaded?: Loaded; failure?: string }) => {
      if (signal.aborted) return;
      this.pending = undefined;
      this.#cancel = undefined;
      this.failure = outcome.failure;
      if (outcome.failure === undefined) {
        this.result = outcome.loaded && { ...outcome.loaded, modified: candidate.modified };
        this.#name = outcome.loaded?.benchmark;
      }
      onDone();
    };
    this.pending = load(candidate, signal).then(
      (loaded) => finish({ loaded }),
      (error) => finish({ failure: messageOf(error) }),
    );
  }

  /** Frees a result that a newer one replaced. It is read again if that one goes. */
  release(): void {
    this.#cancel?.abort();
    this.#released = true;
    this.pending = undefined;
    this.result = undefined;
    this.failure = undefined;
  }

  markUnread(): void {
    this.#readSignature = undefined;
  }
}
