import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError, messageOf } from '../../common/input-error';
import type { Run } from '../../results/model';
import { thisMachine } from '../machine';
import { isInside, labelOf } from '../paths';
import { fingerprintOf, type RunRecord, writeRunRecord } from '../run-record';
import { useBuildCache } from './build-cache';
import { doubtsBeforeMeasuring, doubtsOn } from './doubts';
import { copyHarness, readHarness } from './harness';
import type { Recipe } from './recipe';
import { Relocation } from './relocate';
import { type Commits, findCommits } from './repository';
import { candidateSide, measureSide, prepareSide, type Side, type Watch } from './side';
import { replaceResults } from './staging';
import { withWorktree } from './worktree';

export interface Against {
  readonly against: string;
  readonly exact?: boolean;
}

/** Measures baseline, candidate, baseline, and makes the results `.hotpath/<benchmark>/`. */
export async function measureAgainst(
  root: string,
  recipe: Recipe,
  { against, exact = false }: Against,
  watch: Watch,
): Promise<void> {
  const commits = await findCommits(root, against, exact);
  const harness = await readHarness(commits.repository, root, recipe.harness);
  const doubts = doubtsBeforeMeasuring(recipe, commits, against);
  for (const doubt of doubts) watch.onWarning(doubt);
  await replaceResults(root, recipe.benchmark, async (folder) => {
    const sides = await withWorktree(commits, async (tree) => {
      copyHarness(harness, commits.repository, tree);
      const relocation = new Relocation(commits.repository, tree);
      const baseline = { ...baselineSide(root, recipe, commits, tree), relocation };
      try {
        return await measureInTurn(recipe, baseline, candidateSide(root), commits, folder, watch);
      } finally {
        const found = doubtsOn(relocation, recipe);
        for (const doubt of found) watch.onWarning(doubt);
        doubts.push(...found);
      }
    });
    watch.signal.throwIfAborted();
    const { paths, hash } = harness;
    writeRunRecord(folder, { against, exact, machine: thisMachine(), harness: { paths, hash }, sides, doubts });
  });
}

/** Measures the working tree several times, for its noise. The results stay in `.hotpath/.calibration/<benchmark>/`. */
export function measureRepeatedly(root: string, recipe: Recipe, times: number, watch: Watch): Promise<Run[]> {
  return replaceResults(root, join('.calibration', recipe.benchmark), async (folder) => {
    const side = candidateSide(root);
    const runs: Run[] = [];
    for (let turn = 1; turn <= times; turn++) {
      watch.onStep(`Measuring run ${turn} of ${times}`);
      const out = join(folder, `run-${turn}`);
      await prepareSide(recipe, side, out, watch.signal);
      runs.push(await measureSide(recipe, side, out, watch));
    }
    return runs;
  });
}

async function measureInTurn(
  recipe: Recipe,
  baseline: Side,
  candidate: Side,
  { base, head, uncommitted }: Commits,
  folder: string,
  watch: Watch,
): Promise<RunRecord['sides']> {
  const turns = [
    { name: 'base', side: baseline, what: `the baseline, ${base.slice(0, 7)}`, state: { commit: base } },
    { name: 'head', side: candidate, what: 'the working tree', state: { commit: head, uncommitted } },
    { name: 'base-after', side: baseline, what: 'the baseline again', state: { commit: base } },
  ];
  const sides: Record<string, RunRecord['sides'][string]> = {};
  let prepared = candidate;
  try {
    for (const [index, { name, side, what, state }] of turns.entries()) {
      watch.signal.throwIfAborted();
      watch.onStep(`Measuring ${what} (${index + 1} of ${turns.length})`);
      const out = join(folder, name);
      // Every turn prepares, since what is installed is shared, and the other side has replaced it.
      prepared = side;
      await prepareSide(recipe, side, out, watch.signal);
      const run = await measureSide(recipe, side, out, watch);
      sides[name] = { ...state, createdAt: new Date().toISOString(), fingerprint: fingerprintOf(run) };
    }
  } finally {
    if (recipe.prepare && prepared !== candidate)
      await restore(recipe, candidate, join(folder, '..', 'restore'), watch);
  }
  return sides;
}

/** The user would otherwise go on working with the baseline's package installed. */
async function restore(recipe: Recipe, candidate: Side, out: string, watch: Watch): Promise<void> {
  try {
    watch.signal.throwIfAborted();
    watch.onStep('Preparing the working tree again');
    await prepareSide(recipe, candidate, out, watch.signal);
  } catch (error) {
    const cause = watch.signal.aborted ? '' : `${messageOf(error)} `;
    watch.onWarning(`${cause}If \`prepare\` installs something, run it again: the baseline's may still be installed.`);
  }
}

function baselineSide(root: string, { cwd }: Recipe, { repository, base }: Commits, tree: string): Side {
  const place = (path: string) => (isInside(repository, path) ? join(tree, relative(repository, path)) : path);
  const absent = [root, cwd].find((folder) => !isInside(repository, folder) || !existsSync(place(folder)));
  if (absent)
    throw new InputError(`${labelOf(repository, absent)}: the baseline ${base.slice(0, 7)} has no such folder.`);
  return { name: 'The baseline', root: place(root), place, env: useBuildCache(root, tree, place(root)) };
}
