import { Uri } from 'vscode';
import type { BenchmarkStatus } from '../../../server/src/protocol/status';
import { showSection } from '../commands/show-section';
import type { Server } from '../server';
import { askForBaseline, askForTarget, type Target } from './ask';
import type { Runner } from './runner';

const TITLE = 'Run Benchmark';

export async function runBenchmark(server: Server, runner: Runner): Promise<void> {
  const target = await askForTarget(server, TITLE, 'runnable');
  const against = target && (await askForBaseline(target.root, TITLE));
  if (!target || !against) return;
  const { root, benchmark } = target;
  const args = ['run', `--benchmark=${benchmark}`, `--against=${against}`];
  if (!(await runner.run({ title: `Running ${benchmark}`, root, args, measures: true }))) return;
  await showSection({ benchmarkId: (await refreshed(server, target))?.id ?? benchmark });
}

/** The benchmark's status once the server has read what a command wrote. */
export async function refreshed(server: Server, { root, benchmark }: Target): Promise<BenchmarkStatus | undefined> {
  await server.request('hotpathLens/refresh', {});
  const loaded = typeof server.status === 'string' ? [] : server.status.benchmarks;
  return loaded.find(({ name, rootUri }) => name === benchmark && Uri.parse(rootUri).fsPath === root.fsPath);
}
