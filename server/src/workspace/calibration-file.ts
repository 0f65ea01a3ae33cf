import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SavedCalibration } from '../tuning/saved-calibration';
import { localFolder, namesIn, writeWhole } from './disk';

/** A dot keeps what is in it from being taken for results. */
const FOLDER = '.calibration';
const ENDING = '.noise.json';

/** Keeps a benchmark's latest calibration for the editor. */
export function saveCalibration(root: string, calibration: SavedCalibration): void {
  const path = join(localFolder(root), FOLDER, calibration.benchmark + ENDING);
  writeWhole(root, path, `${JSON.stringify(calibration, null, 2)}\n`);
}

export async function readCalibrations(root: string): Promise<SavedCalibration[]> {
  const folder = join(root, '.hotpath', FOLDER);
  const names = namesIn(folder).filter((name) => name.endsWith(ENDING));
  if (names.length === 0) return [];
  // Most projects have none, and need not pay for loading zod.
  const { parseCalibration } = await import('../tuning/saved-calibration');
  const texts = await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8').catch(() => '')));
  return texts.flatMap((text) => parseCalibration(text) ?? []);
}
