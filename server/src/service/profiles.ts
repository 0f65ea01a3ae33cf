// What an editor knows of one project's profiles: the stored explanations, and a profile that the user opened.
import { once } from 'node:events';
import { join } from 'node:path';
import { benchmarkId } from '../common/benchmark-name';
import { InputError } from '../common/input-error';
import { linesOf } from '../profile/diff';
import type { FlameGraph } from '../profile/flame-graph';
import type { Suspect } from '../profile/model';
import type { StoredExplanation } from '../profile/stored';
import { findLine, lineFollower } from '../source/follow-line';
import { fileStamp, namesIn, statsOf } from '../workspace/disk';
import { labelOf } from '../workspace/paths';
import type { OpenJob, OpenReply } from '../workspace/profiles/open-worker';
import { explanationPath, readExplanation, readFlameGraph } from '../workspace/profiles/store';
import { findGitRoot } from '../workspace/root';
import type { OpenText } from '../workspace/source';
import { SourceFiles } from '../workspace/source/files';
import type { Place, ProjectSource } from './locator';

/** Whatever has a flame graph. */
export interface Profiled {
  /** An explanation has its benchmark's id. */
  readonly id: string;
  /** The benchmark's name, or the profile's path. */
  readonly name: string;
  readonly root: string;
  readonly createdAt: string;
  readonly source: ProfiledSource;
  /** Nothing when its file is gone or damaged. */
  readonly graph: () => Promise<FlameGraph | undefined>;
}

export type KeptExplanation = Profiled & StoredExplanation;

export class Profiles {
  opened?: Profiled;
  #kept = new Map<string, { readonly stamp: string; readonly kept?: KeptExplanation }>();

  constructor(
    private readonly source: ProjectSource,
    private readonly openText: OpenText,
  ) {}

  /** The latest of each benchmark. */
  get explanations(): KeptExplanation[] {
    return [...this.#kept.values()].flatMap(({ kept }) => kept ?? []);
  }

  async poll(): Promise<void> {
    const { root } = this.source;
    const before = this.#kept;
    const now: typeof before = new Map();
    for (const name of namesIn(join(root, '.hotpath'))) {
      const stamp = fileStamp(statsOf(explanationPath(root, name)));
      const known = before.get(name);
      if (stamp) now.set(name, known?.stamp === stamp ? known : { stamp, kept: await this.#read(name) });
    }
    this.#kept = now;
  }

  /** Reads a profile on another thread, since a large one takes seconds. It replaces the one that was open. */
  async open(path: string, useGit: boolean): Promise<Profiled> {
    const { root } = this.source;
    const name = labelOf(root, path);
    const workerData: OpenJob = { root, path, label: name, useGit };
    const { Worker } = await import('node:worker_threads');
    const worker = new Worker(new URL('profile-worker.js', import.meta.url), { workerData });
    const [reply] = (await once(worker, 'message')) as [OpenReply];
    if ('refusal' in reply) throw new InputError(reply.refusal);
    const source = new ProfiledSource(this.source, this.openText);
    const createdAt = new Date().toISOString();
    this.opened = { id: `${root}#/${createdAt}`, name, root, createdAt, source, graph: async () => reply.graph };
    return this.opened;
  }

  async #read(name: string): Promise<KeptExplanation | undefined> {
    const { root } = this.source;
    const stored = await readExplanation(root, name);
    if (!stored) return undefined;
    const source = new ProfiledSource(this.source, this.openText);
    // Each file's text is taken now, before the user edits it.
    for (const { file, path } of stored.explanation.suspects)
      for (const step of [{ file }, ...path]) if (step.file) source.locate(step.file, 1);
    let graph: Promise<FlameGraph | undefined> | undefined;
    return {
      ...stored,
      id: benchmarkId(root, name),
      name,
      root,
      source,
      graph: () => (graph ??= readFlameGraph(root, name)),
    };
  }
}

/** A line's code, without its indentation. */
export interface LinePlace extends Pick<Place, 'path' | 'range'> {
  readonly text: string;
  /** It was rewritten or deleted after it was profiled. */
  readonly edited: boolean;
}

interface FollowedFile {
  /** As saved when it was first needed. */
  readonly first: readonly string[];
  /** Of the project's source, when `lines` were read. */
  readonly revision: number;
  readonly lines: readonly string[];
  readonly follow: ReturnType<typeof lineFollower>;
}

/** Where the lines that a profile names are in the source as it is now. */
export class ProfiledSource {
  readonly #project: ProjectSource;
  readonly #top: string;
  readonly #files: SourceFiles;
  readonly #followed = new Map<string, FollowedFile>();

  constructor(project: ProjectSource, openText: OpenText) {
    this.#project = project;
    this.#top = findGitRoot(project.root) ?? project.root;
    this.#files = new SourceFiles(project.boundary, openText);
  }

  /** Names a file of the profile from the project's root. */
  readonly labelOf = (file: string): string => labelOf(this.#project.root, join(this.#top, file));

  /** `line` counts from 1. Nothing when the file is gone, or lies outside the workspace. */
  locate(file: string, line: number): LinePlace | undefined {
    const path = join(this.#top, file);
    const followed = this.#follow(path);
    const found = followed?.follow(line - 1);
    return followed && found && placeOf(path, followed.lines, found.line, found.edited);
  }

  /** A suspect says how its line read, so it is found also in a file that was edited before the editor started. */
  locateSuspect({ file, line, text }: Suspect): LinePlace | undefined {
    const path = join(this.#top, file);
    const followed = this.#follow(path);
    if (!followed) return undefined;
    const first = findLine(followed.first, text, line - 1);
    const carried = first === undefined ? undefined : this.locate(file, first + 1);
    const now = carried ? undefined : findLine(followed.lines, text, line - 1);
    return now === undefined ? carried : placeOf(path, followed.lines, now, false);
  }

  #follow(path: string): FollowedFile | undefined {
    const known = this.#followed.get(path);
    if (known && known.revision >= this.#project.lastChangeOf(path)) return known;
    if (!this.#files.allows(path)) return undefined;
    this.#project.watch(path);
    const text = this.#files.peek(path);
    if (text === undefined) return undefined;
    const [first, lines] = [known?.first ?? linesOf(this.#files.saved(path)?.text ?? text), linesOf(text)];
    const followed = { first, revision: this.#project.revision, lines, follow: lineFollower(first, lines) };
    this.#followed.set(path, followed);
    return followed;
  }
}

function placeOf(path: string, lines: readonly string[], line: number, edited: boolean): LinePlace {
  const whole = lines[line] ?? '';
  const text = whole.trim();
  const start = whole.indexOf(text);
  return {
    path,
    text,
    edited,
    range: { start: { line, character: start }, end: { line, character: start + text.length } },
  };
}
