import { basename } from 'node:path';
import { EventEmitter, type ExtensionContext, Uri, window, workspace } from 'vscode';
import { LanguageClient, RevealOutputChannelOn, State, TransportKind } from 'vscode-languageclient/node';
import { type InitializationOptions, type Requests, TRUST, type TrustParams } from '../../server/src/protocol/requests';
import { SETTINGS_SECTION } from '../../server/src/protocol/settings';
import { type BenchmarkStatus, STATUS, type Status } from '../../server/src/protocol/status';
import { keepExplainFirst } from './code-actions';
import { guardCompletion } from './completion';

/** `idle` until there is something to work on, and `stopped` once the server has crashed too often. */
export type ServerStatus = Status | 'idle' | 'starting' | 'stopped';

const POLICY_FILES = ['**/hotpath/*.toml', '**/{policy,gate,*-policy,*-gate}.toml'];
const SOURCE_FILES = ['**/*.{rs,cs,py,js,mjs,cjs,jsx,ts,mts,cts,tsx,go,java,cc,cpp,cxx,cu,h,hh,hpp,c,kt}'];

/** The language server's process. Any request starts it, and the language client restarts it after a crash. */
export class Server {
  readonly client: LanguageClient;
  status: ServerStatus = 'idle';
  /** It was started for the lenses of a source file, and the workspace has shown no policy or results since. */
  isUnobtrusive = false;
  private readonly statusChanged = new EventEmitter<ServerStatus>();
  readonly onDidChangeStatus = this.statusChanged.event;

  constructor(context: ExtensionContext) {
    const client = createClient(context.asAbsolutePath('dist/server.js'));
    this.client = client;
    context.subscriptions.push(
      this.statusChanged,
      client.onNotification(STATUS, (status: Status) => this.setStatus(status)),
      client.onDidChangeState(({ newState }) => {
        // A verdict from before a crash must not stay on show.
        if (newState !== State.Running) this.setStatus(newState === State.Starting ? 'starting' : 'stopped');
      }),
      workspace.onDidGrantWorkspaceTrust(() =>
        this.ifStarted(() => client.sendNotification(TRUST, { trusted: true } satisfies TrustParams)),
      ),
      // Results are often written while another window has the focus, into folders that watchers miss.
      window.onDidChangeWindowState(({ focused }) => {
        if (focused) this.ifStarted(() => this.request('hotpathLens/refresh', {}));
      }),
    );
  }

  request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    return this.client.sendRequest(method, params);
  }

  /** Worst first. A server that is not running has none. */
  get benchmarks(): Status['benchmarks'] {
    return typeof this.status === 'string' ? [] : this.status.benchmarks;
  }

  /** The URI of each project's root. */
  get roots(): Status['roots'] {
    return typeof this.status === 'string' ? [] : this.status.roots;
  }

  /** Has the server read what a command wrote, and gives the benchmark's status. */
  async refresh(root: Uri, benchmark: string): Promise<BenchmarkStatus | undefined> {
    await this.request('hotpathLens/refresh', {});
    return this.benchmarksIn(root).find(({ name }) => name === benchmark);
  }

  benchmarksIn(root: Uri): BenchmarkStatus[] {
    return this.benchmarks.filter(({ rootUri }) => Uri.parse(rootUri).fsPath === root.fsPath);
  }

  start(): Promise<void> {
    if (this.isUnobtrusive) {
      this.isUnobtrusive = false;
      this.setStatus(this.status);
    }
    return this.client.start();
  }

  /** What looks like a benchmark may be none, and such a project must see no status bar item or menu of ours. */
  startUnobtrusively(): Promise<void> {
    if (this.status === 'idle') this.isUnobtrusive = true;
    return this.client.start();
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }

  private ifStarted(send: () => Promise<unknown>): void {
    if (this.client.needsStop()) send().catch((error) => this.client.warn('The server did not answer.', error, false));
  }

  private setStatus(status: ServerStatus): void {
    this.status = status;
    if (typeof status !== 'string' && status.state !== 'none') this.isUnobtrusive = false;
    this.statusChanged.fire(status);
  }
}

/** By path, since VS Code has no TOML language of its own. The `file` scheme leaves out the old side of a diff. */
export function policySelector(): { scheme: string; pattern: string }[] {
  const chosen = process.env.HOTPATH_POLICY_PATH;
  const literal = chosen ? [`**/${basename(chosen).replace(/[*?[\]{}]/g, '?')}`] : [];
  return [...POLICY_FILES, ...literal].map(onDisk);
}

export function sourceSelector(): { scheme: string; pattern: string }[] {
  return SOURCE_FILES.map(onDisk);
}

function onDisk(pattern: string): { scheme: string; pattern: string } {
  return { scheme: 'file', pattern };
}

function createClient(module: string): LanguageClient {
  return new LanguageClient(
    SETTINGS_SECTION,
    'Hotpath Lens',
    { module, transport: TransportKind.stdio },
    {
      documentSelector: [...policySelector(), ...sourceSelector()],
      middleware: { provideCompletionItem: guardCompletion(policySelector()), provideCodeActions: keepExplainFirst },
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      synchronize: { configurationSection: SETTINGS_SECTION },
      // A function, so that a restarted server gets today's trust and settings.
      initializationOptions: (): InitializationOptions => ({
        clientCommands: true,
        trusted: workspace.isTrusted,
        settings: workspace.getConfiguration().get(SETTINGS_SECTION),
      }),
    },
  );
}
