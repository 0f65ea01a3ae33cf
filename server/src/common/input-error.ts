/** A fault in what the user gave us. Its message is one sentence that names the file and the cause. */
export class InputError extends Error {}

/** An input error whose remedy includes a flag. An editor has no flags, so it shows the sentence without that part. */
export class FlagError extends InputError {
  readonly withoutFlag: string;

  /** The sentence is `start`, then `flagAdvice`, then a full stop. */
  constructor(start: string, flagAdvice: string) {
    super(`${start}${flagAdvice}.`);
    this.withoutFlag = `${start}.`;
  }
}

/** The system's own words for these name a system call, and no remedy. */
const DISK_ERRORS = new Map([
  ['ENOSPC', 'the disk is full, so free some space and try again'],
  ['EDQUOT', 'your disk quota is used up, so free some space and try again'],
]);

export function messageOf(error: unknown): string {
  const plain = error instanceof Error && 'code' in error ? DISK_ERRORS.get(String(error.code)) : undefined;
  if (plain) return plain;
  return error instanceof Error ? error.message : String(error);
}
