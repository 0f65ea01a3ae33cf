import { capitalised } from '../common/wording';
import { findMetric } from '../policy/catalogue';
import type { Comparison } from '../results/comparison';
import type { Conditions, Problem, Run } from '../results/model';
import type { JudgedSection } from './model';
import type { Remarks } from './remarks';

/** What the runs say of themselves, each remark naming its side unless every side makes it. */
export function runRemarks(comparison: Comparison): { notes: string[]; problems: Problem[] } {
  const sides = sidesOf(comparison);
  const everywhere = (note: string) => sides.every(({ run }) => run.notes.includes(note));
  const notes = sides.flatMap(({ name, run }) =>
    run.notes.map((note) => (everywhere(note) ? note : `In ${name}: ${note}`)),
  );
  const problems = sides.flatMap(({ name, run }) =>
    run.problems.map((problem) =>
      run === comparison.head ? problem : { ...problem, message: `In ${name}: ${problem.message}` },
    ),
  );
  return { notes: [...new Set(notes)], problems: [...comparison.problems, ...problems] };
}

export function reviewRuns(comparison: Comparison, remarks: Remarks): void {
  const { policy } = remarks;
  const { notes, problems } = runRemarks(comparison);
  for (const note of notes) remarks.notes.add(note);
  for (const problem of problems) {
    const bearsOnVerdict =
      !problem.resource ||
      policy.dialect === 'gate' ||
      policy.sections.some(({ spec, judged }) => judged.value && spec.resource === problem.resource) ||
      policy.budgets.some((rule) => rule.resource.spec.name === problem.resource);
    remarks.raise(bearsOnVerdict ? 'fail' : 'list', problem);
  }
}

/** Times from a debug build or from another machine say nothing about the change. */
export function reviewConditions(comparison: Comparison, sections: readonly JudgedSection[], remarks: Remarks): void {
  const on = remarks.policy.onConditions.value;
  const raise = (message: string) => remarks.raise(on, { key: 'conditions', message });
  const sides = sidesOf(comparison);
  for (const { name, run } of sides) {
    if (run.conditions.build === 'debug') raise(`${capitalised(name)} is a debug build. Measure a release build.`);
    if (run.conditions.debugger) raise(`${capitalised(name)} ran with a debugger attached.`);
  }
  const judgesTime = sections.some((section) => section.rules.judged.value && dependsOnSpeed(section));
  for (const { name, run } of sides.slice(1)) {
    const differs = (label: string, condition: keyof Conditions) => {
      const [before, after] = [run.conditions[condition], comparison.head.conditions[condition]];
      return before && after && before !== after
        ? [`The ${label} differs: ${before} in ${name}, ${after} in head.`]
        : [];
    };
    for (const message of [...differs('CPU', 'cpu'), ...differs('operating system', 'os')]) {
      remarks.raise(judgesTime ? on : 'list', {
        key: 'conditions',
        message: `${message} Their times are not comparable.`,
      });
    }
    for (const message of differs('runtime', 'runtime')) remarks.notes.add(message);
  }
}

function dependsOnSpeed({ rules, metrics, paired }: JudgedSection): boolean {
  return metrics.some((name) => {
    const metric = findMetric(rules.spec, name);
    const units = metric?.unitFromEntry ? (paired.head?.entries ?? []).map(({ unit }) => unit) : [metric?.unit];
    return units.some((unit) => unit === 'duration' || unit === 'rate' || unit === 'throughput');
  });
}

function sidesOf({ head, baselines }: Comparison): { name: string; run: Run }[] {
  const named = baselines.map((run, index) => ({
    name: baselines.length > 1 ? `baseline ${index + 1}` : 'the baseline',
    run,
  }));
  return [{ name: 'head', run: head }, ...named];
}
