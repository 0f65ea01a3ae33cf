import { join } from 'node:path';
import type { Comparison } from '../../results/comparison';
import { fileStamp, statsOf } from '../../workspace/disk';
import { git, type History, historyOf } from '../../workspace/git';
import { findGitRoot } from '../../workspace/root';

/** A switch, commit, reset or fetch writes one of these, so git itself runs only after one. */
const WATCHED = ['HEAD', 'logs/HEAD', 'FETCH_HEAD'];

/** Whether results belong to the history of what is checked out. */
export class Histories {
  #known = new WeakMap<Comparison, History>();
  #gitFolder?: string;
  #signature?: string;

  constructor(
    private readonly root: string,
    private readonly isTrusted: () => boolean,
  ) {}

  of(comparison: Comparison): Exclude<History, 'current'> | undefined {
    const history = this.#known.get(comparison);
    return history === 'current' ? undefined : history;
  }

  async learn(comparison: Comparison): Promise<void> {
    // CI often measures a merge commit that nobody has, so the pull request's own head counts too.
    const commits = [comparison.head.commit, comparison.recorded?.pullRequestCommit].filter((id) => id !== undefined);
    if (commits.length === 0 || !this.isTrusted() || !findGitRoot(this.root)) return;
    this.#gitFolder ??= (await git(this.root, ['rev-parse', '--absolute-git-dir'])).stdout.trim();
    this.#signature ??= this.#stamp();
    const answers = await Promise.all(commits.map((commit) => historyOf(this.root, commit)));
    const sure = (['current', 'elsewhere'] as const).find((answer) => answers.includes(answer));
    this.#known.set(comparison, sure ?? 'unknown');
  }

  /** Asks git again if the checkout moved, or if `always`. Says whether it moved. */
  async look(comparisons: readonly Comparison[], always: boolean): Promise<boolean> {
    const signature = this.#stamp();
    const moved = signature !== this.#signature;
    this.#signature = signature;
    if (moved || always) await Promise.all(comparisons.map((comparison) => this.learn(comparison)));
    return moved;
  }

  #stamp(): string | undefined {
    const folder = this.#gitFolder;
    if (!folder) return undefined;
    return WATCHED.map((name) => fileStamp(statsOf(join(folder, name)))).join();
  }
}
