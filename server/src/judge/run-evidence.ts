import { type Notice, note, warning } from '../common/notice';
import { capitalised } from '../common/wording';
import { findMetric, TIMED_UNITS } from '../policy/catalogue';
import type { Comparison } from '../results/comparison';
import type { Conditions, Run } from '../results/model';
import type { JudgedSection } from './model';
import type { NoticeLog } from './notice-log';

/** What the comparison and its runs say of themselves. A run's notice names its side, unless every side has it. */
export function noticesOnResults(comparison: Comparison): Notice[] {
  const sides = sidesOf(comparison).map(({ name, run }) => {
    const notices = run.notices;
    return { name, notices, said: new Set(notices.map(({ message }) => message)) };
  });
  const ofRuns = sides.flatMap(({ name, notices }, side) =>
    notices.flatMap((notice) => {
      const named = { ...notice, message: `In ${name}: ${notice.message}` };
      if (notice.severity === 'problem') return side === 0 ? notice : named;
      if (!sides.every(({ said }) => said.has(notice.message))) return named;
      return side === 0 ? notice : [];
    }),
  );
  return [...comparison.notices, ...ofRuns];
}

export function reviewRuns(comparison: Comparison, log: NoticeLog): void {
  const { policy } = log;
  for (const notice of noticesOnResults(comparison)) {
    const bearsOnVerdict =
      !notice.resource ||
      policy.dialect === 'gate' ||
      policy.sections.some(({ spec, judged }) => judged.value && spec.resource === notice.resource) ||
      policy.budgets.some((rule) => rule.resource.spec.name === notice.resource);
    log.add(bearsOnVerdict ? notice : { ...notice, severity: 'note' });
  }
}

/** Times from a debug build or from another machine say nothing about the change. */
export function reviewConditions(comparison: Comparison, sections: readonly JudgedSection[], log: NoticeLog): void {
  const { onConditions } = log.policy;
  const about = { subject: 'conditions' };
  const raise = (message: string) => log.raise(onConditions.value, note('conditions', message, about));
  for (const { name, run } of sidesOf(comparison)) {
    if (run.conditions.build === 'debug') raise(`${capitalised(name)} is a debug build. Measure a release build.`);
    if (run.conditions.debugger) raise(`${capitalised(name)} ran with a debugger attached.`);
  }
  const judgesTime = sections.some((section) => section.rules.judged.value && dependsOnSpeed(section));
  for (const { name, run } of baselinesOf(comparison)) {
    const differs = (label: string, condition: keyof Conditions) => {
      const [before, after] = [run.conditions[condition], comparison.head.conditions[condition]];
      return before && after && before !== after
        ? [`The ${label} differs: ${before} in ${name}, ${after} in head.`]
        : [];
    };
    for (const difference of [...differs('CPU', 'cpu'), ...differs('operating system', 'os')]) {
      const message = `${difference} Their times are not comparable.`;
      if (!judgesTime) log.add(note('conditions', message, about));
      // A gate says in `on_conditions` what this means to it. A policy has no such key.
      else if (log.failsClosed) raise(message);
      else log.add(warning('unlike-conditions', `${message} Measure both sides on one machine.`, about));
    }
    for (const message of differs('runtime', 'runtime')) log.add(note('conditions', message, about));
  }
}

function dependsOnSpeed({ rules, metrics, paired }: JudgedSection): boolean {
  return metrics.some((name) => {
    const metric = findMetric(rules.spec, name);
    const units = metric?.unitFromEntry ? (paired.head?.entries ?? []).map(({ unit }) => unit) : [metric?.unit];
    return units.some((unit) => unit && TIMED_UNITS.includes(unit));
  });
}

interface Side {
  /** As a sentence names it. */
  readonly name: string;
  readonly run: Run;
}

function sidesOf(comparison: Comparison): Side[] {
  return [{ name: 'head', run: comparison.head }, ...baselinesOf(comparison)];
}

export function baselinesOf({ baselines }: Comparison): Side[] {
  return baselines.map((run, index) => ({
    name: baselines.length > 1 ? `baseline ${index + 1}` : 'the baseline',
    run,
  }));
}
