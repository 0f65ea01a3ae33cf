import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import { version } from '../../../package.json';
import { compare } from './compare';
import { addExplainCommand } from './explain-command';
import { addHistoryCommands } from './history-commands';
import { benchmarkOption, formatOption, once, repeated, root, withVerdictOptions } from './options';
import { addTuningCommands } from './tuning-commands';

/** Every command and its flags. A command's code is loaded only when it runs, but for `compare`, whose code most of them share. */
export const program = new Command('hotpath-lens')
  .description(
    'Finds performance regressions in benchmark results, offline. In a project with benchmarks, start with `setup` and then `run`.',
  )
  .version(version)
  .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2));

program
  .command('setup')
  .description("find the project's benchmarks, and write what `run` needs")
  .option('--tool <name>', "add only this tool's benchmarks")
  .addOption(new Option('--ci <host>', 'also write workflows that judge each pull request').choices(['github']))
  .option('--install-from <source>', 'where the workflows get Hotpath Lens: a git URL, or a tarball from `npm pack`')
  .addOption(formatOption())
  .action(async (options) => (await import('./setup')).setup(root(), options));

program
  .command('validate-policy')
  .description('check the rules for mistakes: a policy (for hotpath) or a gate (for other tools)')
  .addOption(benchmarkOption('check the file that this benchmark would use').conflicts('file'))
  .option('--file <path>', 'check this file; - reads standard input')
  .addOption(formatOption())
  .action(async (options) => (await import('./validate-policy')).validatePolicy(root(), options));

program
  .command('init')
  .description('write a starting policy or gate, whichever fits the project')
  .addOption(benchmarkOption("write this benchmark's own file"))
  .option('--gate', "write a gate, for other tools' results")
  .option('--no-gate', "write a policy, for hotpath's results")
  .option('--force', 'replace the file if it exists')
  .addOption(formatOption())
  .action(async (options) => (await import('./init')).init(root(), options));

withVerdictOptions(
  program
    .command('compare')
    .description('judge results that you already have; by default, the latest')
    .option('--base <path>', 'a baseline, or the name of one that Criterion saved; may be repeated', repeated)
    .option('--head <path>', 'the results to judge, or the name of a baseline that Criterion saved', once)
    .addOption(new Option('--comparison <file>', 'a saved comparison to judge again').conflicts(['base', 'head']))
    .addOption(benchmarkOption("judge this benchmark's results, by its policy or gate"))
    .addOption(new Option('--all', 'judge every benchmark').conflicts(['base', 'head', 'comparison', 'benchmark'])),
).action((options) => compare(root(), options));

program
  .command('inspect')
  .description('show what is read from a result file or folder')
  .argument('<path>')
  .addOption(formatOption())
  .action(async (path, options) => (await import('./inspect')).inspect(path, options));

addTuningCommands(program);
addHistoryCommands(program);
addExplainCommand(program);

program
  .command('lsp')
  .description('run the language server on standard input and output')
  .option('--stdio', 'has no effect; some editors pass it')
  .option('--clientProcessId <id>', 'end when this process does')
  // The server is a bundle of its own beside this one, so that neither pays for loading the other.
  .action(() => createRequire(import.meta.url)('./server.js'));
