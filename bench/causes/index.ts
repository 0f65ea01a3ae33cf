import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../server/src/common/group-by';
import { messageOf } from '../../server/src/common/input-error';
import { CLI, SCRATCH } from '../processes';
import { markdownRows } from '../table';
import { IDIOMS } from './idioms';
import { SHAPES } from './shapes';
import { SHOPS } from './shops';
import { plant, pprofLines, rankOf, suspectsIn, type Trial, trialsOf } from './trial';

interface Outcome {
  readonly trial: Trial;
  /** Of the culprit among the suspects. */
  readonly rank: number;
  readonly isQuiet: boolean;
}

/** Plants each regression, has `explain` profile it, and counts how often the culprit is named. */
export function causesTable(): { text: string; holds: boolean } {
  const [ours, flat, cumulative]: [Outcome[], Outcome[], Outcome[]] = [[], [], []];
  const unmeasured = new Map<string, string>();
  for (const trial of trialsOf([...SHOPS, ...SHAPES, ...IDIOMS])) {
    const folder = mkdtempSync(join(SCRATCH, 'cause-'));
    try {
      const culprit = plant(trial, folder);
      const outcomeOf = (named: typeof culprit) => ({
        trial,
        rank: rankOf(culprit, named),
        isQuiet: named.length === 0,
      });
      const suspects = suspectsIn(folder, CLI, trial);
      const outcome = outcomeOf(suspects);
      ours.push(outcome);
      if (trial.planted ? outcome.rank > 1 : !outcome.isQuiet)
        console.error(
          `Missed: ${titleOf(trial)}, ${trial.planted?.kind ?? 'harmless diff'}: ${JSON.stringify({ culprit, suspects })}`,
        );
      if (!trial.setup.startsWith('pprof')) continue;
      flat.push(outcomeOf(pprofLines(folder, trial, '-flat')));
      cumulative.push(outcomeOf(pprofLines(folder, trial, '-cum')));
    } catch (error) {
      unmeasured.set(titleOf(trial), messageOf(error));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
  const all = countsOf(ours);
  const row = (title: string, outcomes: readonly Outcome[]) => {
    const { planted, first, firstThree, harmless, quiet } = countsOf(outcomes);
    return [title, `${first} of ${planted}`, `${firstThree} of ${planted}`, `${quiet} of ${harmless}`];
  };
  const table = markdownRows([
    ['Program and profiler', 'Culprit first', 'Among the first three', 'Harmless diffs with no suspect'],
    ['---', '--:', '--:', '--:'],
    ...[...groupBy(ours, ({ trial }) => titleOf(trial))].map(([title, outcomes]) => row(title, outcomes)),
    row('**All**', ours),
    row('The Go profiles in `pprof -diff_base -lines -top`', flat),
    row('The same with `-cum`', cumulative),
  ]);
  const reaches = all.first >= 0.9 * all.planted && all.firstThree === all.planted && all.quiet >= 0.9 * all.harmless;
  return {
    text: [table, ...[...unmeasured].map(([title, cause]) => `Not measured, ${title}: ${cause}`)].join('\n\n'),
    holds: reaches && unmeasured.size === 0,
  };
}

function titleOf({ program, setup }: Trial): string {
  return `${program.language} (${setup})`;
}

function countsOf(outcomes: readonly Outcome[]) {
  const planted = outcomes.filter(({ trial }) => trial.planted);
  return {
    planted: planted.length,
    first: planted.filter(({ rank }) => rank === 1).length,
    firstThree: planted.filter(({ rank }) => rank <= 3).length,
    harmless: outcomes.length - planted.length,
    quiet: outcomes.filter(({ trial, isQuiet }) => !trial.planted && isQuiet).length,
  };
}
