import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { setTimeout as wait } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { type Progress, ProgressLocation, type Uri, window } from 'vscode';
import type { StepMessage } from '../../../server/src/protocol/requests';
import { withoutLinks } from '../plain-text';
import { OutputTerminal } from './terminal';

export interface Job {
  readonly title: string;
  readonly root: Uri;
  readonly args: readonly string[];
  /** It starts programs, so on cancelling it must be left to clean up. */
  readonly measures?: boolean;
  /** The caller shows all of its output, so no terminal opens. It may run beside another job. */
  readonly quiet?: boolean;
  /** Its answer is JSON for the caller, so the terminal shows only its progress. */
  readonly json?: boolean;
}

export interface JobResult {
  readonly succeeded: boolean;
  readonly output: string;
  /** The end of what it wrote to standard error. */
  readonly remarks: string;
}

/** A program that the benchmark left behind may hold the pipes open. */
const DRAIN_MS = 2000;
const ERROR_CHARACTERS = 4000;

/** Runs our own command line with the editor's Node. One job at a time has the terminal. */
export class Runner {
  #terminal?: OutputTerminal;
  #running?: { readonly title: string; readonly cancel: () => void };

  constructor(private readonly program: string) {}

  /** Nothing when it was cancelled. When it gave no answer, it rejects with the command line's sentence. */
  async run(job: Job): Promise<JobResult | undefined> {
    const cancelled = new AbortController();
    if (job.quiet) return this.#withProgress(job, cancelled);
    if (this.#running) {
      throw new Error(`"${this.#running.title}" has not ended yet. Wait for it or cancel it, and then try again.`);
    }
    this.#running = { title: job.title, cancel: () => cancelled.abort() };
    this.#terminal?.dispose();
    this.#terminal = new OutputTerminal('Hotpath Lens', this.#running.cancel);
    try {
      return await this.#withProgress(job, cancelled, this.#terminal);
    } finally {
      this.#running = undefined;
    }
  }

  dispose(): void {
    this.#running?.cancel();
    this.#terminal?.dispose();
  }

  #withProgress(job: Job, cancelled: AbortController, terminal?: OutputTerminal): Thenable<JobResult | undefined> {
    const location = job.quiet ? ProgressLocation.Window : ProgressLocation.Notification;
    return window.withProgress({ location, title: job.title, cancellable: true }, (progress, token) => {
      token.onCancellationRequested(() => cancelled.abort());
      return this.#follow(job, terminal, progress, cancelled.signal);
    });
  }

  async #follow(
    job: Job,
    terminal: OutputTerminal | undefined,
    progress: Progress<{ message: string }>,
    signal: AbortSignal,
  ): Promise<JobResult | undefined> {
    terminal?.write(`hotpath-lens ${stripVTControlCharacters(job.args.join(' '))}\n\n`);
    const child = spawn(process.execPath, [this.program, ...job.args], {
      cwd: job.root.fsPath,
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      windowsHide: true,
    });
    let output = '';
    let errors = '';
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (!job.json) terminal?.write(text);
    });
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      errors = (errors + text).slice(-ERROR_CHARACTERS);
      terminal?.write(text);
    });
    child.on('message', ({ step }: StepMessage) => progress.report({ message: withoutLinks(step) }));
    signal.addEventListener('abort', () => {
      if (!job.measures) child.kill();
      else if (child.connected) child.disconnect();
    });

    const [status] = await once(child, 'exit');
    const drained = Promise.allSettled([child.stdout, child.stderr].map((stream) => stream && finished(stream)));
    await Promise.race([drained, wait(DRAIN_MS)]);
    if (signal.aborted) return undefined;
    if (output === '') throw new Error(lastLine(errors) || `${job.title} ended without an answer.`);
    return { succeeded: status === 0, output, remarks: errors.trim() };
  }
}

/** A benchmark's own output comes first. Why the command line gave up comes last. */
export function lastLine(errors: string): string {
  return errors.trim().split('\n').at(-1) ?? '';
}
