import { join } from 'node:path';
import { InputError } from '../common/input-error';
import { problem } from '../common/notice';
import type { Job } from '../common/steps';
import { beginJudging } from '../judge/judge';
import { dialectOf } from '../policy/catalogue';
import type { Comparison } from '../results/comparison';
import { BENCHMARKS_FILE } from '../workspace/benchmarks-file';
import { readCalibrations } from '../workspace/calibration-file';
import type { ResultSet } from '../workspace/discovery';
import { isPresent } from '../workspace/disk';
import { fileAtCommit } from '../workspace/git';
import type { Loaded, LoadOptions } from '../workspace/load';
import { labelOf } from '../workspace/paths';
import { topOf } from '../workspace/root';
import { emptyComparison, judgeBenchmark } from './benchmark';
import { ProjectSource, ResultLocator } from './locator';
import type { Benchmark, Project } from './model';
import type { AppliedPolicy } from './policies';
import { type OpenDocument, Policies } from './policies';
import { Profiles } from './profiles';
import { Repository } from './repository';
import { type Latest, Results, type ResultsOptions } from './results';
import { isSamePolicy } from './target-rules';

export interface ProjectOptions extends Omit<ResultsOptions, 'load'> {
  /** No source outside it is read. By default, the repository. */
  readonly boundary?: string;
  readonly openDocument?: OpenDocument;
  readonly policies?: Policies;
  /** The file that judges every benchmark, in place of its own. */
  readonly policy?: string;
  /** The commit whose policies judge in place of the working tree's, and what the user called it. */
  readonly policyFrom?: { readonly name: string; readonly commit: string };
  /** The folder that a relative path to a policy starts from. By default, the working directory. */
  readonly from?: string;
  /** How files are read. An editor does it on another thread. */
  readonly load?: (set: ResultSet, options: LoadOptions) => Promise<Loaded | undefined>;
  /** Whether git may be run. By default it may. */
  readonly isTrusted?: () => boolean;
  /** Whether stored explanations are read. A command has no use for them. */
  readonly withExplanations?: boolean;
}

/** Fewer entries than this are judged in a few milliseconds. */
const LARGE_SECTION = 5000;

/** Takes in the changes to one root, and gives snapshots of it. The editor keeps one; a command makes one and ends. */
export class ProjectHost {
  readonly results: Results;
  readonly source: ProjectSource;
  readonly profiles: Profiles;
  readonly #policies: Policies;
  readonly #repository: Repository;
  /** For each read of results. A failed one has a comparison too, which holds only its problem. */
  readonly #inputs = new WeakMap<object, { comparison: Comparison; source: ResultLocator }>();
  #calibrations: Project['calibrations'] = [];
  #snapshot?: Project;
  #dirty = true;

  constructor(
    readonly root: string,
    private readonly options: ProjectOptions = {},
  ) {
    const { boundary = topOf(root), openDocument, policies = new Policies(openDocument) } = options;
    const openText = (path: string) => {
      // An editor may keep the buffer of a file that has been moved away.
      const text = openDocument?.(path)?.text;
      return text !== undefined && isPresent(path) ? text : undefined;
    };
    this.source = new ProjectSource(root, boundary, openText);
    this.profiles = new Profiles(this.source, openText);
    this.#policies = policies;
    this.#repository = new Repository(root, () => this.#trusted);
    this.results = new Results(root, {
      ...options,
      load: (set, signal) => this.#load(set, signal),
      onChange: () => {
        this.invalidate();
        options.onChange?.();
      },
    });
  }

  /** Judged under the policies as they are now. It is the same object until something in it changes. */
  snapshot(): Project {
    if (this.#snapshot && !this.#dirty) return this.#snapshot;
    const before = new Map(this.#snapshot?.benchmarks.map((benchmark) => [benchmark.name, benchmark]));
    const benchmarks = this.results.latest().map((latest) => this.#judge(latest, before.get(latest.benchmark)));
    const { listing, loading } = this.results;
    const failures = [
      ...(listing?.failure ? [{ path: join(this.root, BENCHMARKS_FILE), message: listing.failure }] : []),
      ...new Set(benchmarks.flatMap(({ failure }) => failure ?? [])),
    ];
    const project: Project = {
      root: this.root,
      loading,
      benchmarks,
      failures,
      searched: listing?.searched ?? [],
      headless: (listing?.headless ?? []).map(({ path, benchmark }) => ({
        path,
        benchmark,
        message: `Head is missing: there is the baseline ${labelOf(this.root, path)}, and nothing to compare with it. Measure the changed code, and write its results beside the baseline with \`head\` in place of \`base\`.`,
      })),
      calibrations: this.#calibrations,
      // A run removes the explanation, but results that another program wrote leave it there.
      explanations: this.profiles.explanations.filter(({ name, createdAt }) => {
        const judged = benchmarks.find((benchmark) => benchmark.name === name);
        return judged ? Math.floor(judged.modified) <= Date.parse(createdAt) : !loading;
      }),
      sourceRevision: this.source.revision,
    };
    this.#snapshot = this.#snapshot && isSameProject(this.#snapshot, project) ? this.#snapshot : project;
    this.#dirty = false;
    return this.#snapshot;
  }

  /** The judging of large results that the next snapshot needs, and that is not done yet. */
  unfinishedJobs(): Job<unknown>[] {
    if (!this.#dirty) return [];
    return this.results.latest().flatMap((latest) => {
      const comparison = latest.loaded?.comparison;
      if (!comparison?.sections.some(({ pairs }) => pairs.length > LARGE_SECTION)) return [];
      const policies = [this.#ownPolicy(latest), this.#repository.factsOn(latest.loaded)?.targetPolicy];
      const [own, target] = policies;
      return (isSamePolicy(own, target) ? [own] : policies)
        .flatMap((applied) => (applied?.policy ? beginJudging(comparison, applied.policy) : []))
        .filter(({ done }) => !done);
    });
  }

  /** The results that a policy file judged in the last snapshot. Unlike a new snapshot, this judges nothing. */
  comparisonsUnder(path: string): Comparison[] {
    const { benchmarks } = this.#snapshot ?? this.snapshot();
    return benchmarks.filter(({ policy }) => policy?.path === path).map(({ judgement }) => judgement.comparison);
  }

  /** Says that a buffer, a setting or a policy on disk may have changed. */
  invalidate(): void {
    this.#dirty = true;
  }

  /** Looks for changes on disk. `atOnce` is for when the user asked: it waits for no second poll, and asks git again. */
  async poll(atOnce: boolean): Promise<void> {
    await this.results.poll(atOnce);
    this.#calibrations = await readCalibrations(this.root);
    if (this.options.withExplanations) await this.profiles.poll();
    const asksGit = this.source.poll() || atOnce;
    const moved = this.#repository.poll(asksGit);
    if (moved) this.source.invalidate();
    for (const { set, loaded } of moved || asksGit ? this.results.latest() : [])
      if (loaded) await this.#learn(set, loaded);
    this.invalidate();
  }

  /** Reads all that is on disk now. */
  async load(): Promise<Project> {
    await this.poll(true);
    await this.results.read();
    return this.snapshot();
  }

  /** Shows chosen files in place of their benchmark's latest results. */
  async open(...selection: Parameters<Results['open']>): Promise<Benchmark> {
    const name = await this.results.open(...selection);
    const benchmark = this.snapshot().benchmarks.find((each) => each.name === name);
    if (!benchmark) throw new InputError('Those results are no longer loaded.');
    return benchmark;
  }

  get #trusted(): boolean {
    return this.options.isTrusted?.() ?? true;
  }

  async #load(set: ResultSet, signal: AbortSignal): Promise<Loaded | undefined> {
    const load = this.options.load ?? (await import('../workspace/load')).loadResultSet;
    const loaded = await load(set, { useGit: this.#trusted, signal });
    // Known first, so that findings from another branch never flash up in Problems.
    if (loaded) await this.#learn(set, loaded);
    this.source.invalidate();
    return loaded;
  }

  #learn(set: ResultSet, loaded: Loaded): Promise<void> {
    const { policy: explicit, from, policyFrom } = this.options;
    const { benchmark, comparison } = loaded;
    const policy = { root: this.root, benchmark, dialect: dialectOf(comparison.head.tool), explicit, from };
    return this.#repository.learn({
      loaded,
      policy,
      written: set.written,
      policyFrom: policyFrom?.commit,
    });
  }

  #judge(latest: Latest, before: Benchmark | undefined): Benchmark {
    const { policy, policyFrom } = this.options;
    const [own, listing, git] = [
      this.#ownPolicy(latest),
      this.results.listing,
      this.#repository.factsOn(latest.loaded),
    ];
    return judgeBenchmark(
      {
        latest,
        ...this.#inputsOf(latest),
        listing,
        own,
        isPolicyNamed: policy !== undefined,
        git,
        policyFrom: policyFrom?.name,
      },
      before,
    );
  }

  #ownPolicy({ benchmark, loaded }: Latest): AppliedPolicy | undefined {
    const { policy: explicit, from } = this.options;
    return (
      loaded && this.#policies.applied({ root: this.root, benchmark, head: loaded.comparison.head, explicit, from })
    );
  }

  #inputsOf({ set, loaded, failure, opened }: Latest): { comparison: Comparison; source: ResultLocator } {
    const key = loaded ?? failure ?? set;
    const known = this.#inputs.get(key);
    if (known) return known;
    const problems = failure ? [problem('unreadable-results', failure.message, { subject: 'head' })] : [];
    const comparison = loaded?.comparison ?? emptyComparison(problems);
    const { createdAt, uncommitted, commit: stated } = comparison.head;
    // Sides that state one commit differ by edits that it does not hold.
    const commit = uncommitted || stated === comparison.baselines[0]?.commit ? undefined : stated;
    const ranHere = !comparison.recorded && !opened;
    const source = new ResultLocator(this.source, comparison, {
      textAtCommit: async (path) => (commit && this.#trusted ? fileAtCommit(this.root, commit, path) : undefined),
      measuredAt: ranHere ? Date.parse(createdAt ?? '') || set.modified : undefined,
      writtenAt: set.modified,
    });
    this.#inputs.set(key, { comparison, source });
    return { comparison, source };
  }
}

function isSameProject({ benchmarks, ...rest }: Project, { benchmarks: others, ...otherRest }: Project): boolean {
  return (
    benchmarks.length === others.length &&
    benchmarks.every((benchmark, at) => benchmark === others[at]) &&
    JSON.stringify(rest) === JSON.stringify(otherRest)
  );
}
