import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import { setTimeout as wait } from 'node:timers/promises';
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
}

export interface JobResult {
  readonly succeeded: boolean;
  readonly output: string;
}

/** A program that the benchmark left behind may hold the pipes open. */
const DRAIN_MS = 2000;
const ERROR_CHARACTERS = 4000;

/** Runs our own command line with the editor's Node, one job at a time. */
export class Runner {
  #terminal?: OutputTerminal;
  #cancel?: () => void;

  constructor(private readonly program: string) {}

  /** Nothing when it was cancelled. When it gave no answer, it rejects with the command line's sentence. */
  async run(job: Job): Promise<JobResult | undefined> {
    if (this.#cancel) throw new Error('Another Hotpath Lens command is still running. Wait for it, or cancel it.');
    const cancelled = new AbortController();
    const cancel = () => cancelled.abort();
    this.#cancel = cancel;
    this.#terminal?.dispose();
    const terminal = new OutputTerminal('Hotpath Lens', cancel);
    this.#terminal = terminal;
    const options = { location: ProgressLocation.Notification, title: job.title, cancellable: true };
    try {
      return await window.withProgress(options, (progress, token) => {
        token.onCancellationRequested(cancel);
        return this.#follow(job, terminal, progress, cancelled.signal);
      });
    } finally {
      this.#cancel = undefined;
    }
  }

  dispose(): void {
    this.#cancel?.();
    this.#terminal?.dispose();
  }

  async #follow(
    job: Job,
    terminal: OutputTerminal,
    progress: Progress<{ message: string }>,
    signal: AbortSignal,
  ): Promise<JobResult | undefined> {
    terminal.write(`hotpath-lens ${job.args.join(' ')}\n\n`);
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
      terminal.write(text);
    });
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      errors = (errors + text).slice(-ERROR_CHARACTERS);
      terminal.write(text);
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
    if (output === '') throw new Error(errors.trim().split('\n').at(-1) || `${job.title} ended without an answer.`);
    return { succeeded: status === 0, output };
  }
}
