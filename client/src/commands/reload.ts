import type { Server } from '../server';

/** Reads all results again. It also brings back a server that crashed too often to be restarted by itself. */
export async function reload(server: Server): Promise<void> {
  await server.start();
  await server.request('hotpathLens/reload', {});
}
