import { setTimeout as delay } from 'node:timers/promises';
import {
  type ClientCapabilities,
  type Connection,
  Emitter,
  LSPErrorCodes,
  ResponseError,
  type WorkDoneProgressServerReporter,
} from 'vscode-languageserver/node';
import type { Settings } from '../protocol/settings';
import { type Analysis, AnalysisHost } from '../service/analysis';
import type { PolicyFile } from '../service/policies';
import { Watcher } from '../service/watcher';
import { BackgroundLoader } from '../workspace/background-loader';
import type { ResultSet } from '../workspace/discovery';
import type { LoadOptions } from '../workspace/load';
import { labelOf } from '../workspace/paths';
import type { DocumentEvent, Documents, OpenFile } from './documents';
import { logFault } from './guard';
import type { Positions } from './positions';
import { Publisher } from './problems/publisher';

/** An open policy, gate or benchmarks file. */
export interface OpenPolicy extends PolicyFile {
  readonly positions: Positions;
}

export interface SessionOptions {
  readonly capabilities: ClientCapabilities;
  readonly settings: Settings;
  /** The client has our commands. */
  readonly clientCommands: boolean;
  readonly trusted: boolean;
}

/** Some clients ask for marks only once, so the first answer waits for ordinary results. It never waits for huge ones. */
const FIRST_LOAD_WAIT_MS = 1500;
/** While many results are being read, the client hears of them no more often than this. */
const LOADING_UPDATE_MS = 500;

/** One client's connection to the service. Features read `analysis`, and never load or judge themselves. */
export class Session {
  readonly capabilities: ClientCapabilities;
  readonly clientCommands: boolean;
  readonly host: AnalysisHost;
  readonly problems: Publisher;
  readonly #watcher: Watcher;
  readonly #loader = new BackgroundLoader();
  readonly #dirty = new Emitter<void>();
  readonly #changed = new Emitter<void>();
  readonly #moreFound = new Emitter<void>();
  /** Something may have changed. Whoever listens calls `emitIfChanged` when it suits them. */
  readonly onDirty = this.#dirty.event;
  /** Results, a policy, the settings or the loading state changed. */
  readonly onChange = this.#changed.event;
  /** A search of the workspace ended, so a file may hold more entries than it seemed to. */
  readonly onMoreFound = this.#moreFound.event;
  #settings: Settings;
  #trusted: boolean;
  #emitted: readonly unknown[] = [];
  #firstLoad?: Promise<void>;
  #progress?: Promise<WorkDoneProgressServerReporter | undefined>;
  #reads = 0;
  #lastDirty = 0;

  constructor(
    readonly connection: Connection,
    readonly documents: Documents,
    options: SessionOptions,
  ) {
    this.capabilities = options.capabilities;
    this.clientCommands = options.clientCommands;
    this.#settings = options.settings;
    this.#trusted = options.trusted;
    this.host = new AnalysisHost({
      openDocument: (path) => documents.get(path),
      isTrusted: () => this.#trusted,
      load: (set, loadOptions) => this.#load(set, loadOptions),
      onChange: () => this.#afterRead(),
    });
    this.host.policies.unknownKeys = options.settings['policy.unknownKeys'];
    this.problems = new Publisher(connection, documents, (path) => this.host.openPolicy(path));
    this.#watcher = new Watcher(
      this.host,
      () => this.#dirty.fire(),
      (error) => logFault(connection, error),
    );
  }

  /** Every project as it is now. */
  get analysis(): Analysis {
    return this.host.snapshot();
  }

  get trusted(): boolean {
    return this.#trusted;
  }

  get settings(): Settings {
    return this.#settings;
  }

  set settings(settings: Settings) {
    this.#settings = settings;
    this.host.policies.unknownKeys = settings['policy.unknownKeys'];
    this.host.invalidate();
  }

  /** Nothing unless the path is open and one of ours. */
  openPolicy(path: string): OpenPolicy | undefined {
    const [file, policy] = [this.documents.get(path), this.host.openPolicy(path)];
    return file && policy && { ...policy, positions: file.positions };
  }

  uriOf(path: string): string {
    return this.documents.uriOf(path);
  }

  /** Refuses an answer whose positions a newer edit has overtaken. The client then asks again. */
  ensureCurrent(file: OpenFile): void {
    if (this.documents.get(file.path) === file) return;
    throw new ResponseError(LSPErrorCodes.ContentModified, 'The text has changed.');
  }

  setFolders(folders: readonly string[]): void {
    this.host.setFolders(folders);
    this.#startLoading();
  }

  setTrusted(trusted: boolean): void {
    this.#trusted = trusted;
    // What git adds to a result is gathered as it is read.
    void this.reload();
  }

  documentChanged({ path, kind }: DocumentEvent): void {
    if (kind === 'opened' && this.host.addRootOf(path)) this.#startLoading();
    this.host.documentChanged(path);
  }

  moreFound(): void {
    this.#moreFound.fire();
  }

  /** Resolves once all that is on disk now has been read. */
  async refresh(): Promise<void> {
    for (const { path } of this.documents.all()) this.host.addRootOf(path);
    await this.#watcher.readNow();
  }

  /** Reads every result again. */
  reload(): Promise<void> {
    for (const { results } of this.host.projects) results.markUnread();
    return this.refresh();
  }

  async firstLoad(): Promise<void> {
    await this.#firstLoad;
  }

  /** Tells the listeners if anything differs from the last time, and says whether it did. */
  emitIfChanged(): boolean {
    const openPolicies = this.documents.all().flatMap(({ path }) => this.host.openPolicy(path) ?? []);
    const now = [this.settings, this.#trusted, this.analysis, ...openPolicies];
    const same = now.length === this.#emitted.length && now.every((part, at) => part === this.#emitted[at]);
    this.#emitted = now;
    if (!same) this.#changed.fire();
    return !same;
  }

  #startLoading(): void {
    this.#firstLoad = Promise.race([this.refresh(), delay(FIRST_LOAD_WAIT_MS, undefined, { ref: false })]);
  }

  /** Updating after each of many reads would cost time in the square of their number. */
  #afterRead(): void {
    const busy = this.host.projects.some(({ results }) => results.loading);
    if (busy && performance.now() - this.#lastDirty < LOADING_UPDATE_MS) return;
    this.#lastDirty = busy ? performance.now() : 0;
    this.#dirty.fire();
  }

  /** Reads that follow each other share one progress report. The work never waits for the client to agree to it. */
  async #load(set: ResultSet, options: LoadOptions) {
    this.#progress ??= this.connection.window.createWorkDoneProgress().then(
      (created) => {
        created.begin('Reading results', 0);
        return created;
      },
      () => undefined,
    );
    const progress = this.#progress;
    const label = labelOf(set.root, set.head.path);
    const onProgress = (share: number) => void progress.then((shown) => shown?.report(Math.round(share * 100), label));
    this.#reads++;
    try {
      return await this.#loader.load(set, { ...options, onProgress });
    } finally {
      setImmediate(() => {
        if (--this.#reads > 0) return;
        this.#progress = undefined;
        void progress.then((shown) => shown?.done());
      });
    }
  }
}
