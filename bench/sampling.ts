type Samples<Sides> = { [Side in keyof Sides]: Sides[Side] extends (round: number) => infer T ? Awaited<T>[] : never };

/** Runs the sides in turn, in the opposite order every other round, so that a busy moment falls on all alike. */
export async function alternate<Sides extends Record<string, (round: number) => unknown>>(
  rounds: number,
  sides: Sides,
): Promise<Samples<Sides>> {
  const turns = Object.entries(sides).map(([name, run]) => ({ name, run, samples: [] as unknown[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { run, samples } of round % 2 === 0 ? turns : turns.toReversed()) samples.push(await run(round));
  }
  return Object.fromEntries(turns.map(({ name, samples }) => [name, samples])) as Samples<Sides>;
}

/** By nearest rank, so that it is always a value that was measured. */
export function percentile(samples: readonly number[], percent: number): number {
  const value = samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1];
  if (value === undefined) throw new Error('no sample was taken');
  return value;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 50);
}

/** The round whose ratio is the median. With a median for each side, one could be from a slow minute and one from a fast. */
export function medianRound(ours: readonly number[], theirs: readonly number[]): { ours: number; theirs: number } {
  if (ours.length !== theirs.length) throw new Error('the sides have unequal numbers of samples');
  const ratios = ours.map((each, round) => each / (theirs[round] as number));
  const middle = ratios.indexOf(median(ratios));
  return { ours: ours[middle] as number, theirs: theirs[middle] as number };
}

export function medianOf<Figure extends string>(samples: readonly Record<Figure, number>[], figure: Figure): number {
  return median(samples.map((sample) => sample[figure]));
}

/** In milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
