import { showSection } from '../commands/show-section';
import { refreshed } from '../refreshed';
import type { Server } from '../server';
import { askForBaseline, askForTarget } from './ask';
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
