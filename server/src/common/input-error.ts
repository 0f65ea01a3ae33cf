/** A fault in what the user gave us. Its message is one sentence that names the file and the cause. */
export class InputError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
