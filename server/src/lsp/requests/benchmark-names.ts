import { join } from 'node:path';
import { isBenchmarkName } from '../../common/benchmark-name';
import type { BenchmarkNames, InProject } from '../../protocol/requests';
import { readBenchmarksFile } from '../../workspace/benchmarks-file';
import { namesIn } from '../../workspace/disk';
import type { Context } from '../context';
import { fileUri } from '../uris';
import { projectMeant } from './meant';

export async function benchmarkNames(context: Context, { uri }: InProject): Promise<BenchmarkNames> {
  const project = projectMeant(context, uri);
  const { root } = project;
  const { benchmarks: declared } = await readBenchmarksFile(root);
  const withOwnPolicy = namesIn(join(root, 'hotpath')).flatMap(
    (file) => /^(.+)-(?:policy|gate)\.toml$/.exec(file)?.[1] ?? [],
  );
  const names = [...[...project.benchmarks(), ...declared].map(({ name }) => name), ...withOwnPolicy];
  return {
    rootUri: fileUri(root),
    names: [...new Set(names)].filter(isBenchmarkName),
    runnable: declared.filter(({ command }) => command).map(({ name }) => name),
  };
}
