/** A piece of a text, as UTF-16 offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
  /** The 1-based line of the start. Everything that is read from a policy has it, for messages. */
  readonly line?: number;
}
