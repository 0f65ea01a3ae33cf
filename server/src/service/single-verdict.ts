// What a benchmark that was measured alone comes to. The command line and the code lens both take it from here.
import { isDeepStrictEqual } from 'node:util';
import { problem, warning } from '../common/notice';
import { shown } from '../common/wording';
import { judge, withDoubts } from '../judge/judge';
import type { Judgement } from '../judge/model';
import type { Policy } from '../policy/model';
import { comparedRows } from '../render/single';
import type { Comparison } from '../results/comparison';
import { pairRuns } from '../results/pair';
import { builtInPolicy } from '../tuning/built-in-policy';
import { hashChanges, type SingleRun } from '../workspace/single-store';
import { NOT_CODE } from './checkout';
import type { AppliedPolicy } from './policies';

interface SingleVerdict {
  readonly judgement: Judgement;
  readonly policy: AppliedPolicy;
}

/** The gate's thresholds decide. Where it judges none of these entries, the user still asked, so the built-in ones do. */
export function judgeAlone(comparison: Comparison, gate: AppliedPolicy | undefined): SingleVerdict {
  const byGate = gate?.policy && judge(comparison, thresholdsOf(gate.policy, comparison));
  if (gate && byGate && comparedRows(byGate).length > 0) return { judgement: byGate, policy: gate };
  const policy = thresholdsOf(builtInPolicy(comparison.head), comparison);
  const errors = gate?.error !== undefined && !gate.policy ? [problem('invalid-policy', gate.error)] : [];
  return {
    judgement: withDoubts(judge(comparison, policy), errors),
    policy: { policy, label: 'built-in thresholds', state: 'valid', unsaved: false },
  };
}

/** Its warning keeps it from ever reading as a pass of the whole suite, wherever it is saved or shown. */
export function verdictOn(single: SingleRun, gate: AppliedPolicy | undefined): SingleVerdict {
  const { name, against, commit, base, head, notices } = single;
  const message = `Only ${shown(name)} was measured, against ${shown(against)} at ${commit.slice(0, 7)}. This says nothing of the other benchmarks, or of budgets.`;
  return judgeAlone(pairRuns(head, [base], [warning('one-benchmark', message), ...notices]), gate);
}

export function hashCodeChanges(repository: string, commit: string): Promise<SingleRun['changes']> {
  return hashChanges(repository, commit, (file) => !NOT_CODE.test(file));
}

/** Whether the code on disk is no longer what was measured. */
export async function hasChangedSince({ commit, changes }: SingleRun, repository: string): Promise<boolean> {
  return !isDeepStrictEqual(changes, await hashCodeChanges(repository, commit));
}

/** The rest of a gate is about the whole suite: budgets, what is missing from it, and the check. */
function thresholdsOf(policy: Policy, { sections }: Comparison): Policy {
  return {
    ...policy,
    sections: policy.sections.filter(({ spec }) => sections.some(({ id }) => id === spec.id)),
    budgets: [],
    onMissing: { value: 'list' },
    onAdded: { value: 'list' },
    prCheck: { value: 'off' },
  };
}
