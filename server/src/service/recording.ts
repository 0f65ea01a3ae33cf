// Adds to a benchmark's history: results that the user names, an imported file, and what `run` and `bisect` measure.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { groupBy } from '../common/group-by';
import { InputError } from '../common/input-error';
import { hasCode, messagesOf, type Notice, note, ofSeverity } from '../common/notice';
import { someOf } from '../common/wording';
import { readActionData } from '../history/import';
import { COMMIT_ID, type MeasuredTable, tablesOf } from '../history/measurement';
import { variantsOf } from '../policy/model';
import type { Comparison } from '../results/comparison';
import { READ_LIMITS, tooLarge } from '../results/input/limits';
import type { Run } from '../results/model';
import { revealingKeys } from '../results/stored/baseline';
import { readBenchmarksFile } from '../workspace/benchmarks-file';
import { dateOfCommit, requireCommit } from '../workspace/commit-order';
import { statsOf } from '../workspace/disk';
import { commitOf, git, headCommit } from '../workspace/git';
import { addMeasurement } from '../workspace/history-store';
import { thisMachine } from '../workspace/machine';
import { isInside } from '../workspace/paths';
import { changesSince, findRepository } from '../workspace/run/commits';
import type { Recipe } from '../workspace/run/recipe';
import { rulesOfBenchmark } from './history';
import { selectRun } from './select';

/** Stores the results at `head`, or the latest, as a measurement of a commit. */
export async function addToHistory(root: string, request: { head?: string; benchmark?: string; commit?: string }) {
  const { run, benchmark, label } = await selectRun(root, request);
  const problems = ofSeverity(run.notices, 'problem');
  if (run.tables.every(({ entries }) => entries.length === 0))
    throw new InputError(`${label}: it holds no value to record. ${problems[0]?.message ?? ''}`.trim());
  if (run.uncommitted && request.commit === undefined) {
    throw new InputError(
      `${label}: it was measured with uncommitted changes, so it belongs to no commit. Commit them and measure again, or pass --commit.`,
    );
  }
  const commit = await commitMeant(root, request.commit ?? run.commit);
  const notices = messagesOf(problems).map((message) => note('problem', `The results have a problem: ${message}`));
  if ((request.commit ?? run.commit) === undefined && (await git(root, ['status', '--porcelain', '-uno'])).stdout)
    notices.push(note('uncommitted', 'The working tree has changes, but the results are recorded as those of HEAD.'));
  const added = await record(root, benchmark, commit, run);
  return { benchmark, commit, from: label, added, notices: [...notices, ...revealingNotices(run)] };
}

/** Stores every run of github-action-benchmark's `data.js`. Nothing is stored unless all of it can be read. */
export async function importHistory(root: string, path: string, benchmark?: string) {
  const stats = statsOf(path);
  if (!stats?.isFile()) throw new InputError(`${path}: ${stats ? 'it is not a file' : 'there is no such file'}.`);
  if (stats.size > READ_LIMITS.documentBytes) throw new InputError(`${path}: ${tooLarge(READ_LIMITS.documentBytes)}.`);
  const { suites, notices } = await readActionData(legacyHookDecode(readFileSync(path)), benchmark).catch((error) => {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}.`) : error;
  });
  const benchmarks = suites.map(({ suite, benchmark, measurements }) => {
    const added = measurements.filter((measurement) => addMeasurement(root, benchmark, measurement)).length;
    return { benchmark, suite, runs: measurements.length, added };
  });
  return { benchmarks, notices };
}

/** Adds the sides that `run` measured. */
export function recordSides(root: string, recipe: Recipe, comparison: Comparison): Promise<Notice[]> {
  const { head, baselines, notices } = comparison;
  // Either side may have run the other's code, which does no harm only where both are one commit.
  const isOneCommit = !head.uncommitted && baselines.every(({ commit }) => commit === head.commit);
  const isSound = (run: Run) => !run.uncommitted && !isDoubted(run.notices);
  const sides = isDoubted(notices) && !isOneCommit ? [] : [...baselines, head].filter(isSound);
  return recordRuns(
    root,
    recipe,
    sides.flatMap((run) => (run.commit ? { commit: run.commit, run } : [])),
  );
}

/** Adds the runs that stand for their commits. Failing to must not cost the verdict, so that is only said. */
export async function recordRuns(
  root: string,
  recipe: Recipe,
  runs: readonly { commit: string; run: Run }[],
): Promise<Notice[]> {
  try {
    for (const [commit, own] of groupBy(runs, ({ commit }) => commit)) {
      if (!(await standsForCommit(root, recipe, commit))) continue;
      for (const { run } of own) await record(root, recipe.benchmark, commit, run);
    }
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [note('not-recorded', `The results were not added to the history. ${error.message}`)];
  }
}

/** Whether figures may be wrong, or of other code than their commit's. */
export function isDoubted(notices: readonly Notice[]): boolean {
  return ofSeverity(notices, 'problem').length > 0 || hasCode(ofSeverity(notices, 'warning'), 'same-code');
}

/** Whether measuring a commit by this recipe runs its whole suite, with the harness that it has itself. */
async function standsForCommit(root: string, recipe: Recipe, commit: string): Promise<boolean> {
  const { benchmarks } = await readBenchmarksFile(root);
  const whole = benchmarks.find(({ name }) => name === recipe.benchmark)?.command ?? recipe.command;
  if (!isDeepStrictEqual(whole, recipe.command)) return false;
  if (recipe.harness.length === 0) return true;
  const repository = await findRepository(root);
  const { changed } = await changesSince(repository, commit);
  return !changed.some((file) => recipe.harness.some((path) => isInside(path, join(repository, file))));
}

/** Says whether the measurement is new. Results that do not state their machine are taken to be from this one. */
async function record(root: string, benchmark: string, commit: string, run: Run): Promise<boolean> {
  const measuredAt = new Date(Date.parse(run.createdAt ?? '') || Date.now()).toISOString();
  const here = thisMachine();
  const { cpu = here.cpu, cores = here.cores, os = here.os } = run.conditions;
  const date = (await dateOfCommit(root, commit)) ?? measuredAt;
  const tables = figuresOf(root, benchmark, run);
  return addMeasurement(root, benchmark, { commit, date, measuredAt, machine: { cpu, cores, os }, tables });
}

/** A run's figures, with each percentile that the policy judges. */
export function figuresOf(root: string, benchmark: string, run: Run, policy?: string): MeasuredTable[] {
  const sections = run.tables.map(({ section }) => section);
  const rulesOf = rulesOfBenchmark(root, benchmark, sections, policy);
  const variants = sections.flatMap((section) => rulesOf(section) ?? []).flatMap(variantsOf);
  return tablesOf(
    run,
    variants.flatMap(({ metrics }) => metrics.value),
  );
}

/** A full id will do even where git does not know it, as in a job that only collects results. */
async function commitMeant(root: string, revision: string | undefined): Promise<string> {
  if (revision === undefined) {
    const head = await headCommit(root);
    if (head) return head;
    throw new InputError('The results name no commit, and git has none checked out here; pass --commit.');
  }
  const isFullId = COMMIT_ID.test(revision) && revision.length >= 40;
  return isFullId ? ((await commitOf(root, revision)) ?? revision) : requireCommit(root, revision);
}

function revealingNotices(run: Run): Notice[] {
  const keys = revealingKeys(run, homedir());
  const message = `Entries are matched by name, so these are stored as they are; check them before you push: ${someOf(keys)}.`;
  return keys.length > 0 ? [note('revealing-keys', message)] : [];
}
