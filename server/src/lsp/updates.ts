import { setTimeout as delay } from 'node:timers/promises';
import { STATUS } from '../protocol/status';
import { SerialTask } from '../service/serial-task';
import type { DocumentEvent } from './documents';
import { logFault } from './guard';
import type { Session } from './session';

/** Brings the client up to date after any change: Problems, marks, lenses and the status. */
export class Updates {
  readonly #task: SerialTask;
  #owed = false;
  #status = '';
  #marked: readonly unknown[] = [];

  constructor(private readonly session: Session) {
    const { connection, documents } = session;
    const onFault = (error: unknown) => logFault(connection, error);
    this.#task = new SerialTask(() => this.#update(), onFault);
    session.onDirty(() => this.#task.request());
    session.onMoreFound(() => this.refreshMarks());
    documents.onChange((event) => void this.#afterEdit(event).catch(onFault));
  }

  /** Resolves once the client has been sent all that is known now. */
  async flush(): Promise<void> {
    this.session.host.invalidate();
    void this.#task.request();
    await this.#task.idle();
  }

  async #afterEdit(event: DocumentEvent): Promise<void> {
    const { session } = this;
    const { problems } = session;
    session.documentChanged(event);
    this.#owed = true;
    // A policy's own problems are on their way before any judging starts.
    if (session.host.kindOf(event.path)) await problems.publish(event.path, true);
    else problems.touch(event.path);
    // A keystroke is often followed by a request for completions, which should not wait for this either.
    await delay(1);
    await this.#task.request();
  }

  async #update(): Promise<void> {
    const { session } = this;
    const { problems, connection } = session;

    await session.host.judgeAhead();
    if (!session.emitIfChanged() && !this.#owed) return;
    this.#owed = false;

    const inferred = await (await import('./problems/diagnostics')).inferredDiagnostics(session);
    if (this.#owed || session.emitIfChanged()) {
      // A newer edit or result has overtaken these.
      this.#owed = true;
      void this.#task.request();
      return;
    }
    await problems.replace(inferred);

    const marked = [
      session.settings,
      session.trusted,
      ...session.analysis.benchmarks,
      ...session.analysis.explanations,
    ];
    if (marked.length !== this.#marked.length || marked.some((part, at) => part !== this.#marked[at]))
      this.refreshMarks();
    this.#marked = marked;
    if (!session.clientCommands) return;
    const status = (await import('./status')).statusOf(session);
    const json = JSON.stringify(status);
    if (json === this.#status) return;
    this.#status = json;
    await connection.sendNotification(STATUS, status);
  }

  refreshMarks(): void {
    const { connection, capabilities } = this.session;
    // A client that fails to refresh asks again on the next edit, so there is nothing to do about it.
    const ignore = () => {};
    if (capabilities.workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(ignore);
    if (capabilities.workspace?.codeLens?.refreshSupport)
      connection.sendRequest('workspace/codeLens/refresh').catch(ignore);
  }
}
