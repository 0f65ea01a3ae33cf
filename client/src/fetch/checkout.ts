import { git } from '../git';

/** What git knows of a project. All of it is absent outside a repository, or without git. */
export interface Checkout {
  readonly top?: string;
  readonly commit?: string;
  /** Each `OWNER/NAME` once. A fork's reports are usually in `upstream`, so that comes first, then `origin`. */
  readonly repositories: readonly string[];
}

const PREFERRED_REMOTES = ['origin', 'upstream'];

export async function readCheckout(cwd: string): Promise<Checkout> {
  const [top, commit, remotes = ''] = await Promise.all([
    git(cwd, 'rev-parse', '--show-toplevel'),
    git(cwd, 'rev-parse', '--verify', 'HEAD'),
    git(cwd, 'remote', '--verbose'),
  ]);
  const repositories = [...remotes.matchAll(/^(\S+)\t(\S+) \(fetch\)/gm)]
    .map(([, name = '', url = '']) => ({ rank: PREFERRED_REMOTES.indexOf(name), url }))
    .sort((a, b) => b.rank - a.rank)
    .flatMap(({ url }) => repositoryOf(url) ?? []);
  return { top, commit, repositories: [...new Set(repositories)] };
}

/** `OWNER/NAME` from a remote's address. Any host will do, since SSH aliases hide the real one. */
export function repositoryOf(url: string): string | undefined {
  const path = /^(?:(?:https?|ssh|git):\/\/[^/]+\/|[^/:]{2,}:(?!\/\/)\/?)(.+?)(?:\.git)?\/?$/.exec(url)?.[1];
  return path !== undefined && isRepository(path) ? path : undefined;
}

export function isRepository(text: string): boolean {
  return /^\w[\w.-]*\/[\w.-]+$/.test(text);
}
