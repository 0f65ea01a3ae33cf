import { join } from 'node:path';
import { InputError } from '../input-error';
import { candidateFor } from '../workspace/candidates';
import { loadCandidate } from '../workspace/load';
import { readPolicyText } from '../workspace/policy-file';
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
  // A mistyped path should not cost three measurements.
  if (options.policy !== undefined) readPolicyText(options.policy, options.policy);
  if (!(await watched((watch) => measureAgainst(root, recipe, options, watch)))) return;

  const side = (name: string) => join(root, '.hotpath', recipe.benchmark, name);
  const candidate = await candidateFor(root, side('head'), [side('base'), side('base-after')]);
  const loaded = await loadCandidate(candidate, { keepGoing: true });
  if (!loaded) throw new InputError(`.hotpath/${recipe.benchmark}: the results are gone.`);
  await deliverVerdict(root, loaded, options);
}
