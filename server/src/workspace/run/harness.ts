import { createHash } from 'node:crypto';
import { cpSync, lstatSync, lutimesSync, readdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../common/input-error';
import { isPresent } from '../disk';
import { isInside, labelOf } from '../paths';
import { isBuild } from './builds';
import { realFolder, unignoredFiles } from './commits';

/** The working tree's benchmark files. Paths start from the top of the repository. */
export interface Harness {
  readonly paths: readonly string[];
  readonly files: readonly string[];
  /** SHA-256 of the files' names and contents. */
  readonly hash: string;
}

export async function readHarness(repository: string, root: string, chosen: readonly string[]): Promise<Harness> {
  const paths = [...new Set(chosen.map((path) => checked(repository, realFolder(root), path)))];
  const listed = await Promise.all(paths.map((path) => filesIn(repository, path)));
  const files = [...new Set(listed.flat())].sort();
  const hash = createHash('sha256');
  for (const file of files) {
    const path = join(repository, file);
    const content = lstatSync(path).isSymbolicLink() ? readlinkSync(path) : readFileSync(path);
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return { paths, files, hash: hash.digest('hex') };
}

/** A folder is replaced whole, so that a case which the working tree deleted does not run in the baseline. */
export function copyHarness({ paths, files }: Harness, repository: string, tree: string): void {
  for (const path of paths) rmSync(placeIn(tree, path), { recursive: true, force: true });
  const now = new Date();
  for (const file of files) {
    const copy = placeIn(tree, file);
    cpSync(join(repository, file), copy, { verbatimSymlinks: true });
    // Some systems keep the time of the original, and a build tool would then take its cache for current.
    lutimesSync(copy, now, now);
  }
}

function checked(repository: string, root: string, path: string): string {
  const label = labelOf(repository, path);
  const refuse = (cause: string) => new InputError(`${labelOf(root, path)}: this harness path ${cause}.`);
  if (!isInside(repository, path) || label.split('/').includes('.git'))
    throw refuse("is not among the repository's files");
  if (isInside(path, root)) throw refuse('is the whole project, so the baseline would be the working tree');
  if (!isPresent(path)) throw refuse('does not exist');
  return label;
}

/** What git ignores in a folder stays behind. An ignored path that is named outright may be data, but never a build. */
async function filesIn(repository: string, path: string): Promise<string[]> {
  const known = (await unignoredFiles(repository, path)).filter((file) => isPresent(join(repository, file)));
  if (known.length > 0) return known.flatMap((file) => everyFile(repository, file));
  const ignored = everyFile(repository, path);
  if (!ignored.some((file) => isBuild(repository, join(repository, file)))) return ignored;
  throw new InputError(
    `${path}: this harness path is a build of the working tree, so both sides would run the same code. Take it out of \`harness\`, and build it in \`prepare\`.`,
  );
}

function everyFile(repository: string, path: string): string[] {
  if (!lstatSync(join(repository, path)).isDirectory()) return [path];
  return readdirSync(join(repository, path)).flatMap((name) =>
    name === '.git' ? [] : everyFile(repository, join(path, name)),
  );
}

/** A link in the baseline could lead a write back to the user's files. */
function placeIn(tree: string, path: string): string {
  let folder = dirname(join(tree, path));
  while (!isPresent(folder)) folder = dirname(folder);
  if (isInside(tree, realpathSync(folder))) return join(tree, path);
  throw new InputError(`${path}: in the baseline, this harness path lies behind a link that leaves the repository.`);
}
