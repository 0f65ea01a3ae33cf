// What git knows about the order and ancestry of commits.
import { InputError } from '../common/input-error';
import { shown } from '../common/wording';
import type { Graph } from '../history/bisect';
import { commitOf, git } from './git';

/** A commit and its ancestors, oldest first. A merged branch comes just before its merge. Empty outside a repository. */
export async function branchOf(root: string, tip = 'HEAD'): Promise<string[]> {
  return linesOf(await git(root, ['rev-list', '--topo-order', '--reverse', tip, '--']));
}

/** Those of the commits that this repository has. */
export async function knownCommits(root: string, commits: readonly string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const listing = ['rev-list', '--no-walk', '--ignore-missing', '--missing=allow-any', '--stdin'];
  return new Set(linesOf(await git(root, listing, {}, `${commits.join('\n')}\n`)));
}

export async function dateOfCommit(root: string, commit: string): Promise<string | undefined> {
  const [, seconds] = linesOf(await git(root, ['rev-list', '--max-count=1', '--format=%ct', commit, '--']));
  return seconds && new Date(Number(seconds) * 1000).toISOString();
}

export async function subjectOfCommit(root: string, commit: string): Promise<string> {
  return linesOf(await git(root, ['rev-list', '--max-count=1', '--format=%s', commit, '--']))[1] ?? '';
}

/** The commits that `bad` has and `good` has not, parents before children. */
export async function graphBetween(root: string, good: string, bad: string): Promise<Graph> {
  const lines = linesOf(
    await git(root, ['rev-list', '--topo-order', '--reverse', '--parents', `${good}..${bad}`, '--']),
  );
  return new Map(lines.map((line) => line.split(' ')).map(([commit = '', ...parents]) => [commit, parents]));
}

export async function requireCommit(root: string, revision: string): Promise<string> {
  const commit = await commitOf(root, revision);
  if (commit) return commit;
  throw new InputError(`${shown(revision)} names no commit in this repository; fetch it, or check its spelling.`);
}

/** What a commit's id is appended to for its page on the host of `origin`. It holds no user name or password. */
export async function commitPages(root: string): Promise<string | undefined> {
  const [address = ''] = linesOf(await git(root, ['remote', 'get-url', 'origin']));
  const [, host, path] =
    /^https?:\/\/(?:[^/]*@)?([\w.:-]+)\/(.+)$/.exec(address) ??
    /^(?:ssh:\/\/)?[\w.-]+@([\w.-]+)(?::\d+\/|[:/])(.+)$/.exec(address) ??
    [];
  return path && `https://${host}/${path.replace(/(?:\.git)?\/?$/, '')}/commit/`;
}

function linesOf({ stdout }: { stdout: string }): string[] {
  return stdout.split('\n').filter(Boolean);
}
