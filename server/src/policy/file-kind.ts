import { InputError } from '../common/input-error';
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

export const NOT_UTF8 = 'the file is not valid UTF-8; if it is UTF-16 or a Windows code page, save it as UTF-8';

export class EncodingError extends InputError {}

/** The text of a policy, gate or benchmarks file, without its byte order mark. The caller adds the file's name. */
export function decodePolicy(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new EncodingError(NOT_UTF8);
  }
}
