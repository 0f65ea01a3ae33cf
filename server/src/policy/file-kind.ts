import type { Dialect } from './catalogue';

export type FileKind = Dialect | 'benchmarks';

/**
 * What a file is, going by its name and not by its folder. `HOTPATH_POLICY_PATH` and `--policy` may name any file:
 * one that has no kind here is a policy.
 */
export function fileKindOf(path: string): FileKind | undefined {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  if (name === 'benchmarks.toml') return 'benchmarks';
  if (name === 'gate.toml' || name.endsWith('-gate.toml')) return 'gate';
  return name === 'policy.toml' || name.endsWith('-policy.toml') ? 'policy' : undefined;
}
