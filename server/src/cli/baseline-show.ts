import { baselineMarkdown } from '../render/baseline';
import { allowancesOf } from '../tuning/limits';
import { readAppliedPolicy } from '../workspace/applied-policy';
import { benchmarkWithBaseline, readBaseline } from '../workspace/baseline';
import { findRoot } from '../workspace/root';
import type { TuningOptions } from './measuring-commands';
import { print, printJson } from './output';

export async function showBaseline(options: TuningOptions): Promise<void> {
  const root = findRoot(process.cwd());
  const benchmark = benchmarkWithBaseline(root, options.benchmark);
  const { run, facts } = await readBaseline(root, benchmark);
  const values = allowancesOf(run, readAppliedPolicy(root, benchmark, run, options.policy)?.policy);
  const uncommitted = run.uncommitted === true;
  if (options.format === 'json') printJson({ benchmark, ...facts, uncommitted, values });
  else print(baselineMarkdown(benchmark, facts, values, uncommitted));
}
