import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError, messageOf } from '../common/input-error';
import { type Dialect, LIMITS } from '../policy/catalogue';
import { decodePolicy, fileKindOf } from '../policy/file-kind';
import { isPresent } from './disk';
import { labelOf } from './paths';
import { findGitRoot, topOf } from './root';

export interface PolicyQuery {
  readonly root: string;
  /** Without one, only the shared file is sought. */
  readonly benchmark?: string;
  /** The kind of file that judges the results. */
  readonly dialect: Dialect;
  /** The path that `--policy` gave. */
  readonly explicit?: string;
  /** The folder that a relative path starts from. By default, the working directory. */
  readonly from?: string;
  /** Says that a file which is not on disk yet is open in the editor. */
  readonly isOpen?: (path: string) => boolean;
}

export interface ChosenPolicy {
  readonly path: string;
  readonly dialect: Dialect;
  /** A flag or a variable asked for it. */
  readonly named?: true;
}

/**
 * The file that applies. Only absence moves the search on, and a file that was asked for by name is given whether it
 * exists or not. With none, the policy embedded in the head report is the last resort.
 */
export function choosePolicy(query: PolicyQuery): ChosenPolicy | undefined {
  for (const file of policyCandidates(query)) {
    // A link that leads nowhere ends the search, as it does hotpath's.
    if (file.named || query.isOpen?.(file.path) || isPresent(file.path)) return file;
  }
  return undefined;
}

/** The files that may apply, in the order in which they are tried. */
export function* policyCandidates({
  root,
  benchmark,
  dialect,
  explicit,
  from = '.',
}: PolicyQuery): Generator<ChosenPolicy> {
  const variable = process.env.HOTPATH_POLICY_PATH?.trim() || undefined;
  // The variable is hotpath's, so it takes other tools' results only when it names a gate.
  const named =
    explicit ?? (variable && (dialect === 'policy' || dialectOfFile(variable) === 'gate') ? variable : undefined);
  if (named !== undefined) {
    yield { path: resolve(from, named), dialect: explicit === undefined ? dialect : dialectOfFile(named), named: true };
    return;
  }
  const filesIn = (folder: string) =>
    [...(benchmark ? [benchmark] : []), undefined].map((owner) => ({
      path: policyPath(folder, dialect, owner),
      dialect,
    }));
  yield* filesIn(root);
  // hotpath itself reads only this folder.
  const top = topOf(root);
  if (top !== root) yield* filesIn(top);
}

/** What a policy is called: its path from the root, also when it is that of the repository around the root. */
export function policyLabel(root: string, path: string): string {
  return dirname(dirname(path)) === findGitRoot(root) ? relative(root, path).replaceAll(sep, '/') : labelOf(root, path);
}

export function policyPath(root: string, dialect: Dialect, benchmark?: string): string {
  return join(root, 'hotpath', `${benchmark ? `${benchmark}-` : ''}${dialect}.toml`);
}

/** The benchmark that a file such as `api-gate.toml` is for. */
export function ownerOfPolicy(name: string): string | undefined {
  return /^(.+)-(?:policy|gate)\.toml$/.exec(name)?.[1];
}

export function dialectOfFile(path: string): Dialect {
  return fileKindOf(path) === 'gate' ? 'gate' : 'policy';
}

/** The text of a policy, gate or benchmarks file. Whatever is wrong is an InputError, to which the caller adds the name. */
export function readPolicyFile(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new InputError('it is a folder, not a file');
    requirePolicySize(stats.size);
    return decodePolicy(readFileSync(path));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const absent = error instanceof Error && 'code' in error && error.code === 'ENOENT';
    throw new InputError(absent ? 'there is no such file' : messageOf(error));
  }
}

export function requirePolicySize(bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw new InputError(`the file is larger than ${LIMITS.fileBytes} bytes, the most that hotpath accepts`);
}
