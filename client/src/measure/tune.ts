import { Uri, window } from 'vscode';
import { notify } from '../notify';
import { question } from '../question';
import { refreshed } from '../refreshed';
import type { Server } from '../server';
import { askForTarget } from './ask';
import type { Runner } from './runner';

export async function calibrate(server: Server, runner: Runner): Promise<void> {
  const title = 'Calibrate Thresholds';
  const target = await askForTarget(server, title, 'runnable');
  if (!target) return;
  const choices = [5, 3, 10, 20].map((runs) => ({ label: `${runs} runs`, runs }));
  const chosen = await window.showQuickPick(choices, question(title, 'How many runs? More find more of the noise.'));
  if (!chosen) return;
  const { root, benchmark } = target;
  const args = ['calibrate', `--benchmark=${benchmark}`, `--runs=${chosen.runs}`];
  if (!(await runner.run({ title: `Calibrating ${benchmark}`, root, args, measures: true }))?.succeeded) return;
  const policy = (await refreshed(server, target))?.policyUri;
  if (policy) await window.showTextDocument(Uri.parse(policy));
  notify('info', 'Calibrated. Open policies and gates show a suggestion at each threshold that should change.');
}

export async function selfTest(server: Server, runner: Runner): Promise<void> {
  const target = await askForTarget(server, 'Self-Test Gate', 'names');
  if (!target) return;
  const { root, benchmark } = target;
  const answer = await runner.run({
    title: `Testing the gate of ${benchmark}`,
    root,
    args: ['self-test', `--benchmark=${benchmark}`],
  });
  if (answer)
    notify(answer.succeeded ? 'info' : 'error', `${answer.output.split('\n')[0]} The terminal has the details.`);
}
