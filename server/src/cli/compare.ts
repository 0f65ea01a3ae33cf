import { type Request, selectAll, selectBenchmark } from '../service/select';
import { loadResultSet } from '../workspace/load';
import type { VerdictOptions } from './options';
import { isStandardOutput } from './output';
import { printVerdict, printVerdicts } from './verdict';

export async function compare(root: string, options: Request & VerdictOptions & { all?: boolean }): Promise<void> {
  // A comparison always reads results, and importing the reader on first use would be slower.
  const request = { ...options, skip: isStandardOutput, load: loadResultSet };
  if (options.all) await printVerdicts(root, await selectAll(root, request), options);
  else await printVerdict(await selectBenchmark(root, request), options);
}
