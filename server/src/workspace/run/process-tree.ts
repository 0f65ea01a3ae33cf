import { setTimeout as wait } from 'node:timers/promises';
import { execa } from 'execa';
import pidtree from 'pidtree';

/** A service may need a moment to write its report. */
const GRACE_MS = 5000;
const KILL_MS = 500;

/** Ends a process that was started in a group of its own, with all that it started. */
export async function endProcessTree(pid: number, isRunning: boolean): Promise<void> {
  if (process.platform === 'win32') {
    if (isRunning) await execa('taskkill', ['/pid', String(pid), '/t', '/f'], { reject: false });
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
