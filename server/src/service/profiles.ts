// What an editor knows of one project's profiles: the stored explanations, and a profile that the user opened.
import { once } from 'node:events';
import { join } from 'node:path';
import { benchmarkId } from '../common/benchmark-name';
import { InputError } from '../common/input-error';
import type { FlameGraph } from '../profile/flame-graph';
import type { StoredExplanation } from '../profile/stored';
import { fileStamp, namesIn, statsOf } from '../workspace/disk';
import { labelOf } from '../workspace/paths';
import type { OpenJob, OpenReply } from '../workspace/profiles/open-worker';
import { explanationPath, readExplanation, readFlameGraph } from '../workspace/profiles/store';
import type { OpenText } from '../workspace/source';
import type { ProjectSource } from './locator';
import type { ProfiledSource } from './profiled-source';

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
    const source = await this.#newSource();
    const createdAt = new Date().toISOString();
    this.opened = { id: `${root}#/${createdAt}`, name, root, createdAt, source, graph: async () => reply.graph };
    return this.opened;
  }

  async #newSource(): Promise<ProfiledSource> {
    return new (await import('./profiled-source')).ProfiledSource(this.source, this.openText);
  }

  async #read(name: string): Promise<KeptExplanation | undefined> {
    const { root } = this.source;
    const stored = await readExplanation(root, name);
    if (!stored) return undefined;
    const source = await this.#newSource();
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
