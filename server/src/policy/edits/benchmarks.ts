import { writeKey, writePairs } from '../toml/write';
import type { Editable, TextChange } from './change';
import { newBlock } from './layout';

interface ResultPaths {
  readonly base: readonly string[];
  readonly head: string;
}

/** Adds a table to `benchmarks.toml` that says where a benchmark's results are. The name must be free. */
export function setBenchmarkPaths(file: Editable, name: string, { base, head }: ResultPaths): TextChange[] {
  const paths = { base: base.length < 2 ? base[0] : base, head };
  return [newBlock(file, [name], `[${writeKey([name])}]`, writePairs(paths))];
}
