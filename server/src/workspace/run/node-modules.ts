import { mkdirSync, readdirSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isPresent, orNothing } from '../disk';
import { isInside } from '../paths';
import { ignoredPaths } from './commits';

/** Lets a checkout use the packages that the working tree has installed. Those of the repository itself stay its own. */
export async function linkNodeModules(repository: string, tree: string): Promise<void> {
  function link(folder: string): void {
    mkdirSync(join(tree, folder));
    for (const name of readdirSync(join(repository, folder))) {
      const path = join(folder, name);
      const real = orNothing(() => realpathSync.native(join(repository, path)));
      // The other hidden folders are caches, which the sides must not share.
      if (!real || !statSync(real).isDirectory() || (name.startsWith('.') && name !== '.bin')) continue;
      const own = relative(repository, real);
      const isOwn = isInside(repository, real) && !own.split(sep).includes('node_modules');
      if (name.startsWith('@')) link(path);
      else symlinkSync(isOwn ? join(tree, own) : real, join(tree, path), 'junction');
    }
  }
  for (const path of await ignoredPaths(repository)) {
    const isModules = /(?:^|\/)node_modules\/?$/.test(path);
    if (isModules && isPresent(join(tree, path, '..')) && !isPresent(join(tree, path))) link(path);
  }
}
