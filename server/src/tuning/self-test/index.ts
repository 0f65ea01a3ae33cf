import { groupBy } from '../../common/group-by';
import { type Notice, warning } from '../../common/notice';
import { counted } from '../../common/wording';
import { ruleName } from '../../judge/budget-limit';
import { judge } from '../../judge/judge';
import type { SectionSpec } from '../../policy/catalogue';
import type { Policy } from '../../policy/model';
import { formatChange } from '../../policy/units';
import type { Run } from '../../results/model';
import { pairRuns } from '../../results/pair';
import { measures } from '../../tools/registry';
import { tryBudget } from './budgets';
import { trySection } from './sections';
import { blind, type Trial } from './trial';

export type { Trial };

export interface SelfTest {
  /** There is no blind spot. */
  readonly passed: boolean;
  /** Regressions in the run against itself. Any at all is a blind spot. */
  readonly regressions: number;
  readonly trials: readonly Trial[];
  /** Why a pass is worth little. */
  readonly warnings: readonly Notice[];
  readonly notes: readonly string[];
}

const ONLY_WITH_FAIL_CHECK = 'A finding fails the check only where its section or budget has `fail_check = true`.';

/** A section that misses a doubling sees little. */
const INSENSITIVE = 2;

/** Puts faults into a real run, and asks the real judge whether it sees them. */
export function selfTest(run: Run, policy: Policy, { servesOneBenchmark = false } = {}): SelfTest {
  const unchanged = judge(pairRuns(run, [run]), policy);
  const { regressions } = unchanged.verdict;
  const judged = policy.sections.filter((rules) => rules.judged.value);
  const applicable = judged.filter(({ spec }) => measures(run, spec));
  const trials = [
    ...applicable.flatMap((rules) => trySection(run, policy, rules)),
    ...policy.budgets.flatMap((rule) => tryBudget(run, policy, rule)),
  ];
  if (trials.length === 0) {
    trials.push(blind(`the ${policy.dialect}`, `it has no judged section and no budget for results of ${run.tool}`));
  }
  // One gate can serve several tools, but in a benchmark's own, no other tool will ever use a rule.
  const foreign = foreignRules(policy, run);
  if (servesOneBenchmark) trials.push(...foreign.map((rule) => blind(rule, `${run.tool} does not measure it`)));
  if (regressions > 0)
    trials.unshift(blind('the run against itself', `it shows ${counted(regressions, 'regression')}`));

  const caught = trials.filter((trial) => trial.caught);
  const canFail = caught.some(({ failsCheck }) => failsCheck);
  const warnings = [
    ...(canFail || caught.length === 0 ? [] : [cannotFail(policy)]),
    ...insensitiveSections(caught, run),
  ];
  const notes = [
    ...(foreign.length > 0 && !servesOneBenchmark
      ? [`Not tried, because ${run.tool} does not measure them: ${foreign.join(', ')}.`]
      : []),
    ...(canFail && caught.some(({ failsCheck }) => !failsCheck) ? [ONLY_WITH_FAIL_CHECK] : []),
    ...unchanged.problems.map(({ message }) => `The run has a problem even before any change: ${message}`),
  ];
  return { passed: caught.length === trials.length, regressions, trials, warnings, notes };
}

/** The judged sections, budgets and limits that results of this tool never meet. */
function foreignRules({ sections, budgets }: Policy, run: Run): string[] {
  const isForeign = (section: SectionSpec) => !measures(run, section);
  return [
    ...sections.filter(({ judged, spec }) => judged.value && isForeign(spec)).map(({ spec }) => spec.id),
    ...budgets.flatMap((rule) =>
      rule.resource.spec.sections.every(isForeign)
        ? ruleName(rule)
        : rule.limits
            .filter(({ section }) => isForeign(section))
            .map(({ section, metric }) => `${section.family}.${metric} of ${ruleName(rule)}`),
    ),
  ];
}

function cannotFail({ prCheck }: Policy): Notice {
  const why =
    prCheck.value === 'off' || prCheck.value === 'report'
      ? `\`pr_check\` is \`"${prCheck.value}"\`. Set it to \`"fail"\``
      : 'nothing that was caught has `fail_check`. Set `fail_check = true` on a section or a budget';
  return warning('check-cannot-fail', `The check cannot fail, because ${why}.`);
}

/** A section is as sensitive as its best metric. */
function insensitiveSections(caught: readonly Trial[], { rounds }: Run): Notice[] {
  const remedy = rounds
    ? 'That is for a single measurement. These results were measured in rounds, which can catch much smaller changes: see the intervals that `run` prints.'
    : 'Take more samples, measure on a quieter machine, or lower the threshold.';
  return [...groupBy(caught, ({ rule }) => rule)].flatMap(([id, trials]) => {
    const factor = Math.min(...trials.map((trial) => trial.factor ?? Infinity));
    if (factor < INSENSITIVE || factor === Infinity) return [];
    const message = `${id} catches only large regressions: a typical entry must be ${Number(factor.toPrecision(2))} times worse (${formatChange((factor - 1) * 100)}). ${remedy}`;
    return warning('check-sees-little', message, { subject: id });
  });
}
