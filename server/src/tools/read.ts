import { InputError } from '../common/input-error';
import type { Comparison } from '../results/comparison';
import type { ResultFile } from '../results/input/result-file';
import type { Run } from '../results/model';
import { recognise } from './recognise';
import type { FolderOptions } from './tool';

/** Reads any tool's results, a stored run or a saved comparison. Any fault is an InputError that names the file. */
export async function readResultFile(file: ResultFile): Promise<Run | Comparison> {
  const recognised = await recognise(file);
  if ('whole' in recognised) return recognised.whole;
  const { tool, reading } = recognised;
  if (reading.cases.length === 0) {
    const cause = reading.faults?.[0] ?? `this ${tool.name} result holds no case, so check that something ran`;
    throw new InputError(`${file.label}: ${cause}.`);
  }
  const { assembleRun } = await import('../results/assemble');
  return assembleRun(tool, [{ path: file.path, label: file.label, reading }]);
}

/** Reads a folder's files as one run. A broken file is one of the run's problems, and the others are still read. */
export async function readResultFolder(
  files: readonly ResultFile[],
  options: FolderOptions,
): Promise<Run | Comparison> {
  return (await import('./folder')).readFolder(files, options);
}
