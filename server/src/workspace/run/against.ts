import { existsSync, rmSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../common/input-error';
import { type Notice, warning } from '../../common/notice';
import type { RunRecord } from '../../results/stored/run-record';
import { benchmarksAt } from '../benchmarks-file';
import { watchCode } from '../code-changes';
import { orNothing, resultsFolder } from '../disk';
import { thisMachine } from '../machine';
import { isInside, labelOf } from '../paths';
import { failedRunFile, sideRecordOf, writeFailedRun, writeRunRecord } from '../run-record';
import { isCode } from './builds';
import { type Commits, existsAt, findCommits } from './commits';
import { readHarness } from './harness';
import { isHarness, type Recipe, wordsOf } from './recipe';
import { type Progress, SideError, type Sides, withSides } from './side';
import { saveRun } from './store';

export interface Against {
  readonly against: string;
  readonly exact?: boolean;
}

/** The part of the record that depends on how the sides were measured. */
type Measured = Omit<RunRecord, 'against' | 'exact' | 'machine' | 'harness'>;

/** Measures the sides in some order, into the folders `base`, `head` and perhaps `base-after` of `folder`. */
export type Schedule = (sides: Sides, commits: Commits, folder: string) => Promise<Measured>;

/** Finds the baseline, has the schedule measure it and the working tree, and saves that as `.hotpath/<benchmark>/`. */
export async function recordAgainst(
  root: string,
  recipe: Recipe,
  { against, exact = false }: Against,
  progress: Progress,
  schedule: Schedule,
): Promise<void> {
  const commits = await findCommits(root, against, exact);
  const { paths, hash } = await readHarness(commits.repository, root, recipe.harness);
  const doubts = sameCode(recipe, commits, against);
  for (const { message } of doubts) progress.onWarning(message);
  const codeAfter = await watchCode(commits.repository, commits.head);

  const measureAndSave = async (sides: Sides) => {
    let folder = join(sides.scratch, 'both');
    const measured = await schedule(sides, commits, folder).catch(async (error: unknown) => {
      if (!(error instanceof SideError && error.neverWorked && (await isNewBenchmark(root, recipe, commits))))
        throw error;
      progress.onWarning(error.message);
      progress.onStep('The baseline has no such benchmark, so measuring the working tree alone');
      folder = join(sides.scratch, 'alone');
      return measureAlone(sides, commits, folder);
    });
    const notices = [...doubts, ...(measured.notices ?? []), ...(await sides.notices())];
    const { changes, notices: edits } = await codeAfter();
    progress.signal.throwIfAborted();
    const method = { against, exact, machine: thisMachine(), harness: { paths, hash } };
    // Code that was edited meanwhile is that of no commit.
    const { head } = measured.sides;
    if (head && edits.length > 0) measured.sides.head = { ...head, uncommitted: true };
    writeRunRecord(folder, { ...method, ...measured, changes, notices: [...notices, ...edits] });
    const kept = await saveRun(folder, resultsFolder(root, recipe.benchmark));
    if (kept) progress.onWarning(`Files that no run wrote were in the way, and are now in ${labelOf(root, kept)}.`);
    orNothing(() => rmSync(failedRunFile(root, recipe.benchmark)));
  };
  await withSides(root, recipe, progress, (sides) =>
    measureAndSave(sides).catch((error: unknown) => {
      if (!progress.signal.aborted) orNothing(() => writeFailedRun(root, recipe.benchmark, messageOf(error)));
      throw error;
    }),
  );
}

const OUR_SETTINGS = /(?:^|\/)hotpath\/[^/]+\.toml$/;

export function sameCode(recipe: Recipe, { repository, changed }: Commits, against: string): Notice[] {
  const code = changed.filter((file) => !OUR_SETTINGS.test(file));
  if (!code.every((file) => isHarness(recipe, join(repository, file)))) return [];
  const message =
    code.length === 0
      ? `No code has changed since \`${against}\`, so both sides are the same. To measure the last commit, run against \`HEAD~1\`.`
      : 'Only the harness has changed, so both sides are the same code. List only the benchmark itself in `harness`.';
  return [warning('same-code', message)];
}

const measureAlone: Schedule = async ({ workingTree }, { base, head, uncommitted }, folder) => {
  const run = await workingTree.measure(join(folder, 'head'));
  const message = `The baseline ${base.slice(0, 7)} does not have this benchmark, so the working tree was measured alone. It will be compared once it is merged. To compare it now, list its files in \`harness\`.`;
  return {
    sides: { head: sideRecordOf(run, { commit: head, uncommitted }) },
    notices: [warning('new-benchmark', message)],
  };
};

/** A baseline that fails is excused only where git shows that the benchmark came later. Any other failure is an error. */
async function isNewBenchmark(root: string, recipe: Recipe, commits: Commits): Promise<boolean> {
  const benchmarks = await benchmarksAt(root, commits.base);
  const earlier = benchmarks?.find(({ name }) => name === recipe.benchmark)?.command;
  if (!benchmarks || (earlier && !isDeepStrictEqual(earlier, recipe.command))) return false;
  return (!earlier && !recipe.isTyped) || namesAddedFile(recipe, commits);
}

/** As `node bench.js` names `bench.js`, `pytest benches` all that is in it, and `cargo bench --bench words` `words.rs`. */
async function namesAddedFile(recipe: Recipe, { repository, base, changed }: Commits): Promise<boolean> {
  const { cwd } = recipe;
  const words = wordsOf(recipe);
  const files = changed.map((file) => join(repository, file)).filter(existsSync);
  const named = [
    ...[cwd, ...words.map((word) => resolve(cwd, word))].filter((path) => files.some((file) => isInside(path, file))),
    ...files.filter((file) => isCode(file) && words.slice(1).includes(basename(file, extname(file)))),
  ];
  for (const path of named) {
    if (isInside(repository, path) && !(await existsAt(repository, base, path))) return true;
  }
  return false;
}
