import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../common/input-error';

/** The root's `.hotpath/`. One that we create is kept out of git. */
export function localFolder(root: string): string {
  const folder = join(root, '.hotpath');
  try {
    if (mkdirSync(folder, { recursive: true })) writeFileSync(join(folder, '.gitignore'), '*\n');
  } catch (error) {
    throw new InputError(`.hotpath: the folder cannot be created (${messageOf(error)}).`);
  }
  return folder;
}
