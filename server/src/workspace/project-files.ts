import { existsSync, readdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { ProjectFiles } from '../authoring/model';
import { orNothing } from './disk';

/** The files of the project whose `hotpath/` folder holds the given one. */
export function filesAround(file: string): ProjectFiles {
  const root = dirname(dirname(file));
  return {
    exists: (path) => existsSync(resolve(root, path)),
    list: (folder) =>
      (orNothing(() => readdirSync(resolve(root, folder), { withFileTypes: true })) ?? []).map((entry) => ({
        name: entry.name,
        isFolder: entry.isDirectory(),
      })),
  };
}
