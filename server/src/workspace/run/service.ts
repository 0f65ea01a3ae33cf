import { connect } from 'node:net';
import { setTimeout as wait } from 'node:timers/promises';
import { InputError } from '../../common/input-error';
import { type Launch, nameOf, startProgram } from './program';

const READY_MINUTES = 5;
/** All that can be done for a service that names no port. */
const SETTLE_MS = 1000;

/** Does some work while a service is up. It must be this service that answers, and for the whole time. */
export async function withService<T>(
  launch: Launch,
  port: number | undefined,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (port !== undefined && (await isListening(port))) {
    throw new InputError(
      `${nameOf(launch)} was not started: port ${port} is in use, and whatever holds it would be measured instead.`,
    );
  }
  signal.throwIfAborted();
  const service = startProgram(launch);
  const gone = new AbortController();
  void service.ended.then(({ how }) =>
    gone.abort(new InputError(`${nameOf(launch)} ${how}, but it must stay in the foreground until it is stopped.`)),
  );
  const whileUp = AbortSignal.any([signal, gone.signal]);
  try {
    await untilReady(launch, port, whileUp);
    const result = await work(whileUp);
    whileUp.throwIfAborted();
    return result;
  } finally {
    await service.stop();
  }
}

async function untilReady(launch: Launch, port: number | undefined, signal: AbortSignal): Promise<void> {
  if (port === undefined) return wait(SETTLE_MS);
  const deadline = Date.now() + READY_MINUTES * 60_000;
  while (!(await isListening(port))) {
    signal.throwIfAborted();
    if (Date.now() > deadline) {
      throw new InputError(
        `${nameOf(launch)} did not open port ${port} within ${READY_MINUTES} minutes; build it in \`prepare\`.`,
      );
    }
    await wait(50);
  }
}

async function isListening(port: number): Promise<boolean> {
  const answers = ['127.0.0.1', '::1'].map(
    (host) =>
      new Promise<boolean>((done) => {
        const socket = connect({ host, port, timeout: 1000 });
        const answer = (listening: boolean) => () => {
          socket.destroy();
          done(listening);
        };
        socket.on('connect', answer(true)).on('error', answer(false)).on('timeout', answer(false));
      }),
  );
  return (await Promise.all(answers)).includes(true);
}
