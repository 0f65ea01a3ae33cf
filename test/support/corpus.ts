import { join } from 'node:path';
import { describeIf } from './skipping';

const folder = process.env.HOTPATH_LENS_CORPUS;

/** Real results from other projects are not ours to ship. Tests that need them are skipped without this folder. */
export const hasCorpus = Boolean(folder);
export const describeCorpus = describeIf(hasCorpus, 'HOTPATH_LENS_CORPUS does not name a folder of sample files.');

/** A path in the folder that holds `hotpath/` and `tools/`. */
export function corpusPath(...parts: string[]): string {
  return join(folder ?? '', ...parts);
}
