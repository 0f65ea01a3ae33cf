import type { Policy } from '../policy/model';
import type { Comparison, Outcome, Verdict } from '../results/comparison';
import { type CheckedBudgets, checkBudgets, isBlockingBudget, isBrokenBudget } from './budgets';
import { compareSections } from './compared-sections';
import type { Check, JudgedSection, Judgement } from './model';
import { limitedBody, reviewBody } from './recorded/limits';
import { repeatRecorded, unreadableSentence } from './recorded/repeat';
import { Remarks } from './remarks';
import { reviewConditions, reviewRuns, runRemarks } from './run-evidence';
import { reviewBudgetedPresence } from './section-evidence';

const NO_BUDGETS: CheckedBudgets = { rules: 0, checks: [], notes: [], anyChecked: false, invalid: new Map() };

/** The one judge. It is pure and cheap, because it runs on every keystroke in a policy. */
export function judge(comparison: Comparison, policy: Policy | undefined): Judgement {
  const { recorded } = comparison;
  if (!policy) return recorded ? repeatRecorded(comparison, recorded) : unjudged(comparison);

  const remarks = new Remarks(policy);
  const body = limitedBody(comparison);
  if (body) reviewBody(comparison, body, remarks);
  reviewRuns(comparison, remarks);
  const headUnreadable = body?.unreadable !== undefined && body.unreadable.side !== 'base';
  if (body?.unreadable) {
    const message = unreadableSentence(body.unreadable);
    remarks.incomplete.add(message);
    if (headUnreadable) remarks.fail({ key: 'head', message });
  }
  const budgets = headUnreadable ? NO_BUDGETS : checkBudgets(comparison, remarks);
  const sections = headUnreadable ? [] : compareSections(comparison, budgets.invalid, remarks);
  if (!body) reviewBudgetedPresence(comparison, remarks);
  reviewConditions(comparison, sections, remarks);

  const { problems } = remarks;
  const broken = budgets.checks.filter(isBrokenBudget);
  const regressions = total(sections, 'regression');
  const verdict: Verdict = {
    judged: sections.length > 0 || budgets.anyChecked,
    regressed: regressions > 0 || broken.length > 0,
    regressions,
    improvements: total(sections, 'improvement'),
    budgetsBroken: broken.length,
    inconclusive: total(sections, 'inconclusive'),
    invalid: problems.length,
  };
  const blocking =
    total(
      sections.filter(({ rules }) => rules.failCheck.value),
      'regression',
    ) + broken.filter(isBlockingBudget).length;
  if (!verdict.judged && remarks.incomplete.size + problems.length + budgets.rules === 0) {
    remarks.notes.add(`Nothing in the ${policy.dialect} applies to these ${comparison.head.tool} results.`);
  }
  return {
    comparison,
    policy,
    sections,
    problems,
    verdict,
    blocking,
    status: statusOf(comparison),
    budgets: { rules: budgets.rules, checks: budgets.checks, notes: budgets.notes },
    skipped: [...remarks.skipped],
    incomplete: [...remarks.incomplete],
    notes: [...remarks.notes],
    check: prCheckOf(policy, verdict, blocking),
    comments:
      policy.prComment.value === 'always' ||
      verdict.regressed ||
      verdict.improvements > 0 ||
      body?.unreadable !== undefined,
  };
}

function total(sections: readonly JudgedSection[], outcome: Outcome): number {
  return sections.reduce((sum, { rules, counts }) => sum + (rules.judged.value ? counts[outcome] : 0), 0);
}

function prCheckOf({ prCheck, dialect }: Policy, verdict: Verdict, blocking: number): Check {
  if (prCheck.value === 'off') return 'none';
  // A gate fails closed. hotpath's own check knows nothing of our problems, but they rule out a success.
  const fails = blocking > 0 || (dialect === 'gate' && verdict.invalid > 0);
  if (fails && prCheck.value !== 'report') return 'failure';
  if (prCheck.value === 'failures_only') return 'none';
  return verdict.judged && !verdict.regressed && verdict.invalid === 0 ? 'success' : 'neutral';
}

function statusOf({ recorded, baselines }: Comparison): Judgement['status'] {
  return recorded?.status ?? (baselines.length > 0 ? 'compared' : 'no_baseline');
}

function unjudged(comparison: Comparison): Judgement {
  const { notes, problems } = runRemarks(comparison);
  return {
    comparison,
    notes,
    problems,
    status: statusOf(comparison),
    sections: [],
    budgets: { rules: 0, checks: [], notes: [] },
    skipped: [],
    incomplete: [],
    verdict: {
      judged: false,
      regressed: false,
      regressions: 0,
      improvements: 0,
      budgetsBroken: 0,
      inconclusive: 0,
      invalid: problems.length,
    },
    check: 'none',
    blocking: 0,
    comments: false,
  };
}

/** Whether the command line exits 0. With `checkOnly`, findings count only where they fail the pull request check. */
export function passes({ verdict, check, policy }: Judgement, checkOnly = false): boolean {
  if (!verdict.judged || verdict.invalid > 0) return false;
  return checkOnly ? policy !== undefined && check !== 'failure' : !verdict.regressed;
}
