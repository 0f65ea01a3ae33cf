import { execFile } from 'node:child_process';
import { isAbsolute, relative, sep } from 'node:path';

/** Where a commit stands: in the history of what is checked out, known but outside it, or not known here. */
export type History = 'current' | 'elsewhere' | 'unknown';

interface GitResult {
  /** Absent when git could not be started. */
  readonly status?: number;
  readonly stdout: string;
  readonly stderr: string;
}

export function git(folder: string, args: readonly string[]): Promise<GitResult> {
  return new Promise((done) => {
    execFile('git', args, { cwd: folder, maxBuffer: 2 ** 28, windowsHide: true }, (error, stdout, stderr) => {
      done({ status: error ? (typeof error.code === 'number' ? error.code : undefined) : 0, stdout, stderr });
    });
  });
}

export async function historyOf(folder: string, commit: string): Promise<History> {
  if (!isCommitId(commit)) return 'unknown';
  const { status } = await git(folder, ['merge-base', '--is-ancestor', commit, 'HEAD']);
  return status === 0 ? 'current' : status === 1 ? 'elsewhere' : 'unknown';
}

export async function headCommit(folder: string): Promise<string | undefined> {
  const { status, stdout } = await git(folder, ['rev-parse', '--verify', '--quiet', 'HEAD']);
  return status === 0 ? stdout.trim() : undefined;
}

/** A file's text at a commit. A relative path starts from the repository's root. */
export async function fileAtCommit(folder: string, commit: string, path: string): Promise<string | undefined> {
  if (!isCommitId(commit)) return undefined;
  const name = isAbsolute(path) ? `./${relative(folder, path).replaceAll(sep, '/')}` : path;
  const { status, stdout } = await git(folder, ['cat-file', 'blob', `${commit}:${name}`]);
  return status === 0 ? stdout : undefined;
}

/** A result file supplies the id, so it must not be able to pass for an option. */
function isCommitId(text: string): boolean {
  return /^[0-9a-f]{7,64}$/i.test(text);
}
