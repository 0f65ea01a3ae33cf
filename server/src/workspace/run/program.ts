import { once } from 'node:events';
import { execa } from 'execa';
import { InputError } from '../../common/input-error';
import { endProcessTree } from './process-tree';

export interface Launch {
  /** What messages call it, such as "The baseline's command". */
  readonly role: string;
  readonly command: readonly string[];
  readonly cwd: string;
  /** The whole environment. */
  readonly env: NodeJS.ProcessEnv;
}

interface Started {
  /** Never rejects. */
  readonly ended: Promise<Ending>;
  /** Ends it and all that it started. */
  readonly stop: () => Promise<void>;
}

interface Ending {
  readonly failed: boolean;
  /** Such as "exited with status 3". */
  readonly how: string;
}

/** Starts a program with no shell. Its output goes to standard error, since standard output is the verdict's. */
export function startProgram({ command: [file = '', ...args], cwd, env }: Launch): Started {
  const child = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    stdio: ['ignore', 2, 2],
    detached: process.platform !== 'win32',
    reject: false,
  });
  let running = true;
  const ended = child.then(({ failed, exitCode, signal, code }) => {
    running = false;
    const reason = code === 'ENOENT' ? 'there is no such program' : code === 'EACCES' ? 'permission denied' : code;
    if (signal) return { failed, how: `was ended by ${signal}` };
    return { failed, how: exitCode === undefined ? `could not start (${reason})` : `exited with status ${exitCode}` };
  });
  async function stop(): Promise<void> {
    if (child.pid !== undefined) await endProcessTree(child.pid, running);
    await ended;
  }
  return { ended, stop };
}

/** Runs a program to its end, and leaves nothing of it running. A failure is an InputError. */
export async function runProgram(launch: Launch, signal: AbortSignal): Promise<void> {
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
  const { failed, how } = await started.ended;
  if (failed) throw new InputError(`${nameOf(launch)} ${how}.`);
}

export function nameOf({ role, command }: Launch): string {
  return `${role} \`${command.join(' ')}\``;
}
