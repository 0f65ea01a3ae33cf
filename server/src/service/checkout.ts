import { join } from 'node:path';
import type { Comparison } from '../results/comparison';
import { fileStamp, statsOf } from '../workspace/disk';
import { type Ancestry, ancestryOf, git } from '../workspace/git';
import { findGitRoot } from '../workspace/root';

export type CommitState = Ancestry;

/** A switch, commit, reset or fetch writes one of these, so git itself runs only after one. */
const WATCHED = ['HEAD', 'logs/HEAD', 'FETCH_HEAD'];

/** What git says about results, in the light of what is checked out. */
export class Checkout {
  readonly #known = new WeakMap<Comparison, CommitState>();
  #answers = new Map<string, Promise<Ancestry>>();
  #gitFolder?: string;
  #signature?: string;

  constructor(
    private readonly root: string,
    private readonly mayRunGit: () => boolean,
  ) {}

  stateOf(comparison: Comparison): Exclude<CommitState, 'current'> | undefined {
    const state = this.#known.get(comparison);
    return state === 'current' ? undefined : state;
  }

  async learn(comparison: Comparison): Promise<void> {
    // CI often measures a merge commit that nobody has, so the pull request's own head counts too.
    const commits = [comparison.head.commit, comparison.recorded?.pullRequestCommit].filter((id) => id !== undefined);
    if (commits.length === 0 || !this.mayRunGit() || !findGitRoot(this.root)) return;
    this.#gitFolder ??= (await git(this.root, ['rev-parse', '--absolute-git-dir'])).stdout.trim();
    this.#signature ??= this.#stamp();
    const answers = await Promise.all(commits.map((commit) => this.#ancestry(commit)));
    const sure = (['current', 'elsewhere'] as const).find((answer) => answers.includes(answer));
    this.#known.set(comparison, sure ?? 'unknown');
  }

  /** Asks git again if the checkout moved, or if `always`. Says whether it moved. */
  async poll(comparisons: readonly Comparison[], always: boolean): Promise<boolean> {
    const signature = this.#stamp();
    const moved = signature !== this.#signature;
    this.#signature = signature;
    if (!moved && !always) return false;
    this.#answers = new Map();
    await Promise.all(comparisons.map((comparison) => this.learn(comparison)));
    return moved;
  }

  /** A project's benchmarks mostly share their commit. */
  #ancestry(commit: string): Promise<Ancestry> {
    const answer = this.#answers.get(commit) ?? ancestryOf(this.root, commit);
    this.#answers.set(commit, answer);
    return answer;
  }

  #stamp(): string | undefined {
    const folder = this.#gitFolder;
    return folder && WATCHED.map((name) => fileStamp(statsOf(join(folder, name)))).join();
  }
}
