import { homedir } from 'node:os';
import { InputError } from '../common/input-error';
import { someOf } from '../common/wording';
import { baselineMarkdown, type DriftVersion, driftText } from '../render/baseline';
import { escapeControls } from '../render/escape';
import { describeMachine } from '../results/model';
import { baselineText, revealingKeys } from '../results/stored/baseline';
import { allowancesOf, baselineFault } from '../tuning/baseline';
import { builtInPolicy } from '../tuning/built-in-policy';
import { withDrift } from '../tuning/drift';
import { readAppliedPolicy } from '../workspace/applied-policy';
import { baselineHistory, benchmarkWithBaseline, readBaseline, writeBaseline } from '../workspace/baseline';
import { headCommit } from '../workspace/git';
import { thisMachine } from '../workspace/machine';
import { findRoot } from '../workspace/root';
import type { TuningOptions } from './measuring-commands';
import { loadOneRun } from './one-run';
import { print, printError, printJson } from './output';

interface SaveOptions extends TuningOptions {
  readonly reason: string;
  readonly head?: string;
}

export async function saveBaseline(options: SaveOptions): Promise<void> {
  const reason = options.reason.trim();
  if (!reason) throw new InputError('The reason is empty; say why this is the new baseline, for whoever reviews it.');
  const root = findRoot(process.cwd());
  const { run, benchmark, label } = await loadOneRun(root, options.head, options.benchmark);
  const fault = baselineFault(run, readAppliedPolicy(root, benchmark, run, options.policy)?.policy);
  if (fault) throw new InputError(`${label}: it is no sound baseline. ${fault}`);

  const facts = {
    reason,
    commit: run.commit ?? (await headCommit(root)),
    date: new Date().toISOString(),
    machine: describeMachine(run.conditions) || `not stated; saved on ${describeMachine(thisMachine())}`,
  };
  const path = writeBaseline(root, benchmark, baselineText(run, benchmark, facts));
  if (options.format === 'json') printJson({ path, benchmark, from: label, ...facts, commit: facts.commit ?? null });
  else print(`Saved ${escapeControls(label)} as ${path}. Commit it to share it.\n`);

  if (run.uncommitted) printError('It was measured with uncommitted changes, so commit those with it.');
  const revealing = revealingKeys(run, homedir());
  if (revealing.length > 0) {
    printError(
      `Entries are matched by name, so these are saved as they are; check them before you commit: ${someOf(revealing)}.`,
    );
  }
}

export async function showBaseline(options: TuningOptions): Promise<void> {
  const root = findRoot(process.cwd());
  const benchmark = benchmarkWithBaseline(root, options.benchmark);
  const { run, facts } = await readBaseline(root, benchmark);
  const values = allowancesOf(run, readAppliedPolicy(root, benchmark, run, options.policy)?.policy);
  const uncommitted = run.uncommitted === true;
  if (options.format === 'json') printJson({ benchmark, ...facts, uncommitted, values });
  else print(baselineMarkdown(benchmark, facts, values, uncommitted));
}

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
