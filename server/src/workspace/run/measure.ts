import { join } from 'node:path';
import type { Run } from '../../results/model';
import type { SideRecord } from '../../results/stored/run-record';
import { sideRecordOf } from '../run-record';
import { type Against, recordAgainst } from './against';
import type { Recipe } from './recipe';
import { type Watch, withSides } from './side';
import { replaceFolder } from './store';

export type { Against };

/** Measures baseline, working tree, baseline, and makes the results `.hotpath/<benchmark>/`. */
export function measureAgainst(root: string, recipe: Recipe, against: Against, watch: Watch): Promise<void> {
  return recordAgainst(root, recipe, against, watch, async (sides, { base, head, uncommitted }, folder) => {
    const baseline = await sides.checkOut(base);
    const turns = [
      { name: 'base', side: baseline, what: `the baseline, ${base.slice(0, 7)}`, state: { commit: base } },
      { name: 'head', side: sides.workingTree, what: 'the working tree', state: { commit: head, uncommitted } },
      { name: 'base-after', side: baseline, what: 'the baseline again', state: { commit: base } },
    ];
    const records: Record<string, SideRecord> = {};
    for (const [index, { name, side, what, state }] of turns.entries()) {
      watch.onStep(`Measuring ${what} (${index + 1} of ${turns.length})`);
      records[name] = sideRecordOf(await side.measure(join(folder, name)), state);
    }
    return { sides: records };
  });
}

/** Measures the working tree several times, for its noise. The results stay in `.hotpath/.calibration/<benchmark>/`. */
export function measureRepeatedly(root: string, recipe: Recipe, times: number, watch: Watch): Promise<Run[]> {
  return withSides(root, recipe, watch, async ({ workingTree, scratch }) => {
    const runs: Run[] = [];
    for (let turn = 1; turn <= times; turn++) {
      watch.onStep(`Measuring run ${turn} of ${times}`);
      runs.push(await workingTree.measure(join(scratch, `run-${turn}`), { prepareAgain: true }));
    }
    await replaceFolder(scratch, join(root, '.hotpath', '.calibration', recipe.benchmark));
    return runs;
  });
}
