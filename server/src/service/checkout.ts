import { dirname, join } from 'node:path';
import { findDefaultBranch } from '../workspace/default-branch';
import { fileStamp, statsOf } from '../workspace/disk';
import { type Ancestry, ancestryOf, type GitRunner, git, isCommitId } from '../workspace/git';
import type { Loaded } from '../workspace/load';
import { isInside, labelOf } from '../workspace/paths';
import type { PolicyQuery } from '../workspace/policy-file';
import { findGitRoot } from '../workspace/root';
import { RUN_RECORD } from '../workspace/run-record';
import type { AppliedPolicy } from './policies';
import { policyAtCommit } from './target-rules';

/** What git says about one benchmark's results. */
export interface GitFacts {
  /** Set when the measured commit is not in the history of what is checked out. */
  readonly ancestry?: Exclude<Ancestry, 'current'>;
  /** Files that were changed and committed after the results were written, from the repository's top. */
  readonly changedSince: readonly string[];
  /** The rules of the branch that the change is to be merged into. */
  readonly targetPolicy?: AppliedPolicy;
}

export interface GitQuery {
  readonly loaded: Loaded;
  /** When head was written, in milliseconds since 1970. */
  readonly written: number;
  readonly policy: PolicyQuery;
  /** The commit whose rules the user asked for. */
  readonly policyFrom?: string;
}

/** A switch, commit, reset or fetch writes one of these, so git itself runs only after one. */
const WATCHED = ['HEAD', 'logs/HEAD', 'FETCH_HEAD'];
/** No benchmark measures these. */
export const NOT_CODE = /\.(?:md|rst|adoc)$|(?:^|\/)(?:\.?hotpath|\.github|docs?)\/|(?:^|\/)(?:\.git\w+|LICENSE[^/]*)$/;

/** Asks git about results, in the light of what is checked out. */
export class Repository {
  readonly #known = new WeakMap<Loaded, GitFacts>();
  /** A project's benchmarks mostly ask the same questions. */
  #answers = new Map<string, ReturnType<GitRunner>>();
  #gitFolder?: string;
  #signature?: string;

  constructor(
    private readonly root: string,
    private readonly mayRunGit: () => boolean,
  ) {}

  /** The same object until what it says changes. */
  factsOn(loaded: Loaded | undefined): GitFacts | undefined {
    return loaded && this.#known.get(loaded);
  }

  async learn(query: GitQuery): Promise<void> {
    const top = findGitRoot(this.root);
    if (!top || !this.mayRunGit()) return;
    const ask: GitRunner = (args) => {
      const answer = this.#answers.get(args.join('\0')) ?? git(top, args);
      this.#answers.set(args.join('\0'), answer);
      return answer;
    };
    const { loaded, policyFrom, policy } = query;
    const [gitFolder, ancestry, changedSince, target] = await Promise.all([
      this.#gitFolder ?? ask(['rev-parse', '--absolute-git-dir']).then(({ stdout }) => stdout.trim()),
      ancestryOfResults(ask, loaded),
      filesChangedSince(ask, top, query),
      policyFrom ?? mergeBaseOf(ask, top, loaded),
    ]);
    this.#gitFolder = gitFolder;
    this.#signature ??= this.#stamp();
    const facts = {
      ancestry,
      changedSince,
      targetPolicy: target ? await policyAtCommit(ask, target, policy) : undefined,
    };
    const summary = (of?: GitFacts) => JSON.stringify([of?.ancestry, of?.changedSince, of?.targetPolicy?.label]);
    if (summary(facts) !== summary(this.#known.get(loaded))) this.#known.set(loaded, facts);
  }

  /** Says whether the checkout has moved. If it has, or with `always`, git's answers are forgotten. */
  poll(always: boolean): boolean {
    const signature = this.#stamp();
    const moved = signature !== this.#signature;
    this.#signature = signature;
    if (moved || always) this.#answers = new Map();
    return moved;
  }

  #stamp(): string | undefined {
    const folder = this.#gitFolder;
    return folder && WATCHED.map((name) => fileStamp(statsOf(join(folder, name)))).join();
  }
}

async function ancestryOfResults(ask: GitRunner, { comparison }: Loaded): Promise<GitFacts['ancestry']> {
  // CI often measures a merge commit that nobody has, so the pull request's own head counts too.
  const commits = [comparison.head.commit, comparison.recorded?.pullRequestCommit].filter((id) => id !== undefined);
  const answers = await Promise.all(commits.map((commit) => ancestryOf(ask, commit)));
  if (answers.length === 0 || answers.includes('current')) return undefined;
  return answers.includes('elsewhere') ? 'elsewhere' : 'unknown';
}

/** Committing what was measured changes nothing, so a file counts only if it was also written after the results. */
async function filesChangedSince(
  ask: GitRunner,
  top: string,
  { loaded, written, policy }: GitQuery,
): Promise<string[]> {
  const list = async (...command: string[]) => {
    const { stdout } = await ask([
      '--literal-pathspecs',
      ...command,
      '--name-only',
      '-z',
      '--',
      labelOf(top, policy.root),
    ]);
    return stdout.split('\0').filter(Boolean);
  };
  const since = Math.floor(written / 1000);
  const [id, time] = (await ask(['log', '-1', '--format=%H %ct'])).stdout.trim().split(' ');
  const { commit = '' } = loaded.comparison.head;
  // Git's times are whole seconds, so the measured commit itself could seem to have come after the results.
  if (isCommitId(commit) && id?.startsWith(commit)) return [];
  const files = new Set([
    ...(Number(time) >= since ? await list('log', `--max-age=${since}`, '--format=') : []),
    // A pull can bring commits that are older than the results.
    ...(isCommitId(commit) ? await list('diff-tree', '-r', commit, 'HEAD') : []),
  ]);
  const isResult = (file: string) => loaded.sides.some(({ path }) => isInside(path, join(top, file)));
  // Results that came with the same commits were written by a checkout, in no particular order.
  if ([...files].some(isResult)) return [];
  return [...files].filter((file) => !NOT_CODE.test(file) && (statsOf(join(top, file))?.mtimeMs ?? 0) > written);
}

/** The baseline's commit where `run` measured it. Otherwise, on a branch, where that left the default branch. */
async function mergeBaseOf(ask: GitRunner, top: string, { comparison, sides }: Loaded): Promise<string | undefined> {
  if (comparison.recorded) return undefined;
  const measured = comparison.baselines[0]?.commit;
  const wasRun = sides[0] && statsOf(join(dirname(sides[0].path), RUN_RECORD));
  if (wasRun && measured && isCommitId(measured)) return measured;
  const [branch, { stdout }] = await Promise.all([findDefaultBranch(top, ask), ask(['rev-parse', 'HEAD'])]);
  if (!branch) return undefined;
  const head = stdout.trim();
  const base = (await ask(['merge-base', '--end-of-options', head, branch.ref])).stdout.trim();
  return base && base !== head ? base : undefined;
}
