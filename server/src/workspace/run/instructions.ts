import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { InputError } from '../../common/input-error';
import { type Notice, note, withNotices } from '../../common/notice';
import type { Run } from '../../results/model';
import { findTool } from '../../tools/registry';
import { callgrindOptions, countedByFunction, countedRun, objectionTo, timedHarness } from '../../tools/valgrind/count';
import { isPresent, namesIn } from '../disk';
import { readResultPath } from '../read-path';
import { readResults, reportPath, runCommand, type Turn } from './steps';
import { writeRun } from './store';

export async function requireValgrind(): Promise<void> {
  if (!(await execa('valgrind', ['--version'], { reject: false })).failed) return;
  const where = process.platform === 'linux' ? '' : ', in WSL or a Linux container';
  throw new InputError(
    `Counting instructions needs Valgrind, which was not found on PATH; install it with \`apt install valgrind\` or \`dnf install valgrind\`${where}.`,
  );
}

/** Runs the recipe's command under Valgrind. hotpath counts by function; any other command is counted as a whole. */
export async function countInstructions(turn: Turn): Promise<{ run: Run; notices: Notice[] }> {
  const { benchmark, command } = turn.recipe;
  // Under Valgrind, a build or a timed suite could take hours to give the same answer.
  const objection = objectionTo(command.join(' '));
  // What the command itself writes is hidden, so that the counts are the only results in `out`.
  const run = objection ? countedRun(benchmark, [], objection) : await count({ ...turn, out: join(turn.out, '.out') });
  writeRun(join(turn.out, 'instructions.json'), run);
  return { run, notices: [] };
}

async function count(turn: Turn): Promise<Run> {
  const { recipe, out } = turn;
  const folder = join(out, '.callgrind');
  mkdirSync(folder, { recursive: true });
  // A variable carries the folder, since Valgrind would read a `%` in its path as a placeholder.
  const pattern = '%q{HOTPATH_LENS_DUMPS}/%p';
  const command = ['valgrind', ...callgrindOptions(pattern), '--', ...recipe.command];
  const env = {
    // Python would otherwise hash differently, and so count differently, in every process.
    PYTHONHASHSEED: '0',
    ...recipe.env,
    HOTPATH_LENS_DUMPS: '{out}/.callgrind',
    HOTPATH_CALLGRIND_OUT_FILE: pattern,
  };
  await runCommand({ ...turn, recipe: { ...recipe, command, env } });
  const dumps = namesIn(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  rmSync(folder, { recursive: true });

  const reportFile = reportPath(out, 'command');
  const report = isPresent(reportFile) ? await readResultPath(reportFile, { label: "hotpath's report" }) : undefined;
  const byFunction = report?.kind === 'run' ? countedByFunction(report) : undefined;
  if (byFunction) return byFunction;

  // The command may write whatever it likes. It matters only where it shows that a timed harness ran.
  const written = await readResults(turn).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  const isTimed = written?.tables.some(({ section }) => section === 'benchmarks.timing' || section === 'load.timing');
  const harness = written && isTimed ? timedHarness(findTool(written.tool)?.title ?? written.tool) : undefined;
  const advice = note('no-function-counts', "To count by function, build with hotpath's `hotpath-callgrind` feature.");
  return withNotices(countedRun(recipe.benchmark, dumps, harness), report ? [advice] : []);
}
