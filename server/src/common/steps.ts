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

const ITEMS_PER_STEP = 2000;

export function* eachInSteps<T>(items: readonly T[], visit: (item: T, index: number) => void): Steps<void> {
  for (let start = 0; start < items.length; start += ITEMS_PER_STEP) {
    yield;
    const end = Math.min(items.length, start + ITEMS_PER_STEP);
    for (let index = start; index < end; index++) visit(items[index] as T, index);
  }
}
