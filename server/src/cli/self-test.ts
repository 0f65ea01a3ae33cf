import { selfTestJson, selfTestText } from '../render/self-test';
import { testPolicy } from '../service/self-test';
import type { TuningOptions } from './options';
import { print, printJson } from './output';

export async function selfTest(root: string, head: string | undefined, options: TuningOptions): Promise<void> {
  const { result, policyLabel } = await testPolicy(root, { ...options, head });
  process.exitCode = result.passed ? 0 : 1;
  if (options.format === 'json') printJson(selfTestJson(result, policyLabel));
  else print(selfTestText(result, policyLabel));
}
