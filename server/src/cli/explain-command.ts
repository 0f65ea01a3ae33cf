import { type Command, InvalidArgumentError, Option } from 'commander';
import { COSTS, type Costs } from '../profile/model';
import { benchmarkOption, formatOption, once, repeated, root } from './options';

export function addExplainCommand(program: Command): void {
  program
    .command('explain')
    .description('profile the baseline and the working tree, and name the lines that got slower')
    .usage('[options] [-- command...]')
    .argument('[command...]', 'replaces the command in hotpath/benchmarks.toml')
    .addOption(benchmarkOption('the benchmark to explain'))
    .option(
      '--against <ref>',
      "a branch or commit; the baseline is its merge base with HEAD (default: the latest run's baseline)",
    )
    .option('--exact', 'compare with --against itself, not with the merge base')
    .option('--entry <key>', 'the regression to explain; by default, the worst')
    .addOption(new Option('--cost <cost>', 'what to profile; by default, what regressed').choices(COSTS))
    .option('--harness <path>', 'use your version of this file or folder on both sides; may be repeated', repeated)
    .option('--base <profile>', "the baseline's profile, or a folder of them; nothing is run", once)
    .option('--head <profile>', "the working tree's profile", once)
    .addOption(
      new Option('--diff <patch>', "with --base and --head, use this patch in place of git's diff").conflicts(
        'against',
      ),
    )
    .option('--iterations <base,head>', 'how many iterations each profile covers', iterations)
    .addOption(formatOption('markdown'))
    .action(async (command, options) => (await import('./explain')).explain(root(), command, options));
}

function iterations(text: string): Costs {
  const [, base, head] = /^([1-9]\d*),([1-9]\d*)$/.exec(text) ?? [];
  if (!base || !head) throw new InvalidArgumentError('Give two whole numbers, such as 1200,800.');
  return { base: Number(base), head: Number(head) };
}
