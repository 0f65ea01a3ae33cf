import { hasCode, type Notice, note, ofSeverity } from '../common/notice';
import type { State } from '../common/state';
import { Job, type Steps } from '../common/steps';
import { someOf } from '../common/wording';
import { findSection } from '../policy/catalogue';
import type { Policy, SectionRules } from '../policy/model';
import type { Comparison, Outcome, Verdict } from '../results/comparison';
import { type CheckedBudgets, checkBudgets, isBlockingBudget, isBrokenBudget } from './budgets';
import { applicableSections, compareSections } from './compared-sections';
import type { Check, Decided, JudgedSection, Judgement } from './model';
import { NoticeLog } from './notice-log';
import { keepRecordedWarnings, limitedSaved, reviewSaved } from './recorded/limits';
import { repeatRecorded, unreadableNotice } from './recorded/repeat';
import { noticesOnResults, reviewConditions, reviewRuns } from './run-evidence';
import { countRows } from './section';
import { reviewBudgetedPresence } from './section-evidence';
import { findWarnings } from './warnings';

const NO_BUDGETS: CheckedBudgets = {
  rules: 0,
  checks: [],
  unchecked: [],
  notes: [],
  anyChecked: false,
  invalid: new Map(),
};

const begun = new WeakMap<Policy, WeakMap<Comparison, Job<Judgement>>>();

/** The one judge. It is pure and cheap, because it runs on every keystroke in a policy. */
export function judge(comparison: Comparison, policy: Policy | undefined): Judgement {
  const job = policy && begun.get(policy)?.get(comparison);
  return (job ?? new Job(judging(comparison, policy))).finish();
}

/** For results so large that judging them at once would hold up typing. `judge` takes over whatever has been done. */
export function beginJudging(comparison: Comparison, policy: Policy): Job<Judgement> {
  const jobs = begun.get(policy) ?? new WeakMap<Comparison, Job<Judgement>>();
  const job = jobs.get(comparison) ?? new Job(judging(comparison, policy));
  begun.set(policy, jobs.set(comparison, job));
  return job;
}

function* judging(comparison: Comparison, policy: Policy | undefined): Steps<Judgement> {
  const { recorded } = comparison;
  const withoutPolicy = () => (recorded ? repeatRecorded(comparison, recorded) : unjudged(comparison));
  const decided = policy ? yield* applyPolicy(comparison, policy) : withoutPolicy();
  return { ...decided, state: stateOf(decided) };
}

/** A judgement with what the results alone could not show, such as that newer ones were passed over. */
export function withDoubts(judgement: Judgement, doubts: readonly Notice[]): Judgement {
  // A saved comparison may have recorded the same.
  const notices = doubts.filter((doubt) => !judgement.warnings.some(({ message }) => message === doubt.message));
  if (notices.length === 0) return judgement;
  const { policy, blocking } = judgement;
  const problems = [...judgement.problems, ...ofSeverity(notices, 'problem')];
  const verdict = { ...judgement.verdict, invalid: judgement.verdict.invalid + ofSeverity(notices, 'problem').length };
  const decided: Decided = {
    ...judgement,
    problems,
    verdict,
    warnings: [...judgement.warnings, ...ofSeverity(notices, 'warning')],
    notes: [...judgement.notes, ...ofSeverity(notices, 'note')],
    check: policy ? prCheckOf(policy, verdict, blocking) : judgement.check,
  };
  return { ...decided, state: stateOf(decided) };
}

export interface ExitOptions {
  /** Findings count only where they fail the pull request check. */
  readonly check?: boolean;
  /** Any warning counts. */
  readonly strict?: boolean;
}

/** Whether the command line exits 0. */
export function passes({ state, warnings, policy, check }: Judgement, options: ExitOptions = {}): boolean {
  if (state === 'invalid' || state === 'not_judged' || (options.strict && warnings.length > 0)) return false;
  return options.check ? policy !== undefined && check !== 'failure' : state !== 'regressed';
}

function stateOf({ verdict, problems, warnings, policy, comparison }: Decided): State {
  if (problems.length > 0) return 'invalid';
  if (verdict.regressed) return 'regressed';
  // The change that adds a benchmark must be able to pass, although nothing can be compared yet.
  const isNew = hasCode(warnings, 'new-benchmark');
  const wouldApply = policy ? applicableSections(policy, comparison).length > 0 : comparison.recorded !== undefined;
  if (!verdict.judged && !(isNew && wouldApply)) return 'not_judged';
  return warnings.length > 0 ? 'passed_with_warnings' : 'passed';
}

function* applyPolicy(comparison: Comparison, policy: Policy): Steps<Decided> {
  const log = new NoticeLog(policy);
  const saved = limitedSaved(comparison);
  if (saved) reviewSaved(comparison, saved, log);
  reviewRuns(comparison, log);
  const unreadable = saved?.unreadable && unreadableNotice(saved.unreadable);
  if (unreadable) {
    log.incomplete.add(unreadable.message);
    log.add(unreadable);
  }
  const headUnreadable = unreadable?.severity === 'problem';
  const budgets = headUnreadable ? NO_BUDGETS : checkBudgets(comparison, log);
  const sections = headUnreadable ? [] : yield* compareSections(comparison, budgets.invalid, log);
  if (!saved) reviewBudgetedPresence(comparison, log);
  reviewConditions(comparison, sections, log);
  const said = [...log.of('problem'), ...log.of('warning')];
  for (const notice of yield* findWarnings(comparison, { sections, anyBudgetChecked: budgets.anyChecked, said }))
    log.add(notice);
  keepRecordedWarnings(comparison, log);

  const problems = log.of('problem');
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
    total(sections, 'regression', ({ failCheck }) => failCheck.value) + broken.filter(isBlockingBudget).length;
  if (!verdict.judged && log.incomplete.size + problems.length + budgets.rules === 0) {
    const lines = comparison.sections.flatMap(({ id }) => (findSection(id) ? `[${id}]` : []));
    const remedy = lines.length > 0 ? ` To judge them, add ${someOf(lines)}.` : '';
    const message = `Nothing in the ${policy.dialect} applies to these ${comparison.head.tool} results.${remedy}`;
    log.add(note('nothing-applies', message));
  }
  return {
    comparison,
    policy,
    sections,
    problems,
    verdict,
    blocking,
    status: statusOf(comparison),
    budgets: { rules: budgets.rules, checks: budgets.checks, unchecked: budgets.unchecked, notes: budgets.notes },
    skipped: [...log.skipped],
    incomplete: [...log.incomplete],
    warnings: log.of('warning'),
    notes: log.of('note'),
    check: prCheckOf(policy, verdict, blocking),
    comments:
      policy.prComment.value === 'always' ||
      verdict.regressed ||
      verdict.improvements > 0 ||
      saved?.unreadable !== undefined,
  };
}

function total(sections: readonly JudgedSection[], outcome: Outcome, also?: (rules: SectionRules) => boolean): number {
  const counts = (rules: SectionRules) => rules.judged.value && (also?.(rules) ?? true);
  return sections.reduce((sum, section) => sum + countRows(section, outcome, counts), 0);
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

function unjudged(comparison: Comparison): Decided {
  const notices = noticesOnResults(comparison);
  const problems = ofSeverity(notices, 'problem');
  return {
    comparison,
    problems,
    warnings: ofSeverity(notices, 'warning'),
    notes: ofSeverity(notices, 'note'),
    status: statusOf(comparison),
    sections: [],
    budgets: { rules: 0, checks: [], unchecked: [], notes: [] },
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
