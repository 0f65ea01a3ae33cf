import { once } from 'node:events';
import { resolve } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { execa } from 'execa';
import pidtree from 'pidtree';
import which from 'which';
import { InputError } from '../../common/input-error';

export interface Launch {
  /** What messages call it, such as "The baseline's command". */
  readonly role: string;
  readonly command: readonly string[];
  readonly cwd: string;
  /** The whole environment. */
  readonly env: NodeJS.ProcessEnv;
  /** Open files that take its output in place of our standard error. */
  readonly output?: { readonly stdout?: number; readonly stderr?: number };
}

interface Started {
  /** Never rejects. */
  readonly ended: Promise<Ending>;
  /** Ends it and all that it started. */
  readonly stop: () => Promise<void>;
}

interface Ending {
  /** Absent when it could not start, or was ended by a signal. */
  readonly status?: number;
  /** Such as "exited with status 3". */
  readonly how: string;
}

/** Starts a program with no shell. Its output goes to standard error, since standard output is the verdict's. */
export function startProgram({ command: [file = '', ...args], cwd, env, output }: Launch): Started {
  const child = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    // execa takes any open file, although its types name only the first few.
    stdio: ['ignore', (output?.stdout ?? 2) as 2, (output?.stderr ?? 2) as 2],
    detached: process.platform !== 'win32',
    reject: false,
  });
  let running = true;
  const ended = child.then(({ exitCode, signal, code }): Ending => {
    running = false;
    // On Windows a program that is not found is handed to cmd.exe, which exits with 1 or 9009.
    const isAbsent = code === 'ENOENT' || ((exitCode === 1 || exitCode === 9009) && !isProgram(file, cwd, env));
    if (isAbsent) return { how: 'could not start (there is no such program)' };
    const reason = code === 'EACCES' ? 'permission denied' : code;
    if (signal) return { how: `was ended by ${signal}` };
    if (exitCode === undefined) return { how: `could not start (${reason})` };
    return { status: exitCode, how: `exited with status ${exitCode}` };
  });
  async function stop(): Promise<void> {
    if (child.pid !== undefined) await endProcessTree(child.pid, running);
    await ended;
  }
  return { ended, stop };
}

function isProgram(file: string, cwd: string, env: NodeJS.ProcessEnv): boolean {
  const path = Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH')?.[1];
  return [file, resolve(cwd, file)].some((name) => which.sync(name, { path, nothrow: true }) !== null);
}

/** Runs a program to its end, and leaves nothing of it running. */
export async function runProgram(launch: Launch, signal: AbortSignal): Promise<Ending> {
  signal.throwIfAborted();
  const started = startProgram(launch);
  const finished = new AbortController();
  try {
    await Promise.race([started.ended, once(signal, 'abort', { signal: finished.signal })]);
  } finally {
    finished.abort();
    await started.stop();
  }
  signal.throwIfAborted();
  return started.ended;
}

export function failureOf(launch: Launch, how: string): InputError {
  return new InputError(`${nameOf(launch)} ${how}.`);
}

export function nameOf({ role, command }: Launch): string {
  return `${role} \`${command.join(' ')}\``;
}

/** A service may need a moment to write its report. */
const GRACE_MS = 5000;
const KILL_MS = 500;

/** Ends a process that was started in a group of its own, with all that it started. */
export async function endProcessTree(pid: number, isRunning: boolean): Promise<void> {
  if (process.platform === 'win32') {
    if (!isRunning) return;
    const { failed } = await execa('taskkill', ['/pid', String(pid), '/t', '/f'], { reject: false });
    // The caller waits for this process, so it must end even if its children cannot be reached.
    if (failed) send(pid, 'SIGKILL');
    return;
  }
  // The group holds orphans, and the tree holds children such as `timeout` that start a group of their own.
  const descendants = isRunning ? await pidtree(pid).catch(() => []) : [];
  const targets = [-pid, ...descendants];
  await signalAndWait(targets, 'SIGTERM', GRACE_MS);
  await signalAndWait(targets, 'SIGKILL', KILL_MS);
}

export function isAlive(pid: number): boolean {
  return send(pid, 0);
}

async function signalAndWait(targets: readonly number[], signal: NodeJS.Signals, patience: number): Promise<void> {
  const signalled = targets.filter((target) => send(target, signal));
  const deadline = Date.now() + patience;
  while (signalled.some(isAlive) && Date.now() < deadline) await wait(25);
}

function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
