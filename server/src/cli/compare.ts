import { type Request, selectBenchmark } from '../service/select';
import type { VerdictOptions } from './options';
import { isStandardOutput } from './output';
import { printVerdict } from './verdict';

export async function compare(root: string, options: Request & VerdictOptions): Promise<void> {
  await printVerdict(await selectBenchmark(root, { ...options, skip: isStandardOutput }), options);
}
