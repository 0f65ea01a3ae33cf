import { InputError } from '../common/input-error';
import { type RunRequest, runAll, runBenchmark } from '../service/run';
import type { VerdictOptions } from './options';
import { withProgress } from './progress';
import { printVerdict, printVerdicts } from './verdict';

interface RunOptions extends VerdictOptions, Omit<RunRequest, 'command'> {
  readonly all?: boolean;
}

export async function run(root: string, command: readonly string[], options: RunOptions): Promise<void> {
  const request = { ...options, command };
  if (options.all) {
    if (command.length > 0)
      throw new InputError("--all runs each benchmark's own command, so it takes none after `--`.");
    const done = await withProgress((progress) => runAll(root, request, progress));
    if (done) await printVerdicts(root, done.result, options);
  } else {
    const done = await withProgress((progress) => runBenchmark(root, request, progress));
    if (done) await printVerdict(done.result, options);
  }
}
