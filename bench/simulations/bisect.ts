// Runs the real bisection on simulated machines, where the commit that did it is known.
import { findCulprit } from '../../server/src/history/culprit';
import { tablesOf } from '../../server/src/history/measurement';
import { rulesOver } from '../../server/src/history/series';
import { MACHINES, type Machine, simulated } from '../data/machine';

const COMMITS = 64;

const CASES = [
  { machine: MACHINES.quiet, benchmarks: 1, step: 25, trials: 128 },
  { machine: MACHINES.laptop, benchmarks: 1, step: 25, trials: 128 },
  { machine: MACHINES.shared, benchmarks: 1, step: 25, trials: 1024 },
  { machine: MACHINES.shared, benchmarks: 50, step: 25, trials: 64 },
  { machine: MACHINES.shared, benchmarks: 1, step: 0, trials: 256 },
];

export async function bisectTable(): Promise<string[][]> {
  const rows = [['Machine', 'Benchmarks', 'Step', 'Trials', 'Right', 'Wrong', 'No culprit named', 'Mean measurements']];
  for (const { machine, benchmarks, step, trials } of CASES) {
    let [right, wrong, measurements] = [0, 0, 0];
    for (let trial = 0; trial < trials; trial++) {
      const truth = 1 + (trial % COMMITS);
      const timesAt = (commit: number) =>
        Array.from({ length: benchmarks }, (_, index) => (index === 0 && commit >= truth ? 1 + step / 100 : 1));
      const found = await bisected(machine, (trial + 1) / (trials + 1), timesAt);
      if (found.culprit === String(truth) && step > 0) right++;
      else if (found.culprit) wrong++;
      measurements += found.measurements;
    }
    const shares = [right, wrong, trials - right - wrong].map((count) => `${((100 * count) / trials).toFixed(1)}%`);
    const mean = (measurements / trials).toFixed(0);
    rows.push([machine.name, String(benchmarks), step ? `${step}%` : 'none', String(trials), ...shares, mean]);
  }
  return rows;
}

function bisected(machine: Machine, seed: number, timesAt: (commit: number) => number[]) {
  const process = simulated(machine, seed);
  const measure = (commit: string) => tablesOf(process(timesAt(Number(commit))));
  const graph = new Map(Array.from({ length: COMMITS }, (_, parent) => [String(parent + 1), [String(parent)]]));
  return findCulprit(
    { good: '0', bad: String(COMMITS), graph },
    {
      measure: async (reference, commit) => ({ reference: measure(reference), commit: measure(commit) }),
      rulesOver: (sections) => rulesOver(sections, () => undefined),
    },
  );
}
