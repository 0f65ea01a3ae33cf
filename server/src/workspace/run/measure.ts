import { join } from 'node:path';
import { judge } from '../../judge/judge';
import type { Policy } from '../../policy/model';
import type { Run } from '../../results/model';
import type { SideRecord } from '../../results/stored/run-record';
import { builtInPolicy } from '../../tuning/built-in-policy';
import { sideRecordOf } from '../run-record';
import { type Against, recordAgainst, type Schedule } from './against';
import type { Recipe } from './recipe';
import { asksForRounds, measureInRounds, type RoundsPlan } from './rounds';
import { type Progress, withSides } from './side';
import { replaceFolder, writeRun } from './store';

export type { Against };

interface MeasureOptions extends Against {
  /** The policy that will judge a head like this one. Rounds go on while it leaves a row open. */
  readonly policyOf?: (head: Run) => Policy | undefined;
}

/** Measures the baseline and the working tree, and makes the results `.hotpath/<benchmark>/`. */
export function measureAgainst(
  root: string,
  recipe: Recipe,
  options: MeasureOptions,
  progress: Progress,
): Promise<void> {
  const schedule = asksForRounds(recipe) ? inRounds(recipe, options, progress) : inThreeTurns(progress);
  return recordAgainst(root, recipe, options, progress, schedule);
}

/** Measures the working tree several times, for its noise. The results stay in `.hotpath/.calibration/<benchmark>/`. */
export function measureRepeatedly(root: string, recipe: Recipe, times: number, progress: Progress): Promise<Run[]> {
  return withSides(root, recipe, progress, async ({ workingTree, scratch }) => {
    const runs: Run[] = [];
    for (let turn = 1; turn <= times; turn++) {
      progress.onStep(`Measuring run ${turn} of ${times}`);
      runs.push(await workingTree.measure(join(scratch, `run-${turn}`), { prepareAgain: true }));
    }
    await replaceFolder(scratch, join(root, '.hotpath', '.calibration', recipe.benchmark));
    return runs;
  });
}

function inThreeTurns(progress: Progress): Schedule {
  return async (sides, { base, head, uncommitted }, folder) => {
    const baseline = await sides.checkOut(base);
    const turns = [
      { name: 'base', side: baseline, what: `the baseline, ${base.slice(0, 7)}`, state: { commit: base } },
      { name: 'head', side: sides.workingTree, what: 'the working tree', state: { commit: head, uncommitted } },
      { name: 'base-after', side: baseline, what: 'the baseline again', state: { commit: base } },
    ];
    const records: Record<string, SideRecord> = {};
    for (const [index, { name, side, what, state }] of turns.entries()) {
      progress.onStep(`Measuring ${what} (${index + 1} of ${turns.length})`);
      records[name] = sideRecordOf(await side.measure(join(folder, name)), state);
    }
    return { sides: records };
  };
}

/** Each side's folder gets all its rounds as one stored run. The tool's own files stay beside that, hidden. */
function inRounds(plan: RoundsPlan, { policyOf }: MeasureOptions, { onStep }: Progress): Schedule {
  return async (sides, { base, head, uncommitted }, folder) => {
    const trees = { base: await sides.checkOut(base), head: sides.workingTree };
    const runs = await measureInRounds(plan, {
      measure: (side, round) => trees[side].measure(join(folder, side, '.rounds', String(round))),
      judge: (comparison) => judge(comparison, policyOf?.(comparison.head) ?? builtInPolicy(comparison.head)),
      onStep,
    });
    for (const [side, run] of Object.entries(runs)) writeRun(join(folder, side, 'rounds.json'), run);
    return {
      sides: {
        base: sideRecordOf(runs.base, { commit: base }),
        head: sideRecordOf(runs.head, { commit: head, uncommitted }),
      },
    };
  };
}
