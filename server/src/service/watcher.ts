import type { AnalysisHost } from './analysis';
import { SerialTask } from './serial-task';

/** A change is read on the second poll that sees it, so it shows within two of these and the time to read it. */
const INTERVAL_MS = 400;
/** Polling a very large tree takes no more than this share of the time. */
const BUSY_SHARE = 0.2;
/** Walking the folders for new projects costs more than a poll, and is less urgent. */
const RESCAN = { intervalMs: 2000, busyShare: 0.02 };

/** Polls stamps. Unlike an editor's watcher, that sees excluded and recreated folders, and works in every client. */
export class Watcher {
  readonly #polls: SerialTask;
  #atOnce = false;
  #nextRescan = 0;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly host: AnalysisHost,
    private readonly onPolled: () => void,
    private readonly onFault: (error: unknown) => void,
  ) {
    this.#polls = new SerialTask(() => this.#poll(), onFault);
  }

  /** Resolves once all that is on disk now has been read. */
  async readNow(): Promise<void> {
    this.#atOnce = true;
    await this.#polls.request();
    await Promise.all(this.host.projects.map(({ results }) => results.read()));
  }

  async #poll(): Promise<void> {
    clearTimeout(this.#timer);
    const atOnce = this.#atOnce;
    this.#atOnce = false;
    if (atOnce || performance.now() >= this.#nextRescan) await this.#rescan();
    const started = performance.now();
    const { projects } = this.host;
    await Promise.all(projects.map((project) => project.poll(atOnce).catch(this.onFault)));
    for (const { results } of projects) results.read().catch(this.onFault);
    const hurried = atOnce || projects.some(({ results }) => results.unsteady);
    const pause = hurried ? INTERVAL_MS : Math.max(INTERVAL_MS, (performance.now() - started) / BUSY_SHARE);
    this.#timer = setTimeout(() => this.#polls.request(), pause).unref();
    this.onPolled();
  }

  async #rescan(): Promise<void> {
    const started = performance.now();
    await this.host.rescan().catch(this.onFault);
    const now = performance.now();
    this.#nextRescan = now + Math.max(RESCAN.intervalMs, (now - started) / RESCAN.busyShare);
  }
}
