import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../common/input-error';
import type { Run } from '../results/model';
import { BENCHMARKS_FILE, readBenchmarksFile } from '../workspace/benchmarks-file';
import { type Against, measureAgainst } from '../workspace/run/measure';
import { type RecipeChoices, readRecipe } from '../workspace/run/recipe';
import type { Watch } from '../workspace/run/side';
import type { Benchmark } from './model';
import { policyFor, requireUsablePolicy } from './policies';
import { type Request, selectBenchmark, type Unjudged } from './select';

export interface RunRequest extends RecipeChoices, Against, Pick<Request, 'policy'> {}

/** Measures one benchmark against its baseline, and judges what that stored. */
export async function runBenchmark(root: string, request: RunRequest, watch: Watch): Promise<Benchmark> {
  const recipe = await readRecipe(root, request);
  const { benchmark } = recipe;
  requireUsablePolicy(root, benchmark, request.policy);
  const policyOf = (head: Run) => policyFor({ root, benchmark, head, explicit: request.policy })?.policy;
  await measureAgainst(root, recipe, { ...request, policyOf }, watch);

  const side = (name: string) => join(root, '.hotpath', benchmark, name);
  const base = [side('base'), side('base-after')].filter(existsSync);
  return selectBenchmark(root, { ...request, head: side('head'), base });
}

/** Runs each benchmark that has a `command`. One that fails does not keep the others from being measured. */
export async function runAll(root: string, request: RunRequest, watch: Watch): Promise<(Benchmark | Unjudged)[]> {
  const { benchmarks, failure } = await readBenchmarksFile(root);
  const names = benchmarks.filter(({ command }) => command).map(({ name }) => name);
  if (names.length === 0) throw new InputError(failure ?? `${BENCHMARKS_FILE}: no benchmark has a \`command\` to run.`);
  const results: (Benchmark | Unjudged)[] = [];
  for (const [index, name] of names.entries()) {
    const onStep = (step: string) => watch.onStep(`${name} (${index + 1} of ${names.length}): ${step}`);
    try {
      results.push(await runBenchmark(root, { ...request, benchmark: name }, { ...watch, onStep }));
    } catch (error) {
      if (!(error instanceof InputError) || watch.signal.aborted) throw error;
      watch.onWarning(error.message);
      results.push({ name, error: error.message });
    }
  }
  return results;
}
