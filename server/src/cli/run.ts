import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { requireUsablePolicy } from '../workspace/applied-policy';
import { candidateFor } from '../workspace/candidates';
import { loadExpected } from '../workspace/load';
import { findRoot } from '../workspace/root';
import { type Against, measureAgainst } from '../workspace/run/measure';
import { readRecipe } from '../workspace/run/recipe';
import type { VerdictOptions } from './options';
import { deliverVerdict } from './verdict';
import { watched } from './watch';

interface RunOptions extends VerdictOptions, Against {
  readonly benchmark?: string;
  readonly harness?: readonly string[];
}

export async function run(command: readonly string[], options: RunOptions): Promise<void> {
  const root = findRoot(process.cwd());
  const recipe = await readRecipe(root, { ...options, command });
  requireUsablePolicy(root, recipe.benchmark, options.policy);
  if (!(await watched((watch) => measureAgainst(root, recipe, options, watch)))) return;

  const side = (name: string) => join(root, '.hotpath', recipe.benchmark, name);
  const candidate = await candidateFor(root, side('head'), [side('base'), side('base-after')].filter(existsSync));
  await deliverVerdict(root, await loadExpected(candidate, { keepGoing: true }), options);
}
