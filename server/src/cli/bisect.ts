import { bisectionJson, bisectionText } from '../render/history/bisection';
import { type BisectRequest, bisect } from '../service/bisect';
import type { FormatOptions } from './options';
import { print, printError, printJson } from './output';
import { withProgress } from './progress';

export async function runBisect(
  root: string,
  command: readonly string[],
  options: FormatOptions & Omit<BisectRequest, 'command'>,
): Promise<void> {
  const { result } = (await withProgress((progress) => bisect(root, { ...options, command }, progress))) ?? {};
  if (!result) return printError('Give the same command again to resume.');
  if (!result.culprit) process.exitCode = 1;
  if (options.format === 'json') printJson(bisectionJson(result));
  else print(bisectionText(result));
}
