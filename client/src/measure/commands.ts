import { window } from 'vscode';
import { capitalised } from '../../../server/src/common/wording';
import { showSection } from '../commands/navigation';
import { FILE_START, revealPolicy, writeStarter } from '../commands/policy';
import { notify } from '../notify';
import { question } from '../prompts';
import type { Server } from '../server';
import { askForBaseCommit, askForRun, askForRunnable } from './ask';
import { saveBaseline, showBaseline, showDrift } from './baseline';
import { compareBenchmark, showAnswer } from './compare';
import { explain, measureAgain } from './explain';
import { findCommit } from './find-commit';
import { lastLine, type Runner } from './runner';
import { setUpProject } from './setup';

/** The commands that run our command line, by their id after `hotpathLens.`. */
const HANDLERS: Record<string, (server: Server, runner: Runner, argument: never) => Promise<void>> = {
  setUpProject,
  runBenchmark,
  runInRounds: (server, runner) => runBenchmark(server, runner, 'Run in Rounds', '--rounds=auto'),
  calibrate,
  selfTest,
  saveBaseline,
  showBaseline,
  showDrift,
  findCommit,
  explain,
  measureAgain,
  compareBenchmark,
  showAnswer,
};

export function measuringCommands(server: Server, runner: Runner): Record<string, (argument: never) => Promise<void>> {
  return Object.fromEntries(
    Object.entries(HANDLERS).map(([name, handler]) => [
      `hotpathLens.${name}`,
      (argument: never) => handler(server, runner, argument),
    ]),
  );
}

async function runBenchmark(
  server: Server,
  runner: Runner,
  title = 'Run Benchmark',
  ...flags: string[]
): Promise<void> {
  const target = await askForRunnable(server, title);
  const against = target && (await askForBaseCommit(target.root, `${title}: ${target.benchmark}`));
  if (!target || !against) return;
  const { root, benchmark } = target;
  const args = ['run', `--benchmark=${benchmark}`, `--against=${against}`, ...flags];
  if (!(await runner.run({ title: `Running ${benchmark}`, root, args, measures: true }))) return;
  await showSection({ benchmarkId: (await server.refresh(root, benchmark))?.id ?? benchmark });
}

async function calibrate(server: Server, runner: Runner): Promise<void> {
  const title = 'Calibrate Thresholds';
  const target = await askForRunnable(server, title);
  if (!target) return;
  const { root, benchmark } = target;
  const choices = [5, 3, 10, 20].map((runs) => ({ label: `${runs} runs`, runs }));
  const options = question(`${title}: ${benchmark}`, 'How many runs? More runs measure the noise better.');
  const chosen = await window.showQuickPick(choices, options);
  if (!chosen) return;
  const args = ['calibrate', `--benchmark=${benchmark}`, `--runs=${chosen.runs}`];
  const result = await runner.run({ title: `Calibrating ${benchmark}`, root, args, measures: true });
  if (!result) return;
  if (!result.succeeded) throw new Error(lastLine(result.remarks));

  await server.refresh(root, benchmark);
  const { calibrations } = await server.request('hotpathLens/project', { uri: root.toString() });
  const kept = calibrations.find((each) => each.benchmark === benchmark);
  if (!kept) return notify('warning', 'The suggested thresholds could not be kept. The terminal lists them.');
  const { dialect, policyUri, exists } = kept;
  if (exists) {
    await revealPolicy(server, { uri: policyUri, range: FILE_START });
    return notify('info', `Calibrated. The ${dialect} shows a suggestion at each threshold that should change.`);
  }
  notify('info', `Calibrated. The suggested thresholds are kept, and will show once there is a ${dialect}.`, {
    [`Create ${capitalised(dialect)}`]: () => writeStarter(server, { uri: root.toString(), dialect }),
  });
}

async function selfTest(server: Server, runner: Runner): Promise<void> {
  const target = await askForRun(server, 'Self-Test Gate');
  if (!target) return;
  const { root, benchmark, head } = target;
  const status = server.benchmarksIn(root).find(({ name }) => name === benchmark);
  if (status && status.policy === undefined && !status.unreadable) {
    return notify('info', `No ${status.dialect} judges ${benchmark} yet, so there is nothing to test.`, {
      [`Create ${capitalised(status.dialect)}`]: () => writeStarter(server, { benchmarkId: status.id }),
    });
  }
  const args = ['self-test', `--benchmark=${benchmark}`, ...(head ? ['--', head] : [])];
  const result = await runner.run({ title: `Testing the gate of ${benchmark}`, root, args });
  if (!result) return;
  notify(result.succeeded ? 'info' : 'error', `${result.output.split('\n')[0]} The terminal has the details.`);
}
