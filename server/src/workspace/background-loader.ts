import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import { InputError } from '../common/input-error';
import { type Chunk, Unpacker } from './chunks';
import type { ResultSet } from './discovery';
import type { Loaded, LoadOptions } from './load';
import { labelOf } from './paths';

export interface ReadJob {
  readonly port: MessagePort;
  readonly set: ResultSet;
  readonly options: Omit<LoadOptions, 'onProgress' | 'signal'>;
}

export type Reply =
  | { readonly kind: 'progress'; readonly fraction: number }
  | { readonly kind: 'chunk'; readonly chunk: Chunk<Loaded> }
  | { readonly kind: 'done' }
  | { readonly kind: 'failed'; readonly message: string; readonly isInputError: boolean };

/** Long enough for one thread to serve a folder of results. Ending it gives back all the memory that reading took. */
const IDLE_MS = 1000;

/** `loadResultSet` on another thread, so that reading never holds up typing. */
export class BackgroundLoader {
  #worker?: Worker;
  #idle?: NodeJS.Timeout;
  /** How to fail each running job if the thread dies, as it does when memory runs out. */
  readonly #jobs = new Map<MessagePort, (cause: string) => void>();

  load(set: ResultSet, { onProgress, signal, ...options }: LoadOptions = {}): Promise<Loaded | undefined> {
    const { port1: port, port2 } = new MessageChannel();
    const unpacker = new Unpacker<Loaded>();
    const unreadable = (cause: string) =>
      new InputError(`${labelOf(set.root, set.head.path)}: it could not be read (${cause}).`);

    clearTimeout(this.#idle);
    this.#worker ??= this.#start();
    this.#worker.postMessage({ port: port2, set, options } satisfies ReadJob, [port2]);
    return new Promise<Loaded | undefined>((resolve, reject) => {
      this.#jobs.set(port, (cause) => reject(unreadable(cause)));
      signal?.addEventListener('abort', () => reject(signal.reason));
      port.on('message', (reply: Reply) => {
        if (reply.kind === 'progress') onProgress?.(reply.fraction);
        if (reply.kind === 'done') resolve(unpacker.outline);
        if (reply.kind === 'failed')
          reject(reply.isInputError ? new InputError(reply.message) : unreadable(reply.message));
        if (reply.kind === 'chunk') {
          unpacker.add(reply.chunk);
          // Asking for one chunk at a time lets keystrokes in between them.
          setImmediate(() => port.postMessage('next'));
        }
      });
    }).finally(() => {
      port.close();
      this.#jobs.delete(port);
      if (this.#jobs.size === 0) this.#idle = setTimeout(() => this.#stop(), IDLE_MS).unref();
    });
  }

  #start(): Worker {
    const worker = new Worker(new URL('read-worker.js', import.meta.url));
    const failJobs = (cause: string) => {
      if (this.#worker !== worker) return;
      this.#worker = undefined;
      for (const fail of this.#jobs.values()) fail(cause);
    };
    return worker
      .on('error', (error) => failJobs(error.message))
      .on('exit', () => failJobs('the reading thread stopped'));
  }

  #stop(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
