import { realpathSync } from 'node:fs';
import { InputError, messageOf } from '../common/input-error';
import { calibrationJson, calibrationText } from '../render/calibration';
import type { Run } from '../results/model';
import { describeMachine } from '../results/model';
import { FORMAT_VERSION } from '../results/stored/version';
import { policyFor, requireUsablePolicy } from '../service/policies';
import { selectRun } from '../service/select';
import { builtInPolicy } from '../tuning/built-in-policy';
import { calibrate, RUNS } from '../tuning/calibrate';
import { saveCalibration } from '../workspace/calibration-file';
import { thisMachine } from '../workspace/machine';
import type { TuningOptions } from './options';
import { print, printError, printJson } from './output';
import { watched } from './watch';

interface Measured {
  readonly runs: readonly Run[];
  readonly benchmark?: string;
  readonly machine: string;
}

/** With `--runs` the words are a command, and otherwise the paths of results. */
export async function runCalibrate(
  root: string,
  words: readonly string[],
  options: TuningOptions & { readonly runs?: number },
): Promise<void> {
  const count = options.runs ?? words.length;
  if (count < RUNS.fewest || count > RUNS.most) {
    throw new InputError(
      `Calibration takes ${RUNS.fewest} to ${RUNS.most} runs of unchanged code, not ${count}; give their paths, or make them with --runs.`,
    );
  }

  const measured = options.runs ? await measure(root, words, count, options) : await read(root, words, options);
  const [first] = measured?.runs ?? [];
  if (!measured || !first) return;

  const { runs, machine, benchmark = 'default' } = measured;
  const applied = policyFor({ root, benchmark, head: first, explicit: options.policy });
  const calibration = calibrate(runs, applied?.policy ?? builtInPolicy(first));
  if (options.format === 'json') printJson(calibrationJson(calibration, machine));
  else print(calibrationText(calibration, machine));
  if (!applied) printError('No policy applies, so every section was calibrated with its built-in settings.');
  if (calibration.sections.length === 0)
    throw new InputError('No section has an entry to judge in these runs, so there is no threshold to suggest.');
  if (!applied?.path) return;

  const sections = calibration.sections.map(({ section, entries, noisiest }) => ({
    section,
    entries,
    noisiest: [...noisiest],
  }));
  const about = { benchmark, policy: applied.label, machine, date: new Date().toISOString(), runs: runs.length };
  try {
    saveCalibration(root, { version: FORMAT_VERSION, ...about, sections });
  } catch (error) {
    printError(`The suggestion was not kept for the editor: ${messageOf(error)}`);
  }
}

async function measure(
  root: string,
  command: readonly string[],
  times: number,
  { benchmark, policy }: TuningOptions,
): Promise<Measured | undefined> {
  const [{ readRecipe }, { measureRepeatedly }] = await Promise.all([
    import('../workspace/run/recipe'),
    import('../workspace/run/measure'),
  ]);
  const recipe = await readRecipe(root, { benchmark, command });
  requireUsablePolicy(root, recipe.benchmark, policy);
  const done = await watched((watch) => measureRepeatedly(root, recipe, times, watch));
  return done && { runs: done.result, benchmark: recipe.benchmark, machine: describeMachine(thisMachine()) };
}

async function read(root: string, paths: readonly string[], options: TuningOptions): Promise<Measured> {
  const runs: Run[] = [];
  const seen = new Set<string>();
  let benchmark: string | undefined;
  for (const path of paths) {
    const { run, benchmark: own } = await selectRun(root, { head: path, benchmark: options.benchmark });
    const tool = runs[0]?.tool ?? run.tool;
    if (tool !== run.tool) throw new InputError(`${path}: it comes from ${run.tool}, and ${paths[0]} from ${tool}.`);
    if (seen.has(realpathSync(path)))
      throw new InputError(`${path}: it is given twice, and a run shows no noise against itself.`);
    seen.add(realpathSync(path));
    runs.push(run);
    benchmark ??= own;
  }
  const machines = new Set(runs.map(({ conditions }) => describeMachine(conditions)).filter(Boolean));
  return { runs, benchmark, machine: [...machines].join(' and ') };
}
