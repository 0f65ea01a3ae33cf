import type { Stats } from 'node:fs';
import { open, readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError, messageOf } from '../common/input-error';
import type { Comparison } from '../results/comparison';
import { READ_LIMITS } from '../results/input/limits';
import type { ResultFile } from '../results/input/result-file';
import type { Run } from '../results/model';
import { readResultFile, readResultFolder } from '../tools/read';

export interface ReadOptions {
  /** What messages call the file or folder. By default, its path. */
  readonly label?: string;
  /** The run to read from a tool's tree, in place of the latest. */
  readonly savedBaseline?: string;
  readonly exitCodes?: ResultFile['exitCodes'];
  /** Gets the share of the bytes read so far, from 0 to 1, at most once for each percent. */
  readonly onProgress?: (fraction: number) => void;
  /** Aborting rejects the read with the signal's reason. */
  readonly signal?: AbortSignal;
}

interface Listed {
  readonly path: string;
  /** Absent for a link that leads nowhere. */
  readonly stats?: Stats;
}

const CHUNK_BYTES = 262_144;
/** Up to this size, a file comes in one read, which spares joining its chunks. */
const WHOLE_BYTES = 8 * 2 ** 20;

/** Reads a result file or a folder of them. Whatever is wrong with it is an InputError that names the file. */
export async function readResultPath(path: string, options: ReadOptions = {}): Promise<Run | Comparison> {
  const label = options.label ?? path;
  const stats = await stat(path).catch(refuse(label));
  if (!stats.isDirectory()) {
    const onChunk = progress(stats.size, options);
    return readResultFile({
      path: basename(path),
      label,
      size: stats.size,
      exitCodes: options.exitCodes,
      freeMemory,
      open: () => chunksOf(path, stats.size, onChunk),
    });
  }
  const listed = await listFolder(path, label, options.signal);
  const onChunk = progress(
    listed.reduce((sum, file) => sum + (file.stats?.size ?? 0), 0),
    options,
  );
  const files = listed.map(
    (file): ResultFile => ({
      path: file.path,
      label: `${label.replace(/[\\/]+$/, '')}/${file.path}`,
      size: file.stats?.size ?? 0,
      modified: file.stats?.mtimeMs,
      exitCodes: options.exitCodes,
      freeMemory,
      open: () => chunksOf(join(path, file.path), file.stats?.size ?? 0, onChunk),
    }),
  );
  return readResultFolder(files, { label, savedBaseline: options.savedBaseline });
}

async function listFolder(root: string, label: string, signal?: AbortSignal): Promise<Listed[]> {
  const files: Listed[] = [];
  const visited = new Set<string>();
  let seen = 0;
  async function visit(folder: string, depth: number): Promise<void> {
    signal?.throwIfAborted();
    const refusal = refuse(folder ? `${label}/${folder}` : label);
    // A link may lead back to a folder that is already listed.
    const real = await realpath(join(root, folder)).catch(refusal);
    if (visited.has(real)) return;
    visited.add(real);
    const names = (await readdir(real).catch(refusal)).filter((name) => !name.startsWith('.')).sort();
    seen += names.length;
    if (seen > READ_LIMITS.files || depth > READ_LIMITS.folderDepth) {
      const limit = seen > READ_LIMITS.files ? `${READ_LIMITS.files} files` : `${READ_LIMITS.folderDepth} levels`;
      throw new InputError(
        `${label}: the folder has more than ${limit}, which is the limit, so name the one that holds the results.`,
      );
    }
    const allStats = await Promise.all(names.map((name) => stat(join(real, name)).catch(() => undefined)));
    for (const [index, name] of names.entries()) {
      const [path, stats] = [folder + name, allStats[index]];
      if (stats?.isDirectory()) await visit(`${path}/`, depth + 1);
      else if (!stats || stats.isFile()) files.push({ path, stats });
    }
  }
  await visit('', 0);
  return files;
}

async function* chunksOf(path: string, fileSize: number, onChunk: (bytes: number) => void): AsyncIterable<Uint8Array> {
  const handle = await open(path).catch(refuse());
  try {
    for (let size = fileSize > 0 && fileSize <= WHOLE_BYTES ? fileSize : CHUNK_BYTES; ; size = CHUNK_BYTES) {
      const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(size), 0, size, null).catch(refuse());
      onChunk(bytesRead);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await handle.close();
  }
}

async function freeMemory(): Promise<number> {
  return (await import('./memory')).freeMemory();
}

function progress(total: number, { onProgress, signal }: ReadOptions): (bytes: number) => void {
  let done = 0;
  let reported = 0;
  return (bytes) => {
    signal?.throwIfAborted();
    done += bytes;
    const percent = Math.min(100, Math.floor((100 * done) / total));
    if (percent > reported) onProgress?.(percent / 100);
    reported = percent;
  };
}

/** Without a label it states the cause only, for the reader to add the file's name. */
function refuse(label?: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const isAbsent = error.code === 'ENOENT' || error.code === 'ENOTDIR';
    const reason = error.code === 'EACCES' ? 'permission denied' : (error.code ?? messageOf(error));
    const cause = isAbsent ? 'there is no such file or folder' : `it cannot be read (${reason})`;
    throw new InputError(label === undefined ? cause : `${label}: ${cause}.`);
  };
}
