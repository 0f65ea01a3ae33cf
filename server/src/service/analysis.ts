import { basename, dirname, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../common/input-error';
import { type FileKind, fileKindOf } from '../policy/file-kind';
import { isInside } from '../workspace/paths';
import { dialectOfFile } from '../workspace/policy-file';
import { findNestedRoots, findRoot } from '../workspace/root';
import type { Benchmark, Project } from './model';
import { type OpenDocument, Policies, type PolicyFile } from './policies';
import type { KeptExplanation } from './profiles';
import { ProjectHost, type ProjectOptions } from './project';

/** Every project in an editor's window at one moment. Like a project, it never changes. */
export class Analysis {
  /** Over all projects, the newest results first within each. */
  readonly benchmarks: readonly Benchmark[];
  readonly explanations: readonly KeptExplanation[];
  readonly #byId: ReadonlyMap<string, Benchmark>;

  constructor(readonly projects: readonly Project[]) {
    this.benchmarks = projects.flatMap((project) => project.benchmarks);
    this.explanations = projects.flatMap((project) => project.explanations);
    this.#byId = new Map(this.benchmarks.map((benchmark) => [benchmark.id, benchmark]));
  }

  get loading(): boolean {
    return this.projects.some(({ loading }) => loading);
  }

  benchmark(id: string): Benchmark | undefined {
    return this.#byId.get(id);
  }

  /** By the id of its benchmark. */
  explanation(id: string): KeptExplanation | undefined {
    return this.explanations.find((kept) => kept.id === id);
  }

  /** The benchmarks that a policy or gate file applies to. */
  judgedBy(path: string): Benchmark[] {
    return this.benchmarks.filter(({ policy }) => policy?.path === path);
  }

  /** Whether its project has other benchmarks, so that a finding must say whose it is. */
  hasSiblings({ root }: Pick<Benchmark, 'root'>): boolean {
    return this.projects.some((project) => project.root === root && project.benchmarks.length > 1);
  }

  /** Tells a benchmark from the others. Its project is named only where there are several. */
  labelOf(benchmark: Pick<Benchmark, 'name' | 'root'>): string {
    const { name, root } = benchmark;
    if (this.projects.every((project) => project.root === root || project.benchmarks.length === 0)) return name;
    const project = basename(root);
    return !this.hasSiblings(benchmark) && (name === project || name === 'default') ? project : `${project}/${name}`;
  }
}

export interface AnalysisOptions extends Pick<ProjectOptions, 'load' | 'isTrusted' | 'onChange'> {
  readonly openDocument: OpenDocument;
}

const TURN_MS = 10;

/** Keeps the projects of a window: that of each folder, those inside them, and any other that an opened file led to. */
export class AnalysisHost {
  readonly policies: Policies;
  #folders: readonly string[] = [];
  readonly #hosts = new Map<string, ProjectHost>();
  #snapshot = new Analysis([]);

  constructor(private readonly options: AnalysisOptions) {
    this.policies = new Policies(options.openDocument);
  }

  get folders(): readonly string[] {
    return this.#folders;
  }

  get projects(): ProjectHost[] {
    return [...this.#hosts.values()];
  }

  /** It is the same object until something in it changes. */
  snapshot(): Analysis {
    const projects = this.projects.map((host) => host.snapshot());
    const before = this.#snapshot.projects;
    const same = projects.length === before.length && projects.every((project, at) => project === before[at]);
    if (!same) this.#snapshot = new Analysis(projects);
    return this.#snapshot;
  }

  /** Judges large results in short turns, so that keystrokes get in between and the next snapshot is quick. */
  async judgeAhead(): Promise<void> {
    for (;;) {
      // An edit between two turns leaves the old job behind.
      const [job] = this.projects.flatMap((host) => host.unfinishedJobs());
      if (!job) return;
      const until = performance.now() + TURN_MS;
      do job.step();
      while (!job.done && performance.now() < until);
      // A message takes several turns of the event loop to be answered, and a timer lets them all pass.
      await delay(1);
    }
  }

  /** Says that a buffer, a setting or a policy on disk may have changed. */
  invalidate(): void {
    for (const host of this.#hosts.values()) host.invalidate();
  }

  /** The nearest project that holds a path, else the first. */
  resolveProject(path?: string): ProjectHost {
    const around = this.projects.filter(({ root }) => path !== undefined && isInside(root, path));
    const project = around.sort((a, b) => b.root.length - a.root.length)[0] ?? this.projects[0];
    if (!project) throw new InputError('Open a folder first.');
    return project;
  }

  /** Other tools have a `policy.toml` too, so a name counts only in a folder called `hotpath`. */
  kindOf(path: string): FileKind | undefined {
    const byName = basename(dirname(path)) === 'hotpath' ? fileKindOf(path) : undefined;
    const variable = process.env.HOTPATH_POLICY_PATH?.trim();
    if (byName || !variable) return byName;
    const isNamed = [dirname(path), ...this.#hosts.keys()].some((root) => resolve(root, variable) === path);
    return isNamed ? dialectOfFile(path) : undefined;
  }

  /** Nothing unless the path is open and one of ours. */
  openPolicy(path: string): PolicyFile | undefined {
    const kind = this.options.openDocument(path) && this.kindOf(path);
    return kind && this.policies.file(path, kind);
  }

  /** Takes in that a buffer was opened, edited or closed. */
  documentChanged(path: string): void {
    if (!this.options.openDocument(path)) this.policies.forget(path);
    this.invalidate();
    if (this.kindOf(path)) return;
    for (const { source } of this.#hosts.values()) {
      if (!isInside(source.boundary, path)) continue;
      source.invalidate(path);
      source.watch(path);
    }
  }

  setFolders(folders: readonly string[]): void {
    const isRelated = (root: string, among: readonly string[]) =>
      among.some((folder) => isInside(folder, root) || isInside(root, folder));
    for (const [root, host] of this.#hosts) {
      if (!isRelated(root, this.#folders) || isRelated(root, folders)) continue;
      host.results.dispose();
      this.#hosts.delete(root);
    }
    this.#folders = folders;
    for (const folder of folders) this.#add(findRoot(folder));
  }

  /** Looks for projects and source files that have appeared. It walks the folders, so call it seldom. */
  async rescan(): Promise<void> {
    const found = await Promise.all(
      this.#folders.map(async (folder) => ({ folder, roots: [findRoot(folder), ...(await findNestedRoots(folder))] })),
    );
    // A folder may have left the workspace during the search.
    for (const { folder, roots } of found)
      if (this.#folders.includes(folder)) for (const root of roots) this.#add(root);
    await Promise.all(this.projects.map(({ source }) => source.rescan()));
  }

  /**
   * Adds the root of an opened file, and says whether it is new. A source file outside the workspace, such as a
   * dependency's, brings no project with it.
   */
  addRootOf(file: string): boolean {
    const folder = this.#folderOf(file);
    if (!folder && !this.kindOf(file) && this.#folders.length > 0) return false;
    const start = dirname(file);
    return this.#add(findRoot(start, folder ?? start));
  }

  #folderOf(path: string): string | undefined {
    return this.#folders.find((folder) => isInside(folder, path));
  }

  #add(root: string): boolean {
    if (this.#hosts.has(root)) return false;
    const boundary = this.#folderOf(root) ?? root;
    this.#hosts.set(
      root,
      new ProjectHost(root, { ...this.options, boundary, policies: this.policies, from: root, withExplanations: true }),
    );
    return true;
  }
}
