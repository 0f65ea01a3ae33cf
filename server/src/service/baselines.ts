import { homedir } from 'node:os';
import { InputError } from '../common/input-error';
import type { DriftVersion } from '../render/baseline';
import { describeMachine } from '../results/model';
import { baselineText, revealingKeys } from '../results/stored/baseline';
import { allowancesOf, baselineFault } from '../tuning/baseline';
import { builtInPolicy } from '../tuning/built-in-policy';
import { withDrift } from '../tuning/drift';
import { baselineHistory, benchmarkWithBaseline, readBaseline, writeBaseline } from '../workspace/baseline';
import { baselineFolder, sideLabel } from '../workspace/discovery';
import { headCommit } from '../workspace/git';
import { thisMachine } from '../workspace/machine';
import { policyFor } from './policies';
import { type Request, selectRun } from './select';

type BaselineRequest = Pick<Request, 'benchmark' | 'policy'>;

/** Stores the latest head, or the results at `head`, as the benchmark's baseline. */
export async function saveBaseline(root: string, request: BaselineRequest & { head?: string; reason: string }) {
  const reason = request.reason.trim();
  if (!reason) throw new InputError('The reason is empty; say why this is the new baseline, for whoever reviews it.');
  const { run, benchmark, label, paths } = await selectRun(root, request);
  const fault = baselineFault(run, policyFor({ root, benchmark, head: run, explicit: request.policy })?.policy);
  if (fault) throw new InputError(`${label}: it cannot be used as a baseline. ${fault}`);

  const facts = {
    reason,
    commit: run.commit ?? (await headCommit(root)),
    date: new Date().toISOString(),
    machine: describeMachine(run.conditions) || `not stated; saved on ${describeMachine(thisMachine())}`,
  };
  const path = writeBaseline(root, benchmark, baselineText(run, benchmark, facts));
  const folder = baselineFolder(root, benchmark);
  const overriddenBy = paths.slice(0, -1).flatMap((side) => (side.path === folder ? [] : [sideLabel(root, side)]));
  const revealing = revealingKeys(run, homedir());
  return { path, benchmark, from: label, facts, uncommitted: run.uncommitted === true, revealing, overriddenBy };
}

/** The baseline's values, each with the limit that the policy gives it. */
export async function describeBaseline(root: string, request: BaselineRequest) {
  const benchmark = benchmarkWithBaseline(root, request.benchmark);
  const { run, facts } = await readBaseline(root, benchmark);
  const values = allowancesOf(run, policyFor({ root, benchmark, head: run, explicit: request.policy })?.policy);
  return { benchmark, facts, uncommitted: run.uncommitted === true, values };
}

/** Each version of the baseline in git's history, against the first. */
export async function baselineDrift(root: string, request: BaselineRequest) {
  const benchmark = benchmarkWithBaseline(root, request.benchmark);
  const { versions: history, notes } = await baselineHistory(root, benchmark);
  const head = history.at(-1)?.run;
  if (!head) throw new Error('A history ends with the baseline on disk.');
  const policy = policyFor({ root, benchmark, head, explicit: request.policy })?.policy ?? builtInPolicy(head);
  const versions = withDrift(history, policy).map(
    ([{ facts, savedIn }, drift]): DriftVersion => ({ savedIn, ...facts, ...drift }),
  );
  const latest = versions.length > 1 ? versions.at(-1) : undefined;
  // What could not be compared, or was not judged, is not known to have held.
  const hasHeld = !latest || (latest.judged && latest.regressions + latest.notes.length === 0);
  const holds = hasHeld && notes.length === 0;
  return { benchmark, versions, notes, holds };
}
