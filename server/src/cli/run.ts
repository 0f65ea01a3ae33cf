import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { requireUsablePolicy } from '../service/policies';
import { selectBenchmark } from '../service/select';
import { type Against, measureAgainst } from '../workspace/run/measure';
import { readRecipe } from '../workspace/run/recipe';
import type { VerdictOptions } from './options';
import { printVerdict } from './verdict';
import { watched } from './watch';

interface RunOptions extends VerdictOptions, Against {
  readonly benchmark?: string;
  readonly harness?: readonly string[];
}

export async function run(root: string, command: readonly string[], options: RunOptions): Promise<void> {
  const recipe = await readRecipe(root, { ...options, command });
  requireUsablePolicy(root, recipe.benchmark, options.policy);
  if (!(await watched((watch) => measureAgainst(root, recipe, options, watch)))) return;

  const side = (name: string) => join(root, '.hotpath', recipe.benchmark, name);
  const request = { ...options, head: side('head'), base: [side('base'), side('base-after')].filter(existsSync) };
  await printVerdict(await selectBenchmark(root, request), options);
}
