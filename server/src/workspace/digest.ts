/** A short name for some content, which changes when the content does. */
export function digestOf(content: string | Uint8Array): string {
  // Loading this takes a noticeable part of a command's start, and most commands need no digest.
  const { createHash }: typeof import('node:crypto') = require('node:crypto');
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}
