import { commands, type ExtensionContext, Uri, window, workspace } from 'vscode';
import { showSection } from '../commands/navigation';
import { notify, reportingErrors } from '../notify';
import { question } from '../prompts';
import type { Server } from '../server';
import { askForBaseline, askForTarget } from './ask';
import { Runner } from './runner';

const HANDLERS = { runBenchmark, calibrate, selfTest, saveBaseline, showBaseline, showDrift };

export function registerMeasuring(context: ExtensionContext, server: Server): void {
  const runner = new Runner(context.asAbsolutePath('dist/cli.js'));
  context.subscriptions.push(runner);
  for (const [name, handler] of Object.entries(HANDLERS)) {
    const run = () => reportingErrors(() => handler(server, runner));
    context.subscriptions.push(commands.registerCommand(`hotpathLens.${name}`, run));
  }
}

const TITLE = 'Run Benchmark';

export async function runBenchmark(server: Server, runner: Runner): Promise<void> {
  const target = await askForTarget(server, TITLE, 'runnable');
  const against = target && (await askForBaseline(target.root, TITLE));
  if (!target || !against) return;
  const { root, benchmark } = target;
  const args = ['run', `--benchmark=${benchmark}`, `--against=${against}`];
  if (!(await runner.run({ title: `Running ${benchmark}`, root, args, measures: true }))) return;
  await showSection({ benchmarkId: (await server.refresh(root, benchmark))?.id ?? benchmark });
}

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
  const policy = (await server.refresh(root, benchmark))?.policyUri;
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
