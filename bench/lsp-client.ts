import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import type { Diagnostic, PublishDiagnosticsParams } from 'vscode-languageserver';
import { ENVIRONMENT } from './processes';

export interface Launch {
  readonly command: readonly [string, ...string[]];
  /** The answer to every request for settings. */
  readonly settings?: object;
  readonly initializationOptions?: object;
  readonly withoutFolder?: boolean;
  /** Opens Node's message channel to the server. */
  readonly ipc?: boolean;
}

interface Message {
  readonly id?: number;
  readonly method?: string;
  readonly params?: unknown;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

const PATIENCE_MS = 60_000;

/** A bare client. The usual library queues each message, which would add the same time to every side and hide a gap. */
export class LspClient {
  readonly child: ChildProcess;
  readonly #listeners = new Set<(message: Message) => void>();
  readonly #ended: Promise<unknown>;
  #unread = Buffer.alloc(0);
  #lastId = 0;
  #version = 0;

  /** Starts a server, lends it to `work`, and always ends it. */
  static async with<T>(launch: Launch, root: string, work: (client: LspClient) => Promise<T>): Promise<T> {
    const client = new LspClient(launch, root);
    try {
      await client.#initialize();
      return await work(client);
    } finally {
      client.child.kill();
      await client.#ended;
    }
  }

  private constructor(
    private readonly launch: Launch,
    private readonly root: string,
  ) {
    const [file, ...args] = launch.command;
    this.child = spawn(file, args, {
      cwd: root,
      env: ENVIRONMENT,
      stdio: ['pipe', 'pipe', 'ignore', launch.ipc ? 'ipc' : 'ignore'],
    });
    this.#ended = once(this.child, 'exit');
    this.child.stdout?.on('data', (chunk: Buffer) => this.#receive(chunk));
  }

  async request<Result>(method: string, params: object): Promise<Result> {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    const { result, error } = await this.#next(`an answer to ${method}`, (message) => message.id === id);
    if (error) throw new Error(`${method} failed: ${error.message}`);
    return result as Result;
  }

  async notification<Params>(method: string, accept: (params: Params) => boolean): Promise<Params> {
    const { params } = await this.#next(method, (each) => each.method === method && accept(each.params as Params));
    return params as Params;
  }

  async diagnostics(uri: string, accept: (diagnostics: Diagnostic[]) => boolean): Promise<void> {
    await this.notification<PublishDiagnosticsParams>(
      'textDocument/publishDiagnostics',
      (params) => params.uri === uri && accept(params.diagnostics),
    );
  }

  open(uri: string, languageId: string, text: string): void {
    const textDocument = { uri, languageId, text, version: ++this.#version };
    this.#send({ method: 'textDocument/didOpen', params: { textDocument } });
  }

  change(uri: string, text: string): void {
    const textDocument = { uri, version: ++this.#version };
    this.#send({ method: 'textDocument/didChange', params: { textDocument, contentChanges: [{ text }] } });
  }

  async #initialize(): Promise<void> {
    const uri = pathToFileURL(this.root).href;
    await this.request('initialize', {
      processId: process.pid,
      ...(this.launch.withoutFolder ? { rootUri: null } : { rootUri: uri, workspaceFolders: [{ uri, name: 'bench' }] }),
      initializationOptions: this.launch.initializationOptions,
      capabilities: {
        workspace: { configuration: true, workspaceFolders: true },
        textDocument: { publishDiagnostics: {}, completion: {} },
      },
    });
    this.#send({ method: 'initialized', params: {} });
  }

  #next(what: string, accept: (message: Message) => boolean): Promise<Message> {
    return new Promise((resolve, reject) => {
      const stop = () => {
        clearTimeout(timer);
        this.#listeners.delete(listener);
        this.child.off('exit', fail);
      };
      const fail = () => {
        stop();
        reject(new Error(`the server never sent ${what}`));
      };
      const listener = (message: Message) => {
        if (!accept(message)) return;
        stop();
        resolve(message);
      };
      const timer = setTimeout(fail, PATIENCE_MS);
      this.#listeners.add(listener);
      this.child.on('exit', fail);
    });
  }

  #send(message: Message): void {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.child.stdin?.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  #receive(chunk: Buffer): void {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    for (;;) {
      const header = /^.*?content-length: *(\d+).*?\r\n\r\n/is.exec(this.#unread.toString('latin1', 0, 200));
      if (!header) return;
      const end = header[0].length + Number(header[1]);
      if (this.#unread.length < end) return;
      const message: Message = JSON.parse(this.#unread.toString('utf8', header[0].length, end));
      this.#unread = this.#unread.subarray(end);
      if (message.method && message.id !== undefined) this.#answer(message);
      else for (const listener of this.#listeners) listener(message);
    }
  }

  #answer({ id, method, params }: Message): void {
    const asked = method === 'workspace/configuration' ? (params as { items: unknown[] }).items : undefined;
    this.#send({ id, result: asked?.map(() => this.launch.settings ?? {}) ?? null });
  }
}
