import { groupBy } from '../../common/group-by';
import { InputError } from '../../common/input-error';
import { note } from '../../common/notice';
import { someOf } from '../../common/wording';
import { withContent } from '../../results/input/content';
import { at, textOf } from '../../results/input/json';
import { parseJson } from '../../results/input/parse-json';
import { folderOf, nameOf, type ResultFile } from '../../results/input/result-file';
import { leftoverNotes } from '../../results/leftovers';
import type { Case, Reading } from '../../results/reading';
import type { FolderOptions, TreeReading } from '../tool';
import { criterionCase } from './read';

const OWN_FILES = new Set(['benchmark.json', 'estimates.json', 'sample.json', 'tukey.json']);

/** One saved measurement of one case: a folder such as `group/function/new`. */
interface Saved {
  readonly folder: string;
  readonly files: ReadonlyMap<string, ResultFile>;
}

export async function readCriterionTree(
  files: readonly ResultFile[],
  options: FolderOptions,
): Promise<TreeReading | undefined> {
  const isOwn = (file: ResultFile) => OWN_FILES.has(nameOf(file.path));
  const folders = [...groupBy(files.filter(isOwn), (file) => folderOf(file.path))].map(([folder, own]) => ({
    folder,
    files: new Map(own.map((file) => [nameOf(file.path), file])),
  }));
  // Other tools' results may be called `benchmark.json` too, so one such name is not enough.
  if (!folders.some((saved) => saved.files.size > 1)) return undefined;
  const tree = folders.filter((saved) => nameOf(saved.folder) !== 'change' || saved.files.has('benchmark.json'));
  if (tree.length === 0) return undefined;
  return { reading: await readBaseline(tree, options), others: files.filter((file) => !isOwn(file)) };
}

async function readBaseline(tree: readonly Saved[], options: FolderOptions): Promise<Reading> {
  const baseline = options.savedBaseline ?? 'new';
  // A folder with the files at its top is itself one saved measurement.
  const chosen = tree.filter(({ folder }) => nameOf(folder) === baseline || (folder === '' && !options.savedBaseline));
  if (chosen.length === 0) {
    const present = [...new Set(tree.map(({ folder }) => nameOf(folder)))].filter(Boolean).sort();
    const remedy = present.length > 0 ? `choose one of ${present.join(', ')}` : 'name the `criterion` folder';
    throw new InputError(`${options.label}: Criterion saved no baseline named \`${baseline}\` here, so ${remedy}.`);
  }

  const byFolder = new Map(tree.map((saved) => [saved.folder, saved]));
  const cases: Case[] = [];
  const copies: string[] = [];
  const dated: { name: string; modified?: number }[] = [];
  for (const saved of chosen) {
    const { key, ...read } = await readSaved(saved);
    cases.push({ key, ...read });
    dated.push({ name: key, modified: saved.files.get('estimates.json')?.modified });
    const latest = byFolder.get(`${saved.folder.slice(0, -baseline.length)}new`);
    if (baseline !== 'new' && latest && (await isCopy(saved, latest))) copies.push(key);
  }
  const copyNote = `In ${options.label}, \`${baseline}\` is a plain copy of \`new\` for ${someOf(copies)}, so comparing the two cannot show a change. Run \`cargo bench -- --save-baseline NAME\` on the old code and \`--baseline NAME\` on the new.`;
  return {
    format: 'criterion',
    cases,
    notices: [...(copies.length > 0 ? [note('copied-baseline', copyNote)] : []), ...leftoverNotes(dated)],
  };
}

async function readSaved(saved: Saved): Promise<Case & { key: string }> {
  let key = folderOf(saved.folder) || 'all';
  try {
    const benchmark = await jsonOf(saved, 'benchmark.json');
    const named = textOf(at(benchmark, 'full_id'));
    if (!named)
      return {
        key,
        sections: {},
        failure: 'has no `benchmark.json` that names it, so delete its folder if it is stale',
      };
    key = named;
    return {
      ...criterionCase(benchmark, await jsonOf(saved, 'estimates.json'), await jsonOf(saved, 'sample.json')),
      key,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { key, sections: {}, failure: `cannot be read from ${error.message.replace(/\.$/, '')}` };
  }
}

async function isCopy(first: Saved, second: Saved): Promise<boolean> {
  const [one, other] = [first, second].map((saved) => saved.files.get('estimates.json'));
  if (!one || one.size !== other?.size) return false;
  const startOf = (file: ResultFile) => withContent(file, async (content) => content.start);
  return (await startOf(one)) === (await startOf(other));
}

async function jsonOf(saved: Saved, name: string): Promise<unknown> {
  const file = saved.files.get(name);
  return file && withContent(file, async (content) => parseJson(await content.text()));
}
