import { type About, type Notice, type NoticeSeverity, ofSeverity } from '../common/notice';
import type { BudgetRule, OnProblem, Policy } from '../policy/model';
import { matches } from '../policy/pattern';

/** Collects what a judgement has to say besides its findings, each thing once. */
export class NoticeLog {
  /** These two are fields of the JSON. What they hold is told to people as notices. */
  readonly skipped = new Set<string>();
  readonly incomplete = new Set<string>();
  readonly #notices = new Map<string, Notice>();
  readonly #entriesAtFault = new Set<string>();

  constructor(readonly policy: Policy) {}

  /** A gate fails on what was not measured, where hotpath passes over it. */
  get failsClosed(): boolean {
    return this.policy.dialect === 'gate';
  }

  of(severity: NoticeSeverity): Notice[] {
    return ofSeverity([...this.#notices.values()], severity);
  }

  /** Keeps a notice, unless it is about an entry that its resource ignores. */
  add(notice: Notice): void {
    if (this.excuses(notice)) return;
    const { severity, subject, resource, message } = notice;
    this.#notices.set(`${severity}\n${severity === 'problem' ? subject : ''}\n${message}`, notice);
    if (resource && severity === 'problem') this.#entriesAtFault.add(`${resource}\n${subject}`);
  }

  /** A notice that a setting such as `on_conditions = "fail"` turns into a problem. */
  raise(on: OnProblem, notice: Notice): void {
    this.add(on === 'fail' ? { ...notice, severity: 'problem' } : notice);
  }

  /** A notice on something that was not measured, which in a gate is a problem. */
  unmeasured(notice: Notice): void {
    this.raise(this.failsClosed ? 'fail' : 'list', notice);
  }

  /** One fault gives one problem: a case that failed is not also missing. */
  isAtFault(resource: string, key: string): boolean {
    return this.#entriesAtFault.has(`${resource}\n${key}`);
  }

  excuses({ resource, subject }: About): boolean {
    if (resource === undefined || subject === undefined) return false;
    const { dialect, resources, budgets } = this.policy;
    // hotpath's ignore lists have no effect on budgets, so only a gate's can excuse an entry that has one.
    const isBudgeted = (rule: BudgetRule) => rule.resource.spec.name === resource && matches(rule.match.value, subject);
    if (dialect === 'policy' && budgets.some(isBudgeted)) return false;
    const rules = resources.find(({ spec }) => spec.name === resource);
    return rules?.ignore.some((pattern) => matches(pattern.value, subject)) ?? false;
  }
}
