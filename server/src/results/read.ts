import { InputError } from '../common/input-error';
import type { Comparison } from './comparison';
import type { ResultFile } from './input/result-file';
import type { Run } from './model';
import { readContent } from './recognise';

export type { ResultFile };

export interface FolderOptions {
  /** What messages call the folder. */
  readonly label: string;
  /** The folder to read in each case of a Criterion tree. By default, `new`. */
  readonly criterionBaseline?: string;
}

/** Reads a result of any tool. Whatever is wrong with it is an InputError that names the file. */
export async function readResultFile(file: ResultFile): Promise<Run | Comparison> {
  const read = await readContent(file);
  if ('kind' in read) return read;
  if (read.cases.length === 0) {
    throw new InputError(
      `${file.label}: ${read.faults?.[0] ?? `this ${read.tool} result holds no case, so check that something ran`}.`,
    );
  }
  const { assembleRun } = await import('./assemble');
  return assembleRun([{ path: file.path, label: file.label, reading: read }]);
}

/** Reads a folder's files as one run. A broken file is one of the run's problems, and the others are still read. */
export async function readResultFolder(
  files: readonly ResultFile[],
  options: FolderOptions,
): Promise<Run | Comparison> {
  const { readFolder } = await import('./folder');
  return readFolder(files, options);
}
