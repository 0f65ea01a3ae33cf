import { type Command, InvalidArgumentError, Option } from 'commander';
import { ROUNDS } from '../policy/grammar/benchmarks';
import { readTimeLimit } from '../policy/units';
import { benchmarkOption, formatOption, repeated, root, withVerdictOptions } from './options';

/** The commands that measure, keep baselines and tune a gate. */
export function addTuningCommands(program: Command): void {
  withVerdictOptions(
    program
      .command('run')
      .description('measure your working tree against the default branch, and judge the change')
      .usage('[options] [-- command...]')
      .argument('[command...]', 'replaces the command in hotpath/benchmarks.toml')
      .addOption(benchmarkOption('the benchmark to measure'))
      .option(
        '--against <ref>',
        'a branch or commit; the baseline is its merge base with HEAD (default: the default branch)',
      )
      .option('--exact', 'compare with --against itself, not with the merge base')
      .option('--harness <path>', 'use your version of this file or folder on both sides; may be repeated', repeated)
      .option('--explain', 'if something regressed, profile both sides and name the lines that caused it')
      .addOption(new Option('--all', 'measure every benchmark that has a command').conflicts('benchmark'))
      .addOption(
        new Option('--only <file:name>', 'measure one benchmark of a source file alone, by its name or line').conflicts(
          ['all', 'check', 'explain', 'measure', 'policyFrom', 'strict'],
        ),
      )
      .option(
        '--rounds <count|auto>',
        'measure both sides this many times; `auto` stops when the answer is clear',
        (text) => (text === 'auto' ? text : roundCount(text)),
      )
      .option(
        '--max-rounds <count>',
        `the most rounds that \`auto\` measures (default: ${ROUNDS.builtInMax})`,
        roundCount,
      )
      .option('--time-limit <duration>', 'start no round that would end after this time, such as 90s or 10m', timeLimit)
      .addOption(measureOption()),
  ).action(async (command, options) => (await import('./run')).run(root(), command, options));

  const baseline = program
    .command('baseline')
    .description('keep results in the repository, to compare later runs with');
  withTuningOptions(baseline.command('save'))
    .description('save the latest results in hotpath/baselines/')
    .requiredOption('--reason <text>', 'why this is the new baseline')
    .option('--head <path>', 'save these results instead of the latest')
    .action(async (options) => (await import('./baseline')).save(root(), options));
  withTuningOptions(baseline.command('show'), 'markdown')
    .description('print the baseline as a Markdown table of metric, value and limit')
    .action(async (options) => (await import('./baseline')).show(root(), options));
  withTuningOptions(baseline.command('drift'), 'markdown')
    .description('compare each committed version of the baseline with the first')
    .option('--check', 'exit 1 if the latest version has regressed from the first, or cannot be compared')
    .action(async (options) => (await import('./baseline')).drift(root(), options));

  withTuningOptions(program.command('calibrate'))
    .description('suggest thresholds from the noise between runs of unchanged code')
    .usage('[options] <path...> | --runs <count> [-- command...]')
    .argument('[words...]', 'three or more results; with --runs, the command that makes them')
    .option('--runs <count>', 'measure the working tree this many times', wholeNumber)
    .addOption(measureOption())
    .action(async (words, options) => (await import('./calibrate')).runCalibrate(root(), words, options));

  withTuningOptions(program.command('self-test'))
    .description('check that each rule of the policy or gate can catch a regression')
    .argument('[path]', 'the results to test with; by default, the latest')
    .action(async (path, options) => (await import('./self-test')).selfTest(root(), path, options));
}

function withTuningOptions(command: Command, ...formats: string[]): Command {
  return command
    .addOption(benchmarkOption("use this benchmark's results and policy"))
    .option('--policy <file>', 'the policy or gate to use')
    .addOption(formatOption(...formats));
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function roundCount(text: string): number {
  const count = /^\d+$/.test(text) ? Number(text) : 0;
  if (count < 1 || count > ROUNDS.most)
    throw new InvalidArgumentError(`A number of rounds is from 1 to ${ROUNDS.most}.`);
  return count;
}

function timeLimit(text: string): number {
  const limit = readTimeLimit(text);
  if (!limit) throw new InvalidArgumentError('Give a time with its unit, such as 90s, 10m or 1h.');
  return limit;
}

function measureOption(): Option {
  return new Option('--measure <what>', 'what to measure; instructions are counted under Valgrind').choices([
    'time',
    'instructions',
  ]);
}
