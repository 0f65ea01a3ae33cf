import type { BudgetRule, OnProblem, Policy } from '../policy/model';
import { matches } from '../policy/pattern';
import type { Problem } from '../results/model';

/** Collects what a judgement has to say besides its findings, each thing once. */
export class Remarks {
  readonly notes = new Set<string>();
  readonly skipped = new Set<string>();
  readonly incomplete = new Set<string>();
  readonly #problems = new Map<string, Problem>();
  readonly #entriesAtFault = new Set<string>();

  constructor(readonly policy: Policy) {}

  get problems(): Problem[] {
    return [...this.#problems.values()];
  }

  /** What a gate does about something that was not measured; hotpath only notes it. */
  get onUnmeasured(): OnProblem {
    return this.policy.dialect === 'gate' ? 'fail' : 'list';
  }

  /** Raises a problem, unless it is about an entry that its resource ignores. */
  fail(problem: Problem): void {
    if (this.excuses(problem)) return;
    this.#problems.set(`${problem.key}\n${problem.message}`, problem);
    if (problem.resource) this.#entriesAtFault.add(`${problem.resource}\n${problem.key}`);
  }

  raise(on: OnProblem, problem: Problem): void {
    if (on === 'fail') this.fail(problem);
    else if (!this.excuses(problem)) this.notes.add(problem.message);
  }

  /** One fault gives one problem: a case that failed is not also missing. */
  isAtFault(resource: string, key: string): boolean {
    return this.#entriesAtFault.has(`${resource}\n${key}`);
  }

  excuses({ resource, key }: Problem): boolean {
    const { dialect, resources, budgets } = this.policy;
    // hotpath's ignore lists have no effect on budgets, so only a gate's can excuse an entry that has one.
    const isBudgeted = (rule: BudgetRule) => rule.resource.spec.name === resource && matches(rule.match.value, key);
    if (dialect === 'policy' && budgets.some(isBudgeted)) return false;
    const rules = resources.find(({ spec }) => spec.name === resource);
    return rules?.ignore.some((pattern) => matches(pattern.value, key)) ?? false;
  }
}
