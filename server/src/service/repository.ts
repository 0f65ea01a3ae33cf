import { dirname, join } from 'node:path';
import { changedCode, committedSince, NOT_CODE, uncommitted } from '../workspace/code-changes';
import { findDefaultBranch } from '../workspace/default-branch';
import type { ResultSet } from '../workspace/discovery';
import { fileStamp, statsOf } from '../workspace/disk';
import { type Ancestry, ancestryOf, type GitRunner, git, isCommitId, pathsIn } from '../workspace/git';
import type { Loaded } from '../workspace/load';
import { isInside } from '../workspace/paths';
import type { PolicyQuery } from '../workspace/policy-file';
import { findGitRoot } from '../workspace/root';
import { RUN_RECORD } from '../workspace/run-record';
import type { AppliedPolicy } from './policies';
import { policyAtCommit } from './target-rules';

/** What git says about one benchmark's results. */
export interface GitFacts {
  /** Set when the measured commit is not in the history of what is checked out. */
  readonly ancestry?: Exclude<Ancestry, 'current'>;
  /** Files of code that have changed since it was measured, from the repository's top. */
  readonly changedSince: readonly string[];
  /** The rules of the branch that the change is to be merged into. */
  readonly targetPolicy?: AppliedPolicy;
}

export interface GitQuery {
  readonly loaded: Loaded;
  readonly written: ResultSet['written'];
  readonly policy: PolicyQuery;
  /** The commit whose rules the user asked for. */
  readonly policyFrom?: string;
}

/** A switch, commit, reset or fetch writes one of these, so git need not be asked on every poll. */
const WATCHED = ['HEAD', 'logs/HEAD', 'FETCH_HEAD'];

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
      // An amend or a rebase gives the same code a new commit.
      ancestry: ancestry === 'elsewhere' && (await hasSameCode(ask, top, loaded)) ? undefined : ancestry,
      changedSince,
      targetPolicy: target ? await policyAtCommit(ask, target, policy) : undefined,
    };
    const summary = (of?: GitFacts) => JSON.stringify([of?.ancestry, of?.changedSince, of?.targetPolicy?.label]);
    if (summary(facts) !== summary(this.#known.get(loaded))) this.#known.set(loaded, facts);
  }

  /** Says whether HEAD has moved. If it has, or with `always`, git's answers are forgotten. */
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

async function hasSameCode(ask: GitRunner, top: string, { comparison, code }: Loaded): Promise<boolean> {
  const { commit = '' } = comparison.head;
  if ((await ancestryOf(ask, commit)) === 'unknown') return false;
  const files = code ? await changedCode(top, code, ask) : await committedSince(ask, commit);
  return files.every((file) => NOT_CODE.test(file));
}

/** `run` records the code's contents. For other results, a changed file counts only if it was also written after them. */
async function filesChangedSince(ask: GitRunner, top: string, query: GitQuery): Promise<string[]> {
  const { loaded, written, policy } = query;
  const { code, sides, comparison } = loaded;
  const { commit = '' } = comparison.head;
  const [baseTime = 0, headTime = 0] = [sides[0], sides.at(-1)].map((side) => written[side?.path ?? '']);
  const timeOf = (file: string) => statsOf(join(top, file))?.mtimeMs;
  const isOwn = (file: string) => isInside(policy.root, join(top, file)) && !NOT_CODE.test(file);
  if (code && isCommitId(code.commit)) return (await changedCode(top, code, ask)).filter(isOwn);
  const [committed, edited] = await Promise.all([
    filesCommittedAfter(ask, commit, headTime),
    // Whoever measures the baseline last has stashed the change meanwhile, which writes its files again.
    baseTime > headTime ? undefined : uncommitted(ask),
  ]);
  const isResult = (file: string) => sides.some(({ path }) => isInside(path, join(top, file)));
  // Results that came with the same commits were written by a checkout, in no particular order.
  const files = new Set([...(committed.some(isResult) ? [] : committed), ...(edited?.tracked ?? [])]);
  return [...files].filter((file) => isOwn(file) && !isResult(file) && (timeOf(file) ?? 0) > headTime);
}

async function filesCommittedAfter(ask: GitRunner, commit: string, time: number): Promise<string[]> {
  const since = Math.floor(time / 1000);
  const latest = await latestCommit(ask);
  // Git's times are whole seconds, so the measured commit itself could seem to have come after the results.
  if (isCommitId(commit) && latest.id.startsWith(commit)) return [];
  const log = ['log', `--max-age=${since}`, '--format=', '--name-only', '-z'];
  return [
    ...(latest.seconds >= since ? pathsIn(await ask(log)) : []),
    // A pull can bring commits that are older than the results.
    ...(isCommitId(commit) ? await committedSince(ask, commit) : []),
  ];
}

async function latestCommit(ask: GitRunner): Promise<{ id: string; seconds: number }> {
  const [id = '', seconds] = (await ask(['log', '-1', '--format=%H %ct'])).stdout.trim().split(' ');
  return { id, seconds: Number(seconds) };
}

/** The baseline's commit where `run` measured it. Otherwise, on a branch, where that left the default branch. */
async function mergeBaseOf(ask: GitRunner, top: string, { comparison, sides }: Loaded): Promise<string | undefined> {
  if (comparison.recorded) return undefined;
  const measured = comparison.baselines[0]?.commit;
  const wasRun = sides[0] && statsOf(join(dirname(sides[0].path), RUN_RECORD));
  if (wasRun && measured && isCommitId(measured)) return measured;
  const [branch, { id: head }] = await Promise.all([findDefaultBranch(top, ask), latestCommit(ask)]);
  if (!branch) return undefined;
  const base = (await ask(['merge-base', '--end-of-options', head, branch.ref])).stdout.trim();
  return base && base !== head ? base : undefined;
}
