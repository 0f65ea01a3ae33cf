import { homedir } from 'node:os';
import { InputError } from '../input-error';
import { judge } from '../judge/judge';
import { pairRuns } from '../judge/pair';
import type { Policy } from '../policy/model';
import { escapeControls } from '../render/escape';
import { describeMachine } from '../results/machine';
import type { Run } from '../results/model';
import { baselineText } from '../results/stored/baseline';
import { someOf } from '../wording';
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
  const fault = faultOf(run, readAppliedPolicy(root, benchmark, run, options.policy)?.policy);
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

  const revealing = [...new Set(run.tables.flatMap(({ entries }) => entries.map(({ key }) => key)))].filter(mayReveal);
  if (revealing.length > 0) {
    printError(
      `Entries are matched by name, so these are saved as they are; check them before you commit: ${someOf(revealing)}.`,
    );
  }
}

/** A failed case would be missing from the baseline, and a broken harness would be the measure of every later run. */
function faultOf(run: Run, policy: Policy | undefined): string | undefined {
  const sanity = policy && { ...policy, sections: [], budgets: policy.budgets.filter((rule) => rule.sanity) };
  if (run.tables.every(({ entries }) => entries.length === 0))
    return run.problems[0]?.message ?? 'It measured nothing.';
  return judge(pairRuns(run, []), policy?.dialect === 'gate' ? sanity : policy).problems[0]?.message;
}

function mayReveal(key: string): boolean {
  return key.includes('://') || (homedir().length > 1 && key.includes(homedir()));
}
