import { setTimeout as delay } from 'node:timers/promises';
import type { Connection } from 'vscode-languageserver';
import type { Settings } from '../../protocol/settings';
import type { Target } from '../../source/target';
import { readText } from '../../workspace/disk';
import { isInside } from '../../workspace/paths';
import type { DocumentEvent, Documents } from '../documents';
import { logFault } from '../guard';
import { Emitter } from '../library';
import type { Benchmark, Place, ProjectState, Session, Whereabouts } from '../session';
import { PolicyFiles } from './policy-files';
import { Projects } from './projects';
import type { MeasuredEntry } from './sources';
import { Watcher } from './watcher';

/** Some clients ask for marks only once, so the first answer waits for ordinary results. It never waits for huge ones. */
const FIRST_LOAD_WAIT_MS = 1500;

/** Time for the files that are open at the start to get their own diagnostics, before the rest of the server loads. */
const HEAD_START_MS = 40;

export interface SessionOptions {
  readonly settings: Settings;
  readonly clientCommands: boolean;
  readonly trusted: boolean;
}

/** Keeps the session in step with the disk and the open files. */
export class LiveSession implements Session {
  settings: Settings;
  trusted: boolean;
  readonly clientCommands: boolean;
  readonly policies: PolicyFiles;
  readonly roots = new Projects();
  readonly started: Promise<void>;
  readonly #watcher: Watcher;
  readonly #changed = new Emitter<void>();
  readonly #moreFound = new Emitter<void>();
  readonly #stirred = new Emitter<void>();
  readonly onChange = this.#changed.event;
  /** A search of the workspace ended, so a file may hold more entries than it seemed to. */
  readonly onMoreFound = this.#moreFound.event;
  /** Something may have changed. Whoever listens calls `announce` when it suits them. */
  readonly onStirred = this.#stirred.event;
  #announced: readonly unknown[] = [];
  #firstLoad?: Promise<void>;
  #nested?: Promise<void>;

  constructor(
    connection: Connection,
    private readonly documents: Documents,
    options: SessionOptions,
  ) {
    this.settings = options.settings;
    this.trusted = options.trusted;
    this.clientCommands = options.clientCommands;
    const roots = () => this.roots.all().map(({ root }) => root);
    const onChange = () => this.#stirred.fire();
    this.policies = new PolicyFiles(documents, roots, () => this.settings['policy.unknownKeys']);

    this.started = delay(HEAD_START_MS).then(async () => {
      const { projectMaker } = await import('../deferred');
      this.roots.start(
        projectMaker(connection, { documents, policies: this.policies, isTrusted: () => this.trusted, onChange }),
      );
    });
    this.#watcher = new Watcher(
      () => this.roots.all(),
      onChange,
      (error) => logFault(connection, error),
    );
  }

  projects(): ProjectState[] {
    return this.roots.all().map((project) => project.state());
  }

  benchmarks(): Benchmark[] {
    return this.roots.all().flatMap((project) => project.benchmarks());
  }

  benchmark(id: string): Benchmark | undefined {
    return this.benchmarks().find((benchmark) => benchmark.id === id);
  }

  judgedBy(path: string): Benchmark[] {
    return this.benchmarks().filter(({ policy }) => policy?.path === path);
  }

  async locate(benchmark: Benchmark, target: Target): Promise<Place | undefined> {
    return (await this.locateAll(benchmark, [target]))[0]?.place;
  }

  async locateAll(benchmark: Benchmark, targets: readonly Target[]): Promise<Whereabouts[]> {
    const found = await this.roots.get(benchmark.root)?.sources.locateAll(benchmark, targets);
    return found ?? targets.map(() => ({ reason: 'Its folder is no longer in the workspace.' }));
  }

  async inFile(path: string): Promise<{ benchmark: Benchmark; entry: MeasuredEntry; place: Place }[]> {
    await this.firstLoad();
    const found = [];
    for (const project of this.roots.all().filter(({ boundary }) => isInside(boundary, path))) {
      for (const benchmark of project.benchmarks()) {
        const entries = await project.sources.inFile(benchmark, path, () => this.#moreFound.fire());
        found.push(...entries.map((each) => ({ ...each, benchmark })));
      }
    }
    return found;
  }

  textOf(path: string): string | undefined {
    return this.documents.get(path)?.text ?? readText(path);
  }

  uriOf(path: string): string {
    return this.documents.uriOf(path);
  }

  setFolders(folders: readonly string[]): void {
    this.roots.setFolders(folders);
    this.#startLoading();
    this.#nested = this.started.then(async () => ((await this.roots.addNested()) ? this.#startLoading() : undefined));
  }

  noticeDocument({ path, kind }: DocumentEvent): void {
    if (kind === 'opened' && this.#addRootOf(path)) this.#startLoading();
    if (kind === 'closed') this.policies.forget(path);
    if (this.policies.kindOf(path)) return;
    for (const { sources, boundary } of this.roots.all()) if (isInside(boundary, path)) sources.invalidate(path);
  }

  /** Resolves once all that is on disk now has been read. */
  async refresh(): Promise<void> {
    await this.started;
    await this.#nested;
    await this.#readAll();
  }

  async #readAll(): Promise<void> {
    for (const { path } of this.documents.all()) this.#addRootOf(path);
    await this.#watcher.lookNow();
    await Promise.all(this.roots.all().map(({ results }) => results.finishedReading()));
  }

  async firstLoad(): Promise<void> {
    await this.#firstLoad;
  }

  /** Tells the listeners if anything differs from the last time, and says whether it did. */
  announce(): boolean {
    const revisions = this.roots.all().map(({ sources }) => sources.revision);
    const openPolicies = this.documents.all().flatMap(({ path }) => this.policies.open(path) ?? []);
    const now = [this.settings, JSON.stringify([this.projects(), revisions]), ...openPolicies, ...this.benchmarks()];
    const same = now.length === this.#announced.length && now.every((part, at) => part === this.#announced[at]);
    this.#announced = now;
    if (!same) this.#changed.fire();
    return !same;
  }

  #addRootOf(path: string): boolean {
    return this.roots.addFor(path, this.policies.kindOf(path) !== undefined);
  }

  #startLoading(): void {
    this.#firstLoad = Promise.race([
      this.started.then(() => this.#readAll()),
      delay(FIRST_LOAD_WAIT_MS, undefined, { ref: false }),
    ]);
  }
}
