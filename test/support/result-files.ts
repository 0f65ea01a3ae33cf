import { readFileSync } from 'node:fs';
import type { Comparison } from '../../server/src/results/comparison';
import type { ResultFile } from '../../server/src/results/input/result-file';
import type { Entry, Run } from '../../server/src/results/model';
import { type StoredNotices, storedNotices } from '../../server/src/results/stored/notices';
import { readResultFile, readResultFolder } from '../../server/src/tools/read';

/** Bytes and text are taken as they are. Anything else is written as JSON. */
export function fileOf(path: string, content: unknown, chunkBytes = 65_536): ResultFile {
  const bytes =
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  return {
    path,
    label: path,
    size: bytes.length,
    async *open() {
      for (let start = 0; start < bytes.length; start += chunkBytes) yield bytes.subarray(start, start + chunkBytes);
    },
  };
}

export async function readRun(content: unknown, path = 'result.json'): Promise<ReadRun> {
  return asRun(await readResultFile(fileOf(path, content)));
}

export async function readFolderRun(files: Record<string, unknown>, savedBaseline?: string): Promise<ReadRun> {
  const listed = Object.entries(files).map(([path, content]) => fileOf(path, content));
  return asRun(await readResultFolder(listed, { label: 'results', savedBaseline }));
}

/** A run with its notices also sorted by severity, as its JSON has them. */
export type ReadRun = Run & Required<StoredNotices>;

export function asRun(result: Run | Comparison): ReadRun {
  if (result.kind !== 'run') throw new Error('Expected a run, and got a comparison.');
  const { notes, problems, warnings = [] } = storedNotices(result.notices);
  return { ...result, notes, problems, warnings };
}

export function entryOf(run: Run, section: string, key = 'all'): Entry | undefined {
  return run.tables.find((table) => table.section === section)?.entries.find((entry) => entry.key === key);
}

export function keysOf(run: Run, section: string): string[] {
  return run.tables.find((table) => table.section === section)?.entries.map((entry) => entry.key) ?? [];
}

export function toolFixture(name: string): string {
  return readFileSync(new URL(`../fixtures/tools/${name}`, import.meta.url), 'utf8');
}

export function jsonLines(records: readonly unknown[], before = ''): string {
  return records.map((record) => `${before}${JSON.stringify(record)}\n`).join('');
}
