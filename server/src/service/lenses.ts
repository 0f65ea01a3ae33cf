// What an editor shows on each benchmark in source: the branch to compare with, and the last answer.
import { basename, join } from 'node:path';
import type { Span } from '../common/span';
import { renderMarkdown } from '../render/markdown';
import { singleAnswer } from '../render/single';
import { changedCode, NOT_CODE } from '../workspace/code-changes';
import { findDefaultBranch } from '../workspace/default-branch';
import { readText } from '../workspace/disk';
import { isInside, labelOf } from '../workspace/paths';
import { topOf } from '../workspace/root';
import { readSingles, type SingleRun, singlesStamp } from '../workspace/single-store';
import type { AnalysisHost } from './analysis';
import { verdictOn } from './single-verdict';
import { benchmarksIn } from './source-benchmarks';

export interface BenchmarkLens {
  readonly root: string;
  readonly name: string;
  readonly span: Span;
  readonly branch: string;
  /** What `run --only` takes, in the root. */
  readonly only: string;
  readonly answer?: LensText;
}

interface LensText {
  readonly title: string;
  /** The whole verdict, as Markdown. */
  readonly details: string;
}

/** What was measured of one file, as last seen on disk. */
interface Seen {
  readonly stamp: string;
  readonly singles: readonly (SingleRun & { readonly hasChanged: boolean })[];
}

const BRANCH_KEPT_MS = 30_000;
/** Asking git what has changed goes through the whole working tree. */
const POLL = { intervalMs: 2000, busyShare: 0.05 };

export class BenchmarkLenses {
  readonly #branches = new Map<string, { readonly name?: string; readonly until: number }>();
  /** By open file. */
  readonly #seen = new Map<string, Seen>();
  #shown = '';
  #nextPoll = 0;

  constructor(
    private readonly host: AnalysisHost,
    private readonly buffers: () => readonly { readonly path: string; readonly text: string }[],
  ) {}

  /** None outside a repository. It runs git, so call it only in a trusted workspace. */
  async inFile(path: string): Promise<BenchmarkLens[]> {
    const { root, source } = this.host.resolveProject(path);
    const file = source.index.file(path);
    const found = file ? await benchmarksIn(file) : [];
    const branch = found.length > 0 ? await this.#branchOf(root) : undefined;
    if (branch === undefined) return [];
    // While the user types, every answer is out of date whatever git says.
    const isKnown = this.#seen.get(path)?.stamp === singlesStamp(root, path) && this.#hasUnsavedCode(root);
    if (!isKnown) await this.#readSingles(path);
    const answers = this.#answersIn(path);
    return found.map(({ name, definition }) => {
      const only = `${labelOf(root, path)}:${name}`;
      return { root, name, branch, only, span: definition.name, answer: answers.get(name) };
    });
  }

  /** Says whether an answer in an open file reads differently than at the last poll. */
  async poll(): Promise<boolean> {
    const open = new Set(this.buffers().map(({ path }) => path));
    for (const path of this.#seen.keys()) if (!open.has(path)) this.#seen.delete(path);
    const started = performance.now();
    const isNew = ([path, { stamp }]: [string, Seen]) => stamp !== singlesStamp(this.#rootOf(path), path);
    if (started < this.#nextPoll && ![...this.#seen].some(isNew)) return false;
    for (const [path, seen] of this.#seen) {
      const isDue = isNew([path, seen]) || (seen.singles.length > 0 && !(await isMeasuring(this.#rootOf(path))));
      if (isDue) await this.#readSingles(path);
    }
    const before = this.#shown;
    this.#shown = [...this.#seen.keys()]
      .flatMap((path) => [...this.#answersIn(path).values()].map(({ title }) => title))
      .join();
    const now = performance.now();
    this.#nextPoll = now + Math.max(POLL.intervalMs, (now - started) / POLL.busyShare);
    return this.#shown !== before;
  }

  async #readSingles(path: string): Promise<void> {
    const root = this.#rootOf(path);
    const stamp = singlesStamp(root, path);
    const singles = [];
    for (const single of await readSingles(root, path))
      singles.push({ ...single, hasChanged: (await changedCode(topOf(root), single)).length > 0 });
    this.#seen.set(path, { stamp, singles });
  }

  #answersIn(path: string): Map<string, LensText> {
    const root = this.#rootOf(path);
    const singles = this.#seen.get(path)?.singles ?? [];
    const isEdited = singles.length > 0 && this.#hasUnsavedCode(root);
    return new Map(
      singles.map((single) => {
        const { name, benchmark, head, against, hasChanged } = single;
        const { judgement, policy } = verdictOn(single, this.host.policies.applied({ root, benchmark, head }));
        const caveat = hasChanged || isEdited ? 'The code has changed since: ' : '';
        const report = { judgement, benchmark: caveat + name, files: [], policyLabel: policy.label, precise: false };
        const details = renderMarkdown({ ...report, rows: 'all', placeOf: () => ({ file: basename(path), line: 0 }) });
        return [name, { title: caveat + singleAnswer(judgement, against), details }];
      }),
    );
  }

  #hasUnsavedCode(root: string): boolean {
    const top = topOf(root);
    return this.buffers().some(
      ({ path, text }) => isInside(top, path) && !NOT_CODE.test(labelOf(top, path)) && text !== readText(path),
    );
  }

  async #branchOf(root: string): Promise<string | undefined> {
    const known = this.#branches.get(root);
    if (known && performance.now() < known.until) return known.name;
    const name = (await findDefaultBranch(root))?.name;
    this.#branches.set(root, { name, until: performance.now() + BRANCH_KEPT_MS });
    return name;
  }

  #rootOf(path: string): string {
    return this.host.resolveProject(path).root;
  }
}

/** Git would disturb the times, and hide which files the baseline read. */
async function isMeasuring(root: string): Promise<boolean> {
  return (await import('../workspace/run/store')).lockHolder(join(root, '.hotpath', '.lock')) !== undefined;
}
