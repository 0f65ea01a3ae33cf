// How often the real judge is wrong about simulated machines. It is seeded, so it gives the same figures anywhere.
import { mean } from 'simple-statistics';
import { judge } from '../server/src/judge/judge';
import type { Judgement } from '../server/src/judge/model';
import type { Comparison } from '../server/src/results/comparison';
import type { Run } from '../server/src/results/model';
import { pairRuns } from '../server/src/results/pair';
import { builtInPolicy } from '../server/src/tuning/built-in-policy';
import { measureInRounds } from '../server/src/workspace/run/rounds';
import { hyperfineRun, MACHINES, type Machine, simulated } from './data/machine';
import { markdownRows } from './table';

const TRIALS = 500;
const UNCHANGED = Array.from({ length: 50 }, () => 1);
const SLOWER = UNCHANGED.with(0, 1.25);
const MOST_FALSE_ALARMS = 0.01;
const LEAST_CAUGHT = new Map<Machine, number>([
  [MACHINES.quiet, 0.99],
  [MACHINES.laptop, 0.99],
  [MACHINES.shared, 0.95],
]);

/** `[benchmarks.timing]` as it is built in, with a threshold of 10%. */
const GATE = builtInPolicy(hyperfineRun({ any: [1] }));

type Schedule = (base: () => Run, head: () => Run) => Promise<Comparison>;

const inRounds: Schedule = async (base, head) => {
  const sides = await measureInRounds(
    { rounds: 'auto' },
    { measure: async (side) => ({ base, head })[side](), judge: (comparison) => judge(comparison, GATE) },
  );
  return pairRuns(sides.head, [sides.base]);
};

const inThreeTurns: Schedule = async (base, head) => pairRuns(head(), [base(), base()]);

export async function verdictsTable(): Promise<{ text: string; holds: boolean }> {
  const rows = [];
  let holds = true;
  for (const [machine, leastCaught] of LEAST_CAUGHT) {
    const [plain, rounds] = [await ratesOf(machine, inThreeTurns), await ratesOf(machine, inRounds)];
    holds &&= rounds.failed <= MOST_FALSE_ALARMS && rounds.caught >= leastCaught;
    const { name, noise, outliers, drift } = machine;
    const cells = (rates: typeof plain) => [rates.failed, rates.warned, rates.caught].map(percent);
    rows.push(
      [name, [noise, outliers, drift].map(percent).join('; '), 'Without rounds', ...cells(plain), ''],
      ['', '', '`--rounds auto`', ...cells(rounds), rounds.rounds.toFixed(1)],
    );
  }
  const heading = [
    'Machine',
    'Noise; outliers; drift',
    'Method',
    'Unchanged: fails',
    'Unchanged: warns',
    '25% slowdown: caught',
    'Mean rounds',
  ];
  return { text: markdownRows([heading, ['---', '---', '---', '--:', '--:', '--:', '--:'], ...rows]), holds };
}

async function ratesOf(machine: Machine, schedule: Schedule) {
  const process = simulated(machine, 1);
  const trials = async <T>(times: readonly number[], observe: (judgement: Judgement) => T) => {
    const observed: T[] = [];
    while (observed.length < TRIALS) {
      const comparison = await schedule(
        () => process(UNCHANGED),
        () => process(times),
      );
      observed.push(observe(judge(comparison, GATE)));
    }
    return observed;
  };
  const states = await trials(UNCHANGED, ({ state }) => state);
  const slowed = await trials(SLOWER, ({ sections, comparison }) => ({
    caught: sections[0]?.rows[0]?.outcome === 'regression',
    rounds: comparison.head.rounds?.count ?? 0,
  }));
  return {
    failed: mean(states.map((state) => Number(!state.startsWith('passed')))),
    warned: mean(states.map((state) => Number(state === 'passed_with_warnings'))),
    caught: mean(slowed.map(({ caught }) => Number(caught))),
    rounds: mean(slowed.map(({ rounds }) => rounds)),
  };
}

function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}
