/** The requests and responses of one connection. Times are in nanoseconds. */
export class Transfer {
  #firstRequest?: { readonly stream: number; readonly time: number };
  #lastNewByte?: number;
  #bytes = 0;
  readonly #responses = new Map<number, { firstTime: number; ranges: [start: number, end: number][] }>();
  readonly #requested = new Set<number>();
  readonly #finished = new Set<number>();

  request(stream: number, time: number): void {
    this.#requested.add(stream);
    if (!this.#firstRequest || time < this.#firstRequest.time) this.#firstRequest = { stream, time };
  }

  respond(stream: number, time: number, offset: number, length: number): void {
    const response = this.#responses.get(stream) ?? { firstTime: time, ranges: [] };
    this.#responses.set(stream, response);
    response.firstTime = Math.min(response.firstTime, time);
    const added = cover(response.ranges, offset, offset + length);
    this.#bytes += added;
    if (added > 0) this.#lastNewByte = Math.max(this.#lastNewByte ?? time, time);
  }

  finish(stream: number): void {
    this.#finished.add(stream);
  }

  get isUnanswered(): boolean {
    return this.#requested.size > 0 && this.#bytes === 0;
  }

  get isComplete(): boolean {
    return this.#requested.size > 0 && [...this.#requested].every((stream) => this.#finished.has(stream));
  }

  get timeToFirstByte(): number | undefined {
    const response = this.#firstRequest && this.#responses.get(this.#firstRequest.stream);
    return response && this.#firstRequest && response.firstTime - this.#firstRequest.time;
  }

  /** Bytes per second. A transfer within one tick of the log's clock has no measurable rate. */
  get goodput(): number | undefined {
    if (!this.#firstRequest || this.#lastNewByte === undefined) return undefined;
    const elapsed = this.#lastNewByte - this.#firstRequest.time;
    return elapsed === 0 ? undefined : (this.#bytes * 1e9) / elapsed;
  }
}

/** Adds a range to sorted, separate ranges, and answers how many of its bytes are new: a retransmission adds none. */
function cover(ranges: [number, number][], start: number, end: number): number {
  // Data mostly arrives in order, so the search starts from the end.
  const from = ranges.findLastIndex(([, rangeEnd]) => rangeEnd < start) + 1;
  const to = ranges.findLastIndex(([rangeStart]) => rangeStart <= end) + 1;
  const touched = ranges.slice(from, to);
  const merged: [number, number] = [
    Math.min(start, touched[0]?.[0] ?? start),
    Math.max(end, touched.at(-1)?.[1] ?? end),
  ];
  ranges.splice(from, touched.length, merged);
  return touched.reduce((size, [rangeStart, rangeEnd]) => size - (rangeEnd - rangeStart), merged[1] - merged[0]);
}
