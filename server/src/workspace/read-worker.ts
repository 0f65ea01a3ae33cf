// The entry of dist/read-worker.js. Each job talks over a port of its own, and closing that port cancels it.
import { parentPort } from 'node:worker_threads';
import { InputError, messageOf } from '../common/input-error';
import type { ReadJob, Reply } from './background-loader';
import { pack } from './chunks';
import { loadResultSet } from './load';

parentPort?.on('message', async ({ port, set, options }: ReadJob) => {
  const reply = (message: Reply) => port.postMessage(message);
  const cancel = new AbortController();
  let sendNext = () => reply({ kind: 'done' });
  port.on('close', () => cancel.abort());
  port.on('message', () => sendNext());
  try {
    const onProgress = (fraction: number) => reply({ kind: 'progress', fraction });
    const loaded = await loadResultSet(set, { ...options, onProgress, signal: cancel.signal });
    if (loaded) {
      const chunks = pack(loaded);
      sendNext = () => {
        const { done, value } = chunks.next();
        reply(done ? { kind: 'done' } : { kind: 'chunk', chunk: value });
      };
    }
    sendNext();
  } catch (error) {
    reply({ kind: 'failed', message: messageOf(error), isInputError: error instanceof InputError });
  }
});
