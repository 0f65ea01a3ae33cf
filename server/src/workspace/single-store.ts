// Benchmarks that were measured alone. They lie in a hidden folder, where no search for results or history looks.

import { join } from 'node:path';
import type * as z from 'zod/mini';
import type { Run } from '../results/model';
import { restored, storable } from '../results/stored/run';
import type { storedSingle } from '../results/stored/single';
import { FORMAT_VERSION } from '../results/stored/version';
import { digestOf } from './digest';
import { fileStamp, namesIn, orNothing, readText, statsOf, writeWhole } from './disk';
import { labelOf } from './paths';

export interface SingleRun extends Omit<z.infer<typeof storedSingle>, 'type' | 'version' | 'base' | 'head'> {
  readonly base: Run;
  readonly head: Run;
}

export function saveSingle(root: string, source: string, { base, head, ...single }: SingleRun): void {
  const sides = { base: storable(base), head: storable(head) };
  const document = { type: 'hotpath_lens_single', version: FORMAT_VERSION, ...single, ...sides };
  writeWhole(root, join(folderFor(root, source), `${digestOf(single.name)}.json`), `${JSON.stringify(document)}\n`);
}

/** The latest of each benchmark in a source file. One that is damaged is as good as not measured. */
export async function readSingles(root: string, source: string): Promise<SingleRun[]> {
  const folder = folderFor(root, source);
  const names = namesIn(folder).filter((name) => !name.startsWith('.'));
  if (names.length === 0) return [];
  const { storedSingle } = await import('../results/stored/single');
  return names.flatMap((name) => {
    const single = orNothing(() => storedSingle.parse(JSON.parse(readText(join(folder, name)) ?? '')));
    return single ? { ...single, base: restored(single.base), head: restored(single.head) } : [];
  });
}

/** Changes whenever a benchmark of the source file is measured. */
export function singlesStamp(root: string, source: string): string {
  return fileStamp(statsOf(folderFor(root, source)));
}

function folderFor(root: string, source: string): string {
  return join(root, '.hotpath', '.single', digestOf(labelOf(root, source)));
}
