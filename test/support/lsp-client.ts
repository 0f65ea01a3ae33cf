import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import {
  type CodeAction,
  type CodeLens,
  createMessageConnection,
  type Diagnostic,
  type Hover,
  type InitializeParams,
  type InlayHint,
  type LogMessageParams,
  type MessageConnection,
  MessageType,
  type Position,
  type PublishDiagnosticsParams,
  type Range,
  StreamMessageReader,
  StreamMessageWriter,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Requests } from '../../server/src/protocol/requests';
import { STATUS, type Status } from '../../server/src/protocol/status';
import { type Files, TestWorkspace } from './lsp-workspace';

const SERVER = path.resolve('dist/server.js');

/** Long enough for a busy machine. No test depends on how soon something happens. */
export const PATIENCE = { timeout: 20_000, interval: 20 };

export interface StartOptions {
  readonly initialize?: Partial<InitializeParams>;
  readonly env?: Readonly<Record<string, string>>;
}

/** What our own client says at the start. */
export const OUR_CLIENT: StartOptions = {
  initialize: { initializationOptions: { clientCommands: true, trusted: true } },
};

/** Starts the real server on a workspace, as a client with no capabilities and no options. */
export async function start(files: Files | TestWorkspace, options: StartOptions = {}): Promise<TestClient> {
  const workspace = files instanceof TestWorkspace ? files : new TestWorkspace(files);
  const env = { ...process.env, HOTPATH_POLICY_PATH: undefined, ...options.env };
  const server = spawn(process.execPath, [SERVER, '--stdio'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const client = new TestClient(workspace, server);
  onTestFinished(async () => {
    await client.stop();
    expect(client.faults).toEqual([]);
  });
  await client.connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: [{ uri: workspace.uri(), name: 'project' }],
    capabilities: {},
    ...options.initialize,
  });
  await client.connection.sendNotification('initialized', {});
  return client;
}

/** An editor as far as the server can tell. Files are named by their path in the workspace. */
export class TestClient {
  readonly connection: MessageConnection;
  readonly published = new Map<string, Diagnostic[]>();
  /** Errors that the server logged, which fail the test. */
  readonly faults: string[] = [];
  /** The method and parameters of everything else that the server sent. */
  readonly received: { method: string; params: unknown }[] = [];
  status?: Status;
  readonly #open = new Map<string, TextDocument>();

  constructor(
    readonly workspace: TestWorkspace,
    readonly server: ChildProcess,
  ) {
    if (!server.stdout || !server.stdin) throw new Error('The server has no pipes.');
    this.connection = createMessageConnection(
      new StreamMessageReader(server.stdout),
      new StreamMessageWriter(server.stdin),
    );
    this.connection.onNotification('textDocument/publishDiagnostics', (params: PublishDiagnosticsParams) => {
      this.published.set(params.uri, params.diagnostics);
    });
    this.connection.onNotification(STATUS, (status: Status) => {
      this.status = status;
    });
    this.connection.onNotification('window/logMessage', ({ type, message }: LogMessageParams) => {
      if (type === MessageType.Error) this.faults.push(message);
    });
    this.connection.onNotification((method, params) => void this.received.push({ method, params }));
    this.connection.onRequest((method, params) => {
      this.received.push({ method, params });
      return null;
    });
    this.connection.listen();
  }

  async stop(): Promise<void> {
    if (this.server.exitCode === null) {
      const exited = once(this.server, 'exit');
      await this.connection.sendRequest('shutdown');
      await this.connection.sendNotification('exit');
      await exited;
    }
    this.connection.dispose();
  }

  /** As an editor shows it: the buffer, else the file without its byte order mark. */
  text(file: string): string {
    return this.#open.get(file)?.getText() ?? this.workspace.read(file).replace(/^\uFEFF/, '');
  }

  async open(file: string, text = this.text(file)): Promise<void> {
    const textDocument = { uri: this.workspace.uri(file), languageId: 'plaintext', version: 1, text };
    this.#open.set(file, TextDocument.create(textDocument.uri, 'plaintext', 1, text));
    await this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  /** Changes the buffer, not the file. */
  async type(file: string, text: string): Promise<void> {
    if (!this.#open.has(file)) await this.open(file);
    const uri = this.workspace.uri(file);
    const version = (this.#open.get(file)?.version ?? 0) + 1;
    this.#open.set(file, TextDocument.create(uri, 'plaintext', version, text));
    await this.connection.sendNotification('textDocument/didChange', {
      textDocument: { uri, version },
      contentChanges: [{ text }],
    });
  }

  async replace(file: string, from: string, to: string): Promise<void> {
    expect(this.text(file)).toContain(from);
    await this.type(file, this.text(file).replace(from, to));
  }

  async close(file: string): Promise<void> {
    this.#open.delete(file);
    await this.connection.sendNotification('textDocument/didClose', {
      textDocument: { uri: this.workspace.uri(file) },
    });
  }

  /** Applies an edit to the buffer of the one file that it changes. */
  async apply(file: string, edit: WorkspaceEdit | undefined): Promise<void> {
    expect(Object.keys(edit?.changes ?? {})).toEqual([this.workspace.uri(file)]);
    await this.type(
      file,
      TextDocument.applyEdits(this.#document(file), edit?.changes?.[this.workspace.uri(file)] ?? []),
    );
  }

  configure(settings: unknown): Promise<void> {
    return this.connection.sendNotification('workspace/didChangeConfiguration', {
      settings: { hotpathLens: settings },
    });
  }

  request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    return this.connection.sendRequest(method, params);
  }

  /** Once this resolves, everything on disk and in buffers has been judged and published. */
  async settle(): Promise<void> {
    await this.request('hotpathLens/refresh', {});
  }

  diagnostics(file: string): Diagnostic[] {
    return this.published.get(this.workspace.uri(file)) ?? [];
  }

  /** Each as "severity code: the text under it". */
  problems(file: string): string[] {
    const severities = ['', 'error', 'warning', 'information', 'hint'];
    return this.diagnostics(file).map(
      ({ severity = 0, code, range }) => `${severities[severity]} ${code}: ${this.textIn(file, range)}`,
    );
  }

  /** Waits, without asking the server anything, until the file's problems are these. */
  async expectProblems(file: string, expected: readonly string[]): Promise<void> {
    await vi.waitFor(() => expect(this.problems(file)).toEqual(expected), PATIENCE);
  }

  textIn(file: string, range: Range): string {
    return this.#document(file).getText(range);
  }

  /** Where the text first stands. A `‸` in it marks the cursor, else the cursor is at its start. */
  position(file: string, needle: string): Position {
    const at = this.text(file).indexOf(needle.replace('‸', ''));
    expect(at, `${needle} in ${file}`).toBeGreaterThanOrEqual(0);
    return this.#document(file).positionAt(at + Math.max(0, needle.indexOf('‸')));
  }

  /** Any `textDocument/` request. */
  ask<Result>(feature: string, file: string, params: object = {}): Promise<Result | null> {
    const textDocument = { uri: this.workspace.uri(file) };
    return this.connection.sendRequest(`textDocument/${feature}`, { textDocument, ...params });
  }

  /** Each as the line's text up to the hint, then the hint in «». */
  async hints(file: string): Promise<string[]> {
    const range = { start: { line: 0, character: 0 }, end: this.#document(file).positionAt(Number.MAX_SAFE_INTEGER) };
    const hints = (await this.ask<InlayHint[]>('inlayHint', file, { range })) ?? [];
    return hints.map(({ position, label }) => {
      const before = this.textIn(file, { start: { line: position.line, character: 0 }, end: position });
      return `${before.trim()} «${typeof label === 'string' ? label : label.map((part) => part.value).join('')}»`;
    });
  }

  async lenses(file: string): Promise<CodeLens[]> {
    return (await this.ask<CodeLens[]>('codeLens', file)) ?? [];
  }

  async hover(file: string, needle: string): Promise<string> {
    const hover = await this.ask<Hover>('hover', file, { position: this.position(file, needle) });
    return hover && typeof hover.contents === 'object' && 'value' in hover.contents ? hover.contents.value : '';
  }

  async actions(file: string, needle: string): Promise<CodeAction[]> {
    const position = this.position(file, needle);
    const params = { range: { start: position, end: position }, context: { diagnostics: [] } };
    return (await this.ask<CodeAction[]>('codeAction', file, params)) ?? [];
  }

  #document(file: string): TextDocument {
    return TextDocument.create('', '', 0, this.text(file));
  }
}
