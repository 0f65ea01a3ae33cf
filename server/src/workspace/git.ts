import { execFile } from 'node:child_process';
import { isAbsolute, relative, sep } from 'node:path';

/** Where a commit stands: in the history of what is checked out, known but outside it, or not known here. */
export type Ancestry = 'current' | 'elsewhere' | 'unknown';

interface GitResult {
  /** Absent when git could not be started. */
  readonly status?: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Git, in a folder that is already chosen. */
export type GitRunner = (args: readonly string[]) => Promise<GitResult>;

/** Git sets these for a hook. They would point git in another tree at the user's index and files. */
export const HOOK_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_PREFIX'];

const QUIET = ['--no-optional-locks', '-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor='];

/** Runs git so that it neither refreshes the user's index nor starts a hook or a file monitor. */
export function git(
  folder: string,
  args: readonly string[],
  variables: NodeJS.ProcessEnv = {},
  input?: string,
): Promise<GitResult> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.includes(name)));
  const options = { cwd: folder, env: { ...env, ...variables }, maxBuffer: 2 ** 28, windowsHide: true };
  return new Promise((done) => {
    const { stdin } = execFile('git', [...QUIET, ...args], options, (error, stdout, stderr) => {
      done({ status: error ? (typeof error.code === 'number' ? error.code : undefined) : 0, stdout, stderr });
    });
    // If git ends before it has read everything, its status says why.
    stdin?.on('error', () => {}).end(input);
  });
}

/** Why git failed, in its own words and without a full stop. */
export function causeOf({ status, stderr }: GitResult): string {
  if (status === undefined) return 'git was not found on PATH';
  return /^(?:fatal|error): (.*?)\.?$/m.exec(stderr)?.[1] ?? stderr.trim();
}

/** What git listed under `-z`. */
export function pathsIn({ stdout }: GitResult): string[] {
  return stdout.split('\0').filter(Boolean);
}

/** The full id of the commit that a branch, a tag or any other revision names. */
export async function commitOf(folder: string, revision: string): Promise<string | undefined> {
  const { stdout } = await git(folder, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${revision}^{commit}`,
  ]);
  return isCommitId(stdout.trim()) ? stdout.trim() : undefined;
}

export async function ancestryOf(run: GitRunner, commit: string): Promise<Ancestry> {
  if (!isCommitId(commit)) return 'unknown';
  const { status } = await run(['merge-base', '--is-ancestor', commit, 'HEAD']);
  return status === 0 ? 'current' : status === 1 ? 'elsewhere' : 'unknown';
}

export function headCommit(folder: string): Promise<string | undefined> {
  return commitOf(folder, 'HEAD');
}

/** A file's text at a commit. A relative path starts from the repository's root. */
export async function fileAtCommit(folder: string, commit: string, path: string): Promise<string | undefined> {
  if (!isCommitId(commit)) return undefined;
  const name = isAbsolute(path) ? `./${relative(folder, path).replaceAll(sep, '/')}` : path;
  const { status, stdout } = await git(folder, ['cat-file', 'blob', `${commit}:${name}`]);
  return status === 0 ? stdout : undefined;
}

/** A result file supplies the id, so it must not be able to pass for an option. */
export function isCommitId(text: string): boolean {
  return /^[0-9a-f]{7,64}$/i.test(text);
}
