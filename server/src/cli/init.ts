import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { starterText } from '../authoring/starter';
import { InputError, messageOf } from '../common/input-error';
import { dialectOf } from '../policy/catalogue';
import { isPresent } from '../workspace/disk';
import { loadEveryLatest } from '../workspace/latest';
import { labelOf } from '../workspace/paths';
import { policyPath } from '../workspace/policy-file';
import { findRoot } from '../workspace/root';
import type { FormatOptions } from './options';
import { print, printJson } from './output';

interface InitOptions extends FormatOptions {
  readonly benchmark?: string;
  readonly gate?: boolean;
  readonly force?: boolean;
}

export async function init({ benchmark, gate, force, format }: InitOptions): Promise<void> {
  const root = findRoot(process.cwd());
  const dialect = gate ? 'gate' : 'policy';
  const path = policyPath(root, dialect, benchmark);
  const label = labelOf(root, path);
  const replaced = isPresent(path);
  if (replaced && lstatSync(path).isSymbolicLink())
    throw new InputError(`${label}: it is a symbolic link, which is never replaced.`);
  if (replaced && !force) throw new InputError(`${label}: the file exists; pass --force to replace it.`);

  const results = (await loadEveryLatest(root)).find(
    (loaded) =>
      dialectOf(loaded.comparison.head.tool) === dialect && (benchmark ?? loaded.benchmark) === loaded.benchmark,
  );
  const text = starterText(dialect, results?.comparison);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new InputError(`${label}: it cannot be written (${messageOf(error)}).`);
  }
  if (format === 'json') printJson({ path: label, replaced });
  else print(`${replaced ? 'Replaced' : 'Wrote'} ${label}.\n`);
}
