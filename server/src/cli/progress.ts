import { constants } from 'node:os';
import type { StepMessage } from '../protocol/requests';
import type { Progress } from '../workspace/run/side';
import { printError } from './output';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/**
 * Runs a measurement that can be cancelled, and gives nothing if it was. The editor follows it over an IPC channel and
 * cancels by closing that, since Windows has no signal that would let us clean up.
 */
export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<{ result: T } | undefined> {
  const cancelled = new AbortController();
  let cause: NodeJS.Signals = 'SIGINT';
  const cancel = (signal?: NodeJS.Signals) => {
    cause = signal ?? cause;
    cancelled.abort();
  };
  const onStep = (step: string) => {
    printError(`hotpath-lens: ${step}.`);
    if (process.connected) process.send?.({ step } satisfies StepMessage, undefined, undefined, () => {});
  };
  for (const event of [...SIGNALS, 'disconnect']) process.on(event, cancel);
  if (process.send && !process.connected) cancel();
  // A closed terminal must not keep us from cleaning up.
  process.stderr.on('error', () => {});
  try {
    return { result: await work({ signal: cancelled.signal, onStep, onWarning: printError }) };
  } catch (error) {
    if (!cancelled.signal.aborted) throw error;
    printError('Cancelled. The previous results are as they were.');
    process.exitCode = 128 + constants.signals[cause];
    return undefined;
  } finally {
    for (const event of [...SIGNALS, 'disconnect']) process.off(event, cancel);
  }
}
