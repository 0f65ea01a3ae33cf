import { realpathSync } from 'node:fs';
import { InputError } from '../common/input-error';
import { dialectOf } from '../policy/catalogue';
import { describeMachine, type Run } from '../results/model';
import { FORMAT_VERSION } from '../results/stored/version';
import { builtInPolicy } from '../tuning/built-in-policy';
import { calibrate, RUNS } from '../tuning/calibrate';
import type { SavedCalibration } from '../tuning/saved-calibration';
import { readBenchmarksFile } from '../workspace/benchmarks-file';
import { thisMachine } from '../workspace/machine';
import { labelOf } from '../workspace/paths';
import { policyPath } from '../workspace/policy-file';
import type { RecipeChoices } from '../workspace/run/recipe';
import { asksForRounds } from '../workspace/run/rounds';
import type { Progress } from '../workspace/run/side';
import { policyFor, requireUsablePolicy } from './policies';
import { type Request, selectRun } from './select';

const IN_ROUNDS =
  'This benchmark is measured in rounds, which allow for noise themselves. Raise a threshold only for runs without them.';

/** Runs of unchanged code. */
export interface Repeats {
  readonly runs: readonly Run[];
  readonly benchmark: string;
  /** Empty when the results do not say. */
  readonly machine: string;
}

export async function measureRepeats(
  root: string,
  request: RecipeChoices & Pick<Request, 'policy'> & { readonly runs: number },
  progress: Progress,
): Promise<Repeats> {
  requireEnough(request.runs);
  const [{ readRecipe }, { measureRepeatedly }] = await Promise.all([
    import('../workspace/run/recipe'),
    import('../workspace/run/measure'),
  ]);
  const recipe = await readRecipe(root, request);
  requireUsablePolicy(root, recipe.benchmark, request.policy);
  const runs = await measureRepeatedly(root, recipe, request.runs, progress);
  return { runs, benchmark: recipe.benchmark, machine: describeMachine(thisMachine()) };
}

export async function readRepeats(root: string, paths: readonly string[], name?: string): Promise<Repeats> {
  requireEnough(paths.length);
  const runs: Run[] = [];
  const seen = new Set<string>();
  let benchmark: string | undefined;
  for (const path of paths) {
    const { run, benchmark: own } = await selectRun(root, { head: path, benchmark: name });
    const tool = runs[0]?.tool ?? run.tool;
    if (tool !== run.tool) throw new InputError(`${path}: it comes from ${run.tool}, and ${paths[0]} from ${tool}.`);
    if (seen.has(realpathSync(path)))
      throw new InputError(`${path}: it is given twice, and a run shows no noise against itself.`);
    seen.add(realpathSync(path));
    runs.push(run);
    benchmark ??= own;
  }
  const machines = new Set(runs.map(({ conditions }) => describeMachine(conditions)).filter(Boolean));
  return { runs, benchmark: benchmark ?? 'default', machine: [...machines].join(' and ') };
}

/** Calibrates the policy that applies. With none, `saved` is for the file that `init` would write. */
export async function calibratePolicy(root: string, { runs, benchmark, machine }: Repeats, explicit?: string) {
  const [first] = runs;
  if (!first) throw new Error('A calibration needs runs.');
  const applied = policyFor({ root, benchmark, head: first, explicit });
  const calibration = calibrate(runs, applied?.policy ?? builtInPolicy(first));
  const entry = (await readBenchmarksFile(root)).benchmarks.find(({ name }) => name === benchmark);
  const inRounds = entry !== undefined && asksForRounds(entry);
  const notes = [...calibration.notes, ...(inRounds ? [IN_ROUNDS] : [])];
  const saved: SavedCalibration = {
    version: FORMAT_VERSION,
    benchmark,
    policy: labelOf(root, applied?.path ?? policyPath(root, dialectOf(first.tool))),
    machine,
    date: new Date().toISOString(),
    runs: runs.length,
    sections: (inRounds ? [] : calibration.sections).map(({ section, entries, rounds, noisiest }) => ({
      section,
      entries,
      rounds,
      noisiest: [...noisiest],
    })),
  };
  return { calibration: { ...calibration, notes }, saved, hasPolicy: applied !== undefined };
}

function requireEnough(count: number): void {
  if (count >= RUNS.fewest && count <= RUNS.most) return;
  throw new InputError(
    `Calibration takes ${RUNS.fewest} to ${RUNS.most} runs of unchanged code, not ${count}; give their paths, or make them with --runs.`,
  );
}
