import { counted, someOf } from '../common/wording';
import { examplesText, type SetupResult } from '../protocol/setup';
import { escapeControls } from '../render/escape';
import { type SetupRequest, setUp } from '../service/setup';
import type { FormatOptions } from './options';
import { print, printJson } from './output';

export async function setup(root: string, options: SetupRequest & FormatOptions): Promise<void> {
  const result = await setUp(root, options);
  const isSetUp = result.benchmarks.length > 0;
  if (options.format === 'json') printJson(result);
  else print(isSetUp ? summaryOf(result, options) : examplesText(result));
  process.exitCode = isSetUp ? 0 : 1;
}

function summaryOf({ found, benchmarks, written, kept, notes }: SetupResult, { ci }: SetupRequest): string {
  const next = `${ci ? 'To try it here' : 'Next'}, change some code.`;
  const lines = [
    ...found.map(({ tool, title, benchmark, sources }) => {
      const table = benchmark
        ? `They are the benchmark \`${benchmark}\`.`
        : `If no table measures them yet, add one with \`hotpath-lens setup --tool ${tool}\`.`;
      return `Found benchmarks for ${title} in ${someOf(sources)}. ${table}`;
    }),
    ...written.map((path) => `Wrote ${path}.`),
    ...kept.map((path) => `Left ${path} as it is.`),
    ...notes.map((note) => `note: ${note}`),
    '',
    ...(ci ? ['Commit these files, and the workflows judge each pull request.'] : []),
    benchmarks.length > 1
      ? `${next} \`hotpath-lens run --all\` then measures the ${counted(benchmarks.length, 'benchmark')}.`
      : `${next} \`hotpath-lens run\` then compares it with the default branch.`,
  ];
  return `${lines.map(escapeControls).join('\n')}\n`;
}
