const MB = 2 ** 20;

/** docs/tools.md states these. Sizes count bytes after decompression. */
export const READ_LIMITS = {
  /** A file that is parsed in one piece. */
  documentBytes: 256 * MB,
  /** A file that is read record by record. */
  streamBytes: 16_384 * MB,
  lineCharacters: 16 * MB,
  nesting: 100,
  files: 100_000,
  folderDepth: 16,
  /** Distinct metrics in a k6 stream. */
  metrics: 10_000,
} as const;

export function tooLarge(limitBytes: number): string {
  const limit = limitBytes >= 1024 * MB ? `${limitBytes / 1024 / MB} GB` : `${limitBytes / MB} MB`;
  return `it holds more than ${limit}, the limit for this kind of result`;
}
