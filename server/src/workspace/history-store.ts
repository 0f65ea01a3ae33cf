import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isBenchmarkName } from '../common/benchmark-name';
import { messageOf } from '../common/input-error';
import { type Notice, warning } from '../common/notice';
import { type Measurement, measurementText, readMeasurement } from '../history/measurement';
import { localFolder, namesIn, statsOf, writeWhole } from './disk';
import { labelOf } from './paths';

/** A path from the store's folder, with a forward slash: `<benchmark>/<file>`. */
export type StoredPath = string;

/** An editor reads a history on the thread that answers typing. */
const FILES_BETWEEN_KEYSTROKES = 50;

export function historyFolder(root: string, path = ''): string {
  return join(root, '.hotpath', '.history', path);
}

export function benchmarksWithHistory(root: string): string[] {
  return namesIn(historyFolder(root)).filter((name) => storedPaths(root, name).length > 0);
}

export function storedPaths(root: string, benchmark: string): StoredPath[] {
  return namesIn(historyFolder(root, benchmark))
    .map((name) => `${benchmark}/${name}`)
    .filter(isStoredPath);
}

/** Also what makes a path from someone else's branch safe to write to. A hidden file is a draft. */
export function isStoredPath(path: string): boolean {
  const [, benchmark] = /^([^/]+)\/\w[\w.-]*\.json$/.exec(path) ?? [];
  return benchmark !== undefined && isBenchmarkName(benchmark);
}

/**
 * Stores a measurement, and says whether it is new. Its file is named after its commit, machine and figures, so the
 * same one is never stored twice, and two writers never write different things to one name.
 */
export function addMeasurement(root: string, benchmark: string, measurement: Measurement): boolean {
  const { commit, machine, tables } = measurement;
  const hash = createHash('sha256')
    .update(JSON.stringify([commit, machine, tables]))
    .digest('hex');
  return writeStored(
    root,
    `${benchmark}/${commit.slice(0, 12)}-${hash.slice(0, 16)}.json`,
    measurementText(measurement),
  );
}

/** Writes a file unless a sound one is there. */
export function writeStored(root: string, stored: StoredPath, text: string): boolean {
  const path = historyFolder(root, stored);
  if (existsSync(path) && 'measurement' in readStored(root, stored)) return false;
  localFolder(root);
  writeWhole(root, path, text);
  return true;
}

export function readStored(root: string, stored: StoredPath): { measurement: Measurement; text: string } | Notice {
  const path = historyFolder(root, stored);
  try {
    const text = readFileSync(path, 'utf8');
    return { text, measurement: readMeasurement(JSON.parse(text.trimStart())) };
  } catch (error) {
    const label = labelOf(root, path);
    const cause = error instanceof SyntaxError ? 'it is cut short, or is not JSON' : messageOf(error);
    return warning('damaged-history', `${label} is left out: ${cause}. Restore the file, or delete it.`, {
      subject: label,
    });
  }
}

/** Every sound measurement of a benchmark, and a warning for each file that is not one. */
export async function readMeasurements(root: string, benchmark: string) {
  const [measurements, notices]: [Measurement[], Notice[]] = [[], []];
  for (const [index, stored] of storedPaths(root, benchmark).entries()) {
    if (index % FILES_BETWEEN_KEYSTROKES === 0) await setImmediate();
    const read = readStored(root, stored);
    if ('measurement' in read) measurements.push(read.measurement);
    else notices.push(read);
  }
  return { measurements, notices };
}

/** Changes when a file is added or removed. Files themselves never change. */
export function historyStamp(root: string, benchmark: string): number | undefined {
  return statsOf(historyFolder(root, benchmark))?.mtimeMs;
}
