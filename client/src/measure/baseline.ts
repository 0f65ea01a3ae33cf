import { window, workspace } from 'vscode';
import { notify } from '../notify';
import type { Server } from '../server';
import { askForTarget } from './ask';
import type { Runner } from './runner';

export async function saveBaseline(server: Server, runner: Runner): Promise<void> {
  const title = 'Save Baseline';
  const target = await askForTarget(server, title, 'names');
  if (!target) return;
  const reason = await window.showInputBox({
    title,
    prompt: 'Why are the latest results the new baseline?',
    validateInput: (text) => (text.trim() ? undefined : 'Whoever reviews the change will read this.'),
    ignoreFocusOut: true,
  });
  if (!reason) return;
  const { root, benchmark } = target;
  const args = ['baseline', 'save', `--benchmark=${benchmark}`, `--reason=${reason}`];
  const answer = await runner.run({ title: `Saving the baseline of ${benchmark}`, root, args });
  if (answer) notify('info', answer.output.trim());
}

export async function showBaseline(server: Server, runner: Runner): Promise<void> {
  const content = await read(server, runner, 'Show Baseline', 'show');
  if (content) await window.showTextDocument(await workspace.openTextDocument({ language: 'markdown', content }));
}

export async function showDrift(server: Server, runner: Runner): Promise<void> {
  const text = await read(server, runner, 'Show Baseline Drift', 'drift');
  if (text) notify('info', `${text.split('\n')[0]}.`);
}

async function read(server: Server, runner: Runner, title: string, action: string): Promise<string | undefined> {
  const target = await askForTarget(server, title, 'names');
  if (!target) return undefined;
  const { root, benchmark } = target;
  const args = ['baseline', action, `--benchmark=${benchmark}`];
  return (await runner.run({ title: `Reading the baseline of ${benchmark}`, root, args }))?.output;
}
