import { SerialTask } from '../serial-task';
import type { Project } from './project';

/** A change is read on the second look that sees it, so it shows within two of these and the time to read it. */
const INTERVAL_MS = 400;

/** Looking at a very large tree takes no more than this share of the time. */
const BUSY_SHARE = 0.2;

/** Polls stamps. Unlike an editor's watcher, that sees excluded and recreated folders, and works in every client. */
export class Watcher {
  readonly #looks: SerialTask;
  #atOnce = false;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly projects: () => readonly Project[],
    private readonly onLooked: () => void,
    private readonly onFault: (error: unknown) => void,
  ) {
    this.#looks = new SerialTask(() => this.#look(), onFault);
  }

  /** Resolves when every change that is on disk now is being read. */
  lookNow(): Promise<void> {
    this.#atOnce = true;
    return this.#looks.request();
  }

  async #look(): Promise<void> {
    clearTimeout(this.#timer);
    const atOnce = this.#atOnce;
    this.#atOnce = false;
    const started = performance.now();
    await Promise.all(this.projects().map((project) => project.look(atOnce).catch(this.onFault)));
    const hurried = atOnce || this.projects().some(({ results }) => results.unsteady);
    const pause = hurried ? INTERVAL_MS : Math.max(INTERVAL_MS, (performance.now() - started) / BUSY_SHARE);
    this.#timer = setTimeout(() => this.#looks.request(), pause).unref();
    this.onLooked();
  }
}
