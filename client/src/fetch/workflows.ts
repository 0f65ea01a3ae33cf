import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { benchmarkNameError } from '../benchmark-name';

// An environment variable, a flag, or a key with a value, a [flow list] or a block list, as in a matrix.
const MENTION =
  /(?:\bHOTPATH_BENCHMARK[:=]|--benchmark[ =]|(?<![\w.-])benchmarks?:)[ \t]*(\[[^\]\n]*\]|(?:\r?\n[ \t]*- .*)+|\S+)/g;

/** Benchmark names that a repository's GitHub workflows mention. They are only offered, so a miss costs some typing. */
export async function workflowBenchmarks(top: string): Promise<string[]> {
  const folder = join(top, '.github', 'workflows');
  const files = (await readdir(folder).catch(() => [])).filter((file) => /\.ya?ml$/.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8').catch(() => '')));
  return texts.flatMap(benchmarksMentioned);
}

export function benchmarksMentioned(workflow: string): string[] {
  return [...workflow.replace(/(^|\s)#.*/g, '$1').matchAll(MENTION)]
    .flatMap(([, value = '']) => value.split(/[[\],]|\n[ \t]*- /))
    .map((item) => item.trim().replace(/^["']|["']$/g, ''))
    .filter((name) => benchmarkNameError(name) === undefined);
}
