import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UnrecognisedFileError } from '../errors';

export async function* gunzip(compressed: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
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
