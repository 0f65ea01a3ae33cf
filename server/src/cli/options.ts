import { type Command, InvalidArgumentError, Option } from 'commander';
import { BENCHMARK_NAME_RULE, isBenchmarkName } from '../common/benchmark-name';
import { InputError } from '../common/input-error';
import { findRoot } from '../workspace/root';

export interface FormatOptions {
  readonly format: 'text' | 'json';
}

export interface TuningOptions extends FormatOptions {
  readonly benchmark?: string;
  readonly policy?: string;
}

/** The flags of every command that ends in a verdict. */
export interface VerdictOptions {
  readonly policy?: string;
  readonly policyFrom?: string;
  readonly advisory?: boolean;
  readonly full?: boolean;
  readonly precise?: boolean;
  readonly check?: boolean;
  readonly strict?: boolean;
  readonly format: 'text' | 'json' | 'markdown' | 'sarif' | 'github';
}

export function formatOption(...more: string[]): Option {
  return new Option('--format <format>', 'how to write the result').choices(['text', 'json', ...more]).default('text');
}

/** A bad name is bad input, as it is for hotpath, and so exits 1 rather than 2. */
export function benchmarkOption(description: string): Option {
  return new Option('--benchmark <name>', description).argParser((name) => {
    if (!isBenchmarkName(name)) throw new InputError(`\`${name}\` is not a benchmark name: ${BENCHMARK_NAME_RULE}.`);
    return name;
  });
}

export function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('It may be given only once.');
  return value;
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function withVerdictOptions(command: Command): Command {
  return command
    .option('--policy <file>', 'the policy or gate to judge by')
    .option('--policy-from <ref>', 'judge by the policy or gate as it is at this branch or commit')
    .addOption(
      new Option('--advisory', 'also list the large changes in sections with judged = false').conflicts('full'),
    )
    .option('--full', 'list every entry, metric and budget, not only the findings')
    .option('--precise', 'write exact values, in ns and B')
    .option('--check', 'let a regression or broken budget exit 1 only if it would fail the pull request check')
    .option('--strict', 'exit 1 on a warning too')
    .addOption(formatOption('markdown', 'sarif', 'github'));
}

/** The project that a command is about. */
export function root(): string {
  return findRoot(process.cwd());
}
