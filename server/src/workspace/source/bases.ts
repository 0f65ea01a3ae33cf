import { join, relative, resolve } from 'node:path';
import { isRooted, suffixesOf, tidyPath } from '../../source/reported-path';
import { foldersUp, isInside } from '../paths';
import { topOf } from '../root';

export interface PathGuess {
  readonly path: string;
  /** It starts where the result says. The others are tried only where the crate's name agrees. */
  readonly direct: boolean;
}

/** The folders that a reported path may start from. A root may lie inside a larger repository. */
export class SourceBases {
  /** The root, and the folders above it as far as the repository's or the workspace's top. */
  private readonly upward: readonly string[];
  private readonly repository: string;

  constructor(
    private readonly root: string,
    boundary: string,
  ) {
    const folders = foldersUp(root);
    this.repository = topOf(root);
    const above = folders.filter((folder) => isInside(this.repository, folder) || isInside(boundary, folder));
    this.upward = [...new Set([...above, boundary])];
  }

  folders(sourceRoot: string | undefined): string[] {
    return [...new Set([...this.stated(sourceRoot), ...this.upward])];
  }

  /** The files that a reported path may mean, likeliest first. They may lie anywhere. */
  readings(file: string, sourceRoot: string | undefined): PathGuess[] {
    const tidied = tidyPath(file);
    const folders = this.folders(sourceRoot);
    const direct = isRooted(tidied) ? [resolve(tidied)] : this.stated(sourceRoot).map((base) => join(base, tidied));
    const endings = isRooted(tidied) ? suffixesOf(tidied) : [tidied];
    const paths = new Set([...direct, ...endings.flatMap((ending) => folders.map((base) => join(base, ending)))]);
    return Array.from(paths, (path) => ({ path, direct: direct.includes(path) }));
  }

  /** A test of text alone, which every reported path that can mean this file passes. */
  mayMean(path: string, sourceRoot: string | undefined): (file: string) => boolean {
    const whole = tidyPath(path);
    const endings = this.folders(sourceRoot).map((base) => `/${tidyPath(relative(base, path))}`);
    return (file) => {
      const tidied = tidyPath(file);
      if (isRooted(tidied)) return tidied === whole || endings.some((ending) => tidied.endsWith(ending));
      return whole.endsWith(tidied.startsWith('../') ? tidied.slice(tidied.lastIndexOf('../') + 2) : tidied);
    };
  }

  private stated(sourceRoot: string | undefined): string[] {
    if (!sourceRoot) return [this.root];
    const below = tidyPath(sourceRoot);
    return [resolve(this.root, below), resolve(this.repository, below), this.root];
  }
}
