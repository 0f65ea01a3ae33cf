/** The change in percent. Growth from zero is 100, as hotpath has it. */
export function changeOf(base: number, head: number): number {
  if (base === 0) return Math.sign(head) * 100;
  return ((head - base) / Math.abs(base)) * 100;
}

/** Whether a change is as large as the threshold. 100 to 129 reaches 29, although it computes as 28.999999999999996. */
export function reaches(size: number, threshold: number): boolean {
  return size > 0 && size >= threshold - floatError(threshold);
}

export function exceeds(size: number, threshold: number): boolean {
  return size > threshold + floatError(threshold);
}

/** Compares two amounts that went through unit conversions, which leave equal ones a few bits apart. */
export function compareAmounts(first: number, second: number): number {
  const difference = first - second;
  return Math.abs(difference) <= Math.abs(second) * 4 * Number.EPSILON ? 0 : Math.sign(difference);
}

function floatError(percent: number): number {
  return (100 + percent) * 8 * Number.EPSILON;
}
