import type { Command } from 'commander';
import { benchmarkOption, formatOption, repeated, root } from './options';

/** The commands that keep a history, and find the commit behind a change. */
export function addHistoryCommands(program: Command): void {
  const history = program.command('history').description('keep results by commit, and find when they changed');
  history
    .command('add')
    .description("record results as a commit's")
    .argument('[path]', 'one run; by default, the latest head')
    .option('--commit <ref>', 'the commit that was measured; by default the one that the results name, else HEAD')
    .addOption(benchmarkOption('the benchmark that the results belong to'))
    .addOption(formatOption())
    .action(async (path, options) => (await import('./history-store')).add(root(), path, options));
  history
    .command('import')
    .description("record every run in github-action-benchmark's data.js")
    .argument('<file>')
    .addOption(benchmarkOption('the benchmark for all of it; by default, one for each suite'))
    .addOption(formatOption())
    .action(async (file, options) => (await import('./history-store')).importFile(root(), file, options));
  history
    .command('show')
    .description('show each series, with its steps and drift')
    .addOption(benchmarkOption('only this benchmark'))
    .option('--entry <pattern>', 'only the entries that match')
    .option('--since <ref>', 'start at this commit, which accepts all earlier changes')
    .option('--check', "exit 1 if a level is worse than at the start by its section's threshold")
    .option('--strict', 'with --check, also exit 1 on a warning')
    .option('--policy <file>', 'the policy or gate to use')
    .addOption(formatOption('html'))
    .action(async (options) => (await import('./history')).show(root(), options));
  for (const [name, description] of [
    ['push', 'add this history to the branch hotpath-lens-history'],
    ['pull', 'add the branch hotpath-lens-history to this history'],
  ] as const) {
    history
      .command(name)
      .description(description)
      .option('--remote <name>', 'the remote that holds the branch', 'origin')
      .addOption(formatOption())
      .action(async (options) => (await import('./history-store'))[name](root(), options));
  }

  program
    .command('bisect')
    .description('find the commit that made a benchmark worse')
    .usage('--good <ref> [options] [-- command...]')
    .argument('[command...]', 'replaces the command in hotpath/benchmarks.toml')
    .requiredOption('--good <ref>', 'a commit from before the change')
    .option('--bad <ref>', 'a commit that has it', 'HEAD')
    .option('--entry <key>', 'the entry to follow; by default, the one that got worse most')
    .addOption(benchmarkOption('the benchmark to measure'))
    .option('--harness <path>', "copy this file or folder over each commit's; may be repeated", repeated)
    .option('--policy <file>', 'the policy or gate to use')
    .addOption(formatOption())
    .action(async (command, options) => (await import('./bisect')).runBisect(root(), command, options));
}
