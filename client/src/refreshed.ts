import { Uri } from 'vscode';
import type { BenchmarkStatus } from '../../server/src/protocol/status';
import type { Server } from './server';

/** The benchmark's status once the server has read what a command wrote. */
export async function refreshed(
  server: Server,
  { root, benchmark }: { root: Uri; benchmark: string },
): Promise<BenchmarkStatus | undefined> {
  await server.request('hotpathLens/refresh', {});
  return server.benchmarks.find(({ name, rootUri }) => name === benchmark && Uri.parse(rootUri).fsPath === root.fsPath);
}
