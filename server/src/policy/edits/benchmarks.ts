import { nodeAt } from '../toml/tree';
import { writeKey, writePairs } from '../toml/write';
import type { Editable, TextChange } from './change';
import { setKey } from './keys';
import { newBlock } from './layout';

export interface ResultPaths {
  readonly base?: string | readonly string[];
  readonly head?: string;
}

/** Says in `benchmarks.toml` where a benchmark's results are. An entry that exists keeps its other keys. */
export function setBenchmarkPaths(file: Editable, name: string, { base, head }: ResultPaths): TextChange[] {
  const paths = { base: typeof base === 'object' && base.length < 2 ? base[0] : base, head };
  const entry = nodeAt(file.tree, [name]);
  if (!entry || (entry.kind === 'table' && entry.form === 'implicit')) {
    return [newBlock(file, [name], `[${writeKey([name])}]`, writePairs(paths))];
  }
  // Two keys added to empty braces would have no comma between them.
  if (entry.kind === 'table' && entry.form === 'inline' && entry.entries.size === 0) return setKey(file, [name], paths);
  return Object.entries(paths).flatMap(([key, value]) => (value === undefined ? [] : setKey(file, [name, key], value)));
}
