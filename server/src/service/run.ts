import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../common/input-error';
import { problem } from '../common/notice';
import type { BenchmarkEntry } from '../policy/benchmarks';
import type { Dialect } from '../policy/catalogue';
import { dialectOf } from '../policy/catalogue';
import type { Run } from '../results/model';
import { BENCHMARKS_FILE, benchmarksAt, readBenchmarksFile } from '../workspace/benchmarks-file';
import { resultsFolder } from '../workspace/disk';
import { git } from '../workspace/git';
import { topOf } from '../workspace/root';
import { findCommits } from '../workspace/run/commits';
import { type Against, measureAgainst } from '../workspace/run/measure';
import { type RecipeChoices, readRecipe } from '../workspace/run/recipe';
import type { Progress } from '../workspace/run/side';
import type { Benchmark, Unjudged } from './model';
import { policyFor, requireUsablePolicy } from './policies';
import { recordSides } from './recording';
import { type Request, resolvePolicyFrom, selectBenchmark } from './select';
import { policyAtCommit } from './target-rules';

export interface RunRequest extends RecipeChoices, Against, Pick<Request, 'policy' | 'policyFrom'> {
  /** Looks for the causes, if something regressed. */
  readonly explain?: boolean;
}

/** Measures one benchmark against its baseline, and judges what that stored. */
export async function runBenchmark(root: string, request: RunRequest, progress: Progress): Promise<Benchmark> {
  const recipe = await readRecipe(root, request);
  const { benchmark } = recipe;
  requireUsablePolicy(root, benchmark, request.policy);
  const target = await resolvePolicyFrom(root, request);
  // The rounds go on until the rules that will judge have their answer. Which file that is depends on the tool.
  const atTarget = async (dialect: Dialect) =>
    target &&
    policyAtCommit((args) => git(topOf(root), args), target.commit, {
      root,
      benchmark,
      dialect,
      explicit: request.policy,
    });
  const rules = { policy: await atTarget('policy'), gate: await atTarget('gate') };
  const policyOf = (head: Run) =>
    (rules[dialectOf(head.tool)] ?? policyFor({ root, benchmark, head, explicit: request.policy }))?.policy;
  await measureAgainst(root, recipe, { ...request, policyOf }, progress);

  const side = (name: string) => join(resultsFolder(root, benchmark), name);
  const base = [side('base'), side('base-after')].filter(existsSync);
  const judged = await selectBenchmark(root, { ...request, head: side('head'), base });
  for (const { message } of await recordSides(root, recipe, judged.judgement.comparison)) progress.onWarning(message);
  if (!request.explain || judged.judgement.state !== 'regressed') return judged;
  return (await import('./explain')).withExplanation(judged, request, progress);
}

/** Runs each benchmark that has a `command`. One that fails does not keep the others from being measured. */
export async function runAll(root: string, request: RunRequest, progress: Progress): Promise<(Benchmark | Unjudged)[]> {
  const { benchmarks, failure } = await readBenchmarksFile(root);
  const names = runnable(benchmarks);
  if (names.length === 0) throw new InputError(failure ?? `${BENCHMARKS_FILE}: no benchmark has a \`command\` to run.`);
  const results: (Benchmark | Unjudged)[] = [];
  for (const [index, name] of names.entries()) {
    const onStep = (step: string) => progress.onStep(`${name} (${index + 1} of ${names.length}): ${step}`);
    try {
      results.push(await runBenchmark(root, { ...request, benchmark: name }, { ...progress, onStep }));
    } catch (error) {
      if (!(error instanceof InputError) || progress.signal.aborted) throw error;
      progress.onWarning(error.message);
      results.push({ name, problem: problem('failed-run', error.message, { subject: 'head' }) });
    }
  }
  return [...results, ...(await removedBenchmarks(root, request, names))];
}

/** A change must not pass by deleting the benchmark that it slows down. */
async function removedBenchmarks(root: string, request: RunRequest, names: readonly string[]): Promise<Unjudged[]> {
  const target = await resolvePolicyFrom(root, request);
  if (!target) return [];
  const namesAt = async (commit: string) => runnable((await benchmarksAt(root, commit)) ?? []);
  // The target may have gained a benchmark since this branch left it.
  const { base } = await findCommits(root, request.against, request.exact ?? false);
  const [wanted, before] = [await namesAt(target.commit), await namesAt(base)];
  return wanted
    .filter((name) => before.includes(name) && !names.includes(name))
    .map((name) => {
      const message = `This change removes the benchmark \`${name}\`, which \`${target.name}\` measures. Put it back, or have the change judged by its own rules.`;
      return { name, problem: problem('missing-head', message, { subject: 'head' }) };
    });
}

function runnable(benchmarks: readonly BenchmarkEntry[]): string[] {
  return benchmarks.filter(({ command }) => command).map(({ name }) => name);
}
