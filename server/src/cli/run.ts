import { InputError } from '../common/input-error';
import { type RunRequest, runAll, runBenchmark } from '../service/run';
import { againstOrDefault } from '../workspace/default-branch';
import type { VerdictOptions } from './options';
import { withProgress } from './progress';
import { printVerdict, printVerdicts } from './verdict';

interface RunOptions extends VerdictOptions, Omit<RunRequest, 'command' | 'against'> {
  readonly against?: string;
  readonly all?: boolean;
  readonly only?: string;
}

export async function run(root: string, command: readonly string[], options: RunOptions): Promise<void> {
  const { only } = options;
  const request = { ...options, command, against: await againstOrDefault(root, options.against) };
  if (only !== undefined) {
    if (command.length > 0)
      throw new InputError("--only makes the tool's command itself, so it takes none after `--`.");
    const { runSingle } = await import('../service/single');
    const done = await withProgress((progress) => runSingle(root, { ...request, only }, progress));
    if (done) await printVerdict(done.result, options);
  } else if (options.all) {
    if (command.length > 0)
      throw new InputError("--all runs each benchmark's own command, so it takes none after `--`.");
    const done = await withProgress((progress) => runAll(root, request, progress));
    if (done) await printVerdicts(root, done.result, options);
  } else {
    const done = await withProgress((progress) => runBenchmark(root, request, progress));
    if (done) await printVerdict(done.result, options);
  }
}
