import { commands, Uri, window } from 'vscode';
import { examplesText, type SetupResult } from '../../../server/src/protocol/setup';
import { notify } from '../notify';
import { showPage } from '../pages';
import type { Server } from '../server';
import { askForProject } from './ask';
import type { Runner } from './runner';

export async function setUpProject(server: Server, runner: Runner): Promise<void> {
  const title = 'Set Up Project';
  const root = (await askForProject(server, title))?.root;
  if (!root) return;
  const run = async (...flags: string[]): Promise<void> => {
    const done = await runner.run({ title, root, args: ['setup', '--format=json', ...flags], quiet: true });
    if (!done) return;
    const result: SetupResult = JSON.parse(done.output);
    if (result.benchmarks.length === 0) return showPage(root, 'Add a benchmark', examplesText(result));

    await server.request('hotpathLens/refresh', {});
    await window.showTextDocument(Uri.joinPath(root, 'hotpath', 'benchmarks.toml'), { preview: false });
    const others = result.found.filter(({ benchmark }) => benchmark === null);
    notify('info', summaryOf(result), {
      'Run Benchmark': () => commands.executeCommand('hotpathLens.runBenchmark'),
      ...Object.fromEntries(others.map(({ tool }) => [`Add ${tool}`, () => run(`--tool=${tool}`)])),
    });
  };
  await run();
}

function summaryOf({ found, written, notes }: SetupResult): string {
  const tools = [...new Set(found.map(({ title }) => title))];
  return [
    ...(tools.length > 0 ? [`Found benchmarks for ${tools.join(' and ')}.`] : []),
    written.length > 0 ? `Wrote ${written.join(' and ')}.` : 'The project is set up already, so nothing was changed.',
    ...notes,
  ].join(' ');
}
