import { type DriftVersion, driftText } from '../render/baseline';
import { builtInPolicy } from '../tuning/built-in-policy';
import { withDrift } from '../tuning/drift';
import { readAppliedPolicy } from '../workspace/applied-policy';
import { benchmarkWithBaseline } from '../workspace/baseline';
import { baselineHistory } from '../workspace/baseline-history';
import { findRoot } from '../workspace/root';
import type { TuningOptions } from './measuring-commands';
import { print, printJson } from './output';

export async function showDrift(options: TuningOptions & { readonly check?: boolean }): Promise<void> {
  const root = findRoot(process.cwd());
  const benchmark = benchmarkWithBaseline(root, options.benchmark);
  const { versions: history, notes } = await baselineHistory(root, benchmark);
  const last = history.at(-1);
  if (!last) throw new Error('A history ends with the baseline on disk.');
  const policy = readAppliedPolicy(root, benchmark, last.run, options.policy)?.policy ?? builtInPolicy(last.run);
  const versions = withDrift(history, policy).map(
    ([{ facts, savedIn }, drift]): DriftVersion => ({ savedIn, ...facts, ...drift }),
  );
  if (options.format === 'text') print(driftText(benchmark, versions, notes));
  else
    printJson({
      benchmark,
      versions: versions.map(({ savedIn, ...rest }) => ({ saved_in: savedIn ?? null, ...rest })),
      notes,
    });

  const latest = versions.at(-1);
  // What could not be compared is not known to have held.
  if (options.check && latest && latest.regressions + latest.notes.length + notes.length > 0) process.exitCode = 1;
}
