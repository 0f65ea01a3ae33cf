import { homedir } from 'node:os';
import { InputError } from '../common/input-error';
import { someOf } from '../common/wording';
import { escapeControls } from '../render/escape';
import { describeMachine } from '../results/machine';
import { baselineText, revealingKeys } from '../results/stored/baseline';
import { baselineFault } from '../tuning/baseline-fault';
import { readAppliedPolicy } from '../workspace/applied-policy';
import { writeBaseline } from '../workspace/baseline';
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
