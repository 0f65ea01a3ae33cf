import { basename } from 'node:path';
import type { Benchmark } from './session';

/** Tells a benchmark from the others. Its project is named only where there are several. */
export function benchmarkLabel({ name, root }: Benchmark, all: readonly Benchmark[]): string {
  if (all.every((other) => other.root === root)) return name;
  const project = basename(root);
  const isAlone = all.filter((other) => other.root === root).length === 1;
  return isAlone && (name === project || name === 'default') ? project : `${project}/${name}`;
}
