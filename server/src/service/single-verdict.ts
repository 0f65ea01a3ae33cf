// What a benchmark that was measured alone comes to. The command line and the code lens both take it from here.
import { problem, warning } from '../common/notice';
import { shown } from '../common/wording';
import { judge, withDoubts } from '../judge/judge';
import type { Judgement } from '../judge/model';
import type { Policy } from '../policy/model';
import { comparedRows } from '../render/single';
import type { Comparison } from '../results/comparison';
import { pairRuns } from '../results/pair';
import { builtInPolicy } from '../tuning/built-in-policy';
import type { SingleRun } from '../workspace/single-store';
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
  const errors = gate?.error !== undefined && !gate.policy ? [problem('invalid-gate', gate.error)] : [];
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
