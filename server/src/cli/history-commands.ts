import type { Command } from 'commander';
import { benchmarkOption, formatOption, repeated, root } from './options';

/** The commands that keep a history, and find the commit behind a change. */
export function addHistoryCommands(program: Command): void {
  const history = program.command('history').description('keep results by commit, and find when they changed');
  history
    .command('add')
    .description('record the results of one commit')
    .argument('[path]', 'the results; by default, the latest')
    .option('--commit <ref>', 'the commit that was measured; by default the one that the results name, else HEAD')
    .addOption(benchmarkOption('the benchmark that the results belong to'))
    .addOption(formatOption())
    .action(async (path, options) => (await import('./history-store')).add(root(), path, options));
  history
    .command('import')
    .description("record every run in github-action-benchmark's data.js")
    .argument('<file>')
    .addOption(benchmarkOption('put every suite in this benchmark; by default, each gets its own'))
    .addOption(formatOption())
    .action(async (file, options) => (await import('./history-store')).importFile(root(), file, options));
  history
    .command('show')
    .description('show each entry over time, and the commits at which it changed')
    .addOption(benchmarkOption('only this benchmark'))
    .option('--entry <pattern>', 'show only the entries that match; * stands for any text')
    .option('--since <ref>', 'start at this commit, so that earlier changes do not count')
    .option('--check', 'exit 1 if an entry has got worse by its threshold since the start')
    .option('--strict', 'with --check, also exit 1 on a warning')
    .option('--policy <file>', 'the policy or gate to use')
    .addOption(formatOption('html'))
    .action(async (options) => (await import('./history')).show(root(), options));
  for (const [name, description] of [
    ['push', "add your measurements to the remote's branch hotpath-lens-history"],
    ['pull', "fetch the measurements on the remote's branch hotpath-lens-history"],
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
    .requiredOption('--good <ref>', 'a commit from before the regression')
    .option('--bad <ref>', 'a commit that has the regression', 'HEAD')
    .option('--entry <key>', 'the entry to follow; by default, the one that got worse most')
    .addOption(benchmarkOption('the benchmark to measure'))
    .option('--harness <path>', 'use your version of this file or folder at each commit; may be repeated', repeated)
    .option('--policy <file>', 'the policy or gate to use')
    .addOption(formatOption())
    .action(async (command, options) => (await import('./bisect')).runBisect(root(), command, options));
}
