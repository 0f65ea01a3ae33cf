import { InputError } from '../../common/input-error';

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

/** A smaller document fits in any memory that Node starts in, whatever it holds. */
export const LARGE_DOCUMENT = 8 * MB;

/** What V8 takes for each object or list, and for each value in one, with room for the entries made from them. */
const CONTAINER_BYTES = 64;
const VALUE_BYTES = 32;
const SAMPLES = 1024;
const SAMPLE_LENGTH = 1024;

/** Estimated from samples of a large JSON text. The same length can take from 2 to 30 times as much. */
export function memoryToParse(text: string): number {
  const stride = Math.ceil(text.length / SAMPLES);
  let bytes = 0;
  for (let start = 0; start < text.length; start += stride) {
    const sample = text.slice(start, start + SAMPLE_LENGTH);
    const count = (sign: RegExp) => sample.match(sign)?.length ?? 0;
    bytes += CONTAINER_BYTES * count(/[[{]/g) + VALUE_BYTES * count(/,/g);
  }
  return (bytes * stride) / SAMPLE_LENGTH;
}

/** Running out of memory ends the process with no chance to say why, so it has to be foreseen. */
export function requireMemory(needed: number, free: number | undefined): void {
  if (free === undefined || needed <= free) return;
  throw new InputError(
    `reading it would take more than the ${Math.max(0, Math.round(free / MB))} MB of memory that are left, so split it into smaller files or allow more memory`,
  );
}
