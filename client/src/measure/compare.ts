// The commands behind the two code lenses of a benchmark.
import { Uri } from 'vscode';
import type { CompareArgument, ShowAnswerArgument } from '../../../server/src/protocol/commands';
import { showPage } from '../pages';
import { mayRunPrograms } from '../prompts';
import type { Server } from '../server';
import { offerToSave } from './ask';
import type { Runner } from './runner';

export async function compareBenchmark(server: Server, runner: Runner, { rootUri, title, only }: CompareArgument) {
  const root = Uri.parse(rootUri);
  if (!mayRunPrograms(title) || !(await offerToSave(root, title))) return;
  await runner.run({ title, root, args: ['run', `--only=${only}`, '--full'], measures: true });
  await server.request('hotpathLens/refresh', {});
}

export function showAnswer(_server: Server, _runner: Runner, { rootUri, name, markdown }: ShowAnswerArgument) {
  return showPage(Uri.parse(rootUri), name.replace(/[\\/]/g, ' '), markdown);
}
