/**
 * Work that brings something up to date. It never runs twice at once, and any number of requests made during one run
 * lead to a single further run, so a burst of keystrokes costs two runs at most and the last always sees the newest.
 */
export class SerialTask {
  #running: Promise<void> = Promise.resolve();
  #next?: Promise<void>;

  constructor(
    private readonly work: () => void | Promise<void>,
    private readonly onFault: (error: unknown) => void,
  ) {}

  /** Resolves after a run that began after this call. */
  request(): Promise<void> {
    this.#next ??= this.#running.then(turn).then(() => {
      this.#next = undefined;
      this.#running = Promise.resolve().then(this.work).catch(this.onFault);
      return this.#running;
    });
    return this.#next;
  }

  /** Resolves once no run is under way or waiting. */
  async idle(): Promise<void> {
    do await (this.#next ?? this.#running);
    while (this.#next);
  }
}

/** Lets waiting messages in and out. */
function turn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
