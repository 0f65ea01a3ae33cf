import { join } from 'node:path';

const folder = process.env.HOTPATH_LENS_CORPUS;

/** Real results from other projects are not ours to ship. Tests that need them are skipped without this folder. */
export const hasCorpus = Boolean(folder);

/** A path in the folder that holds `hotpath/` and `tools/`. */
export function corpusPath(...parts: string[]): string {
  return join(folder ?? '', ...parts);
}
