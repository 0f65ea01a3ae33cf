import { pipeline, Readable } from 'node:stream';
import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../common/input-error';
import { UnrecognisedFileError } from '../reading';
import { LARGE_DOCUMENT, memoryToParse, READ_LIMITS, requireMemory, tooLarge } from './limits';
import { opensWithoutEnd } from './parse-json';
import type { ResultFile } from './result-file';

const START_BYTES = 65_536;
/** The chunks, the bytes joined, and the text. */
const COPIES_WHILE_DECODING = 3;

/** An opened file, decompressed and decoded. Take either `text` or `records`, once. */
export interface Content {
  /** The first characters, enough to tell a stream of records from a document. */
  readonly start: string;
  text(): Promise<string>;
  /** The pieces between separators, a batch at a time. The very last is what follows the last separator. */
  records(separator: string): AsyncIterable<readonly string[]>;
  close(): Promise<void>;
}

/** Readers state a cause only. Here it becomes a sentence that names the file. */
export async function withContent<T>(file: ResultFile, use: (content: Content) => Promise<T>): Promise<T> {
  let content: Content | undefined;
  try {
    content = await openContent(file);
    return await use(content);
  } catch (error) {
    if (error instanceof InputError) error.message = `${file.label}: ${error.message.replace(/\.$/, '')}.`;
    throw error;
  } finally {
    await content?.close();
  }
}

async function openContent(file: ResultFile): Promise<Content> {
  const raw = await peek(file.open());
  const isGzip = raw.start[0] === 0x1f && raw.start[1] === 0x8b;
  const bytes = isGzip ? await peek(gunzip(raw.all)) : raw;
  return {
    start: legacyHookDecode(bytes.start),
    async text() {
      const refusal = () => new UnrecognisedFileError(tooLarge(READ_LIMITS.documentBytes));
      if (file.size > READ_LIMITS.documentBytes) throw refusal();
      const chunks: Uint8Array[] = [];
      let size = 0;
      let free: number | undefined;
      for await (const chunk of limited(bytes.all, READ_LIMITS.documentBytes, refusal)) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > LARGE_DOCUMENT) free ??= await file.freeMemory?.();
        requireMemory(COPIES_WHILE_DECODING * size, free);
      }
      const text = legacyHookDecode(chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks));
      // Endless nesting is refused before it is parsed, and more memory would not help it.
      if (free !== undefined && !opensWithoutEnd(text))
        requireMemory(COPIES_WHILE_DECODING * size + memoryToParse(text), free);
      return text;
    },
    records(separator) {
      const refusal = () => new InputError(tooLarge(READ_LIMITS.streamBytes));
      if (file.size > READ_LIMITS.streamBytes) throw refusal();
      const decoder = new TextDecoder(getBOMEncoding(bytes.start) ?? 'utf-8');
      return split(limited(bytes.all, READ_LIMITS.streamBytes, refusal), decoder, separator);
    },
    async close() {
      await bytes.close();
      await raw.close();
    },
  };
}

/** Looks at the first bytes of a stream without using them up. */
async function peek(source: AsyncIterable<Uint8Array>) {
  const iterator = source[Symbol.asyncIterator]();
  const seen: Uint8Array[] = [];
  let size = 0;
  while (size < START_BYTES) {
    const next = await iterator.next();
    if (next.done) break;
    seen.push(next.value);
    size += next.value.length;
  }
  async function* all() {
    yield* seen;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { start: Buffer.concat(seen, Math.min(size, START_BYTES)), all: all(), close: () => iterator.return?.() };
}

async function* limited(chunks: AsyncIterable<Uint8Array>, limit: number, refusal: () => Error) {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > limit) throw refusal();
    yield chunk;
  }
}

async function* split(chunks: AsyncIterable<Uint8Array>, decoder: InstanceType<typeof TextDecoder>, separator: string) {
  let unfinished = '';
  for await (const chunk of chunks) {
    const pieces = decoder.decode(chunk, { stream: true }).split(separator);
    pieces[0] = unfinished + pieces[0];
    if (pieces[0].length > READ_LIMITS.lineCharacters) {
      throw new InputError(`it has a line of more than ${READ_LIMITS.lineCharacters / 2 ** 20} MB, which is the limit`);
    }
    unfinished = pieces.pop() ?? '';
    yield pieces;
  }
  yield [unfinished + decoder.decode()];
}

async function* gunzip(compressed: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const { createGunzip } = await import('node:zlib');
  try {
    // A failure anywhere in the pipeline also ends the iteration, so the callback has nothing to add.
    yield* pipeline(Readable.from(compressed), createGunzip({ chunkSize: 65_536 }), () => {});
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? String(error.code) : '';
    if (!code.startsWith('Z_')) throw error;
    const fault = code === 'Z_BUF_ERROR' ? 'cut off' : 'damaged';
    throw new UnrecognisedFileError(`its gzip data is ${fault}, so write or copy it again`);
  }
}
