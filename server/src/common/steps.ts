/** Work that yields wherever it can be paused. */
export type Steps<T> = Generator<void, T, void>;

/** Work that one caller may do a step at a time, and that any caller may finish at once. */
export class Job<T> {
  #last?: IteratorResult<void, T>;

  constructor(private readonly steps: Steps<T>) {}

  get done(): boolean {
    return this.#last?.done === true;
  }

  step(): void {
    if (!this.done) this.#last = this.steps.next();
  }

  finish(): T {
    while (!this.#last?.done) this.step();
    return this.#last.value;
  }
}
