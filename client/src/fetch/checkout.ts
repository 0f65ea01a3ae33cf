import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isBenchmarkName } from '../../../server/src/common/benchmark-name';
import { git, headCommit } from '../../../server/src/workspace/git';

/** What git knows of a project. All of it is absent outside a repository, or without git. */
interface Checkout {
  readonly top?: string;
  readonly commit?: string;
  /** Each `OWNER/NAME` once. A fork's reports are usually in `upstream`, so that comes first, then `origin`. */
  readonly repositories: readonly string[];
}

const PREFERRED_REMOTES = ['origin', 'upstream'];

export async function readCheckout(cwd: string): Promise<Checkout> {
  const [top, commit, remotes] = await Promise.all([
    git(cwd, ['rev-parse', '--show-toplevel']),
    headCommit(cwd),
    git(cwd, ['remote', '--verbose']),
  ]);
  const repositories = [...remotes.stdout.matchAll(/^(\S+)\t(\S+) \(fetch\)/gm)]
    .map(([, name = '', url = '']) => ({ rank: PREFERRED_REMOTES.indexOf(name), url }))
    .sort((a, b) => b.rank - a.rank)
    .flatMap(({ url }) => repositoryOf(url) ?? []);
  return { top: top.stdout.trim() || undefined, commit, repositories: [...new Set(repositories)] };
}

/** `OWNER/NAME` from a remote's address. Any host will do, since SSH aliases hide the real one. */
export function repositoryOf(url: string): string | undefined {
  const path = /^(?:(?:https?|ssh|git):\/\/[^/]+\/|[^/:]{2,}:(?!\/\/)\/?)(.+?)(?:\.git)?\/?$/.exec(url)?.[1];
  return path !== undefined && isRepository(path) ? path : undefined;
}

export function isRepository(text: string): boolean {
  return /^\w[\w.-]*\/[\w.-]+$/.test(text);
}

// An environment variable, a flag, or a key with a value, a [flow list] or a block list, as in a matrix.
const MENTION =
  /(?:\bHOTPATH_BENCHMARK[:=]|--benchmark[ =]|(?<![\w.-])benchmarks?:)[ \t]*(\[[^\]\n]*\]|(?:\r?\n[ \t]*- .*)+|\S+)/g;

/** Benchmark names that a repository's GitHub workflows mention. They are only offered, so a miss costs some typing. */
export async function workflowBenchmarks(top: string): Promise<string[]> {
  const folder = join(top, '.github', 'workflows');
  const files = (await readdir(folder).catch(() => [])).filter((file) => /\.ya?ml$/.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8').catch(() => '')));
  return texts.flatMap(benchmarksMentioned);
}

export function benchmarksMentioned(workflow: string): string[] {
  return [...workflow.replace(/(^|\s)#.*/g, '$1').matchAll(MENTION)]
    .flatMap(([, value = '']) => value.split(/[[\],]|\n[ \t]*- /))
    .map((item) => item.trim().replace(/^["']|["']$/g, ''))
    .filter(isBenchmarkName);
}
