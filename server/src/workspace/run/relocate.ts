import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative, resolve } from 'node:path';
import { orNothing } from '../disk';
import { foldersUp, isInside } from '../paths';

/** Where an absolute path may start: at a word, after punctuation, or after an option such as `-I`. */
const PATH_START = /(?<=^|[\s"'`=:;,<>(|&@]|(?:^|\s)-\w|file:\/\/)(?:\/(?!\/)|[A-Za-z]:[\\/])/g;
const PATH_END = /[\s"'`:;,<>)|&\\/]|$/g;
const LONGEST_PATH = 4096;

/** An absolute path into the repository would have the baseline run the working tree's code. This moves each one. */
export class Relocation {
  /** Places in the repository that the baseline was sent to and lacks, from the repository's top. */
  readonly missing = new Set<string>();
  /** Folders of `PATH` that the baseline lacks, where it finds the working tree's programs. */
  readonly shared = new Set<string>();
  readonly #originals = new Map<string, string>();

  constructor(
    readonly repository: string,
    readonly tree: string,
  ) {}

  /** The same place in the checkout as an absolute path in the working tree. One outside the repository stays. */
  inCheckout(path: string): string {
    const inside = this.#inRepository(path);
    return inside === undefined ? path : join(this.tree, inside);
  }

  /** Each path in the checkout with the text that it replaced, longest first. */
  originals(): (readonly [moved: string, original: string])[] {
    return [...new Map([[this.tree, this.repository], ...this.#originals])].sort(([a], [b]) => b.length - a.length);
  }

  /** A prepare step may have made what was missing. */
  forgetMissing(): void {
    this.missing.clear();
    this.shared.clear();
  }

  /** The text may be one path, a list of them, or a whole command for a shell. */
  inText(text: string): string {
    let moved = '';
    let done = 0;
    for (const { index } of text.matchAll(PATH_START)) {
      const path = index < done ? undefined : longestExisting(text.slice(index, index + LONGEST_PATH));
      const inside = path === undefined ? undefined : this.#inRepository(path);
      if (path === undefined || inside === undefined) continue;
      const absent = foldersUp(join(this.tree, inside)).findLast((place) => !existsSync(place));
      if (absent) this.missing.add(relative(this.tree, absent));
      this.#originals.set(join(this.tree, inside), path);
      moved += text.slice(done, index) + join(this.tree, inside);
      done = index + path.length;
    }
    return moved + text.slice(done);
  }

  /** Tools that git ignores, such as a virtual environment's, must still be found. */
  inProgramPath(folders: string): string {
    const moved = folders.split(delimiter).map((folder) => {
      const inside = isAbsolute(folder) && existsSync(folder) ? this.#inRepository(folder) : undefined;
      if (inside === undefined) return folder;
      if (existsSync(join(this.tree, inside))) return join(this.tree, inside);
      this.shared.add(folder);
      return folder;
    });
    return moved.join(delimiter);
  }

  /** Links are followed only as far as the repository: those within it are the baseline's to resolve. */
  #inRepository(path: string): string | undefined {
    for (const folder of foldersUp(resolve(path)).reverse()) {
      const real = orNothing(() => realpathSync.native(folder));
      if (real && isInside(this.repository, real)) return join(relative(this.repository, real), relative(folder, path));
    }
    return undefined;
  }
}

/** Names may hold spaces and punctuation, so only the disk can tell where a path ends. */
function longestExisting(text: string): string | undefined {
  const ends = [...text.matchAll(PATH_END)].map(({ index }) => text.slice(0, index));
  return ends.findLast((path) => !/[\\/]$/.test(path) && existsSync(path));
}
