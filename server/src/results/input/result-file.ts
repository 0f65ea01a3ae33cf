/** A file as the readers get it. They never touch the disk themselves. */
export interface ResultFile {
  /** From the folder being read, with `/` between parts. For a file on its own, its name. */
  readonly path: string;
  /** What messages call it. */
  readonly label: string;
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly modified?: number;
  /** The bytes of memory that reading it may take. It is asked only of a large document. */
  freeMemory?(): Promise<number>;
  /** The exit statuses that count as success for the commands that it tells of. By default, 0. */
  readonly exitCodes?: readonly number[];
  open(): AsyncIterable<Uint8Array>;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty for a file at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Only known endings are cut, so that `v1.2` stays whole and `a.qlog.gz` loses both. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)(\.(json|ndjson|jsonl|s?qlog|txt|log|out|gz))+$/i, '');
}
