import { notify } from '../notify';
import { showPage } from '../pages';
import { withoutLinks } from '../plain-text';
import { askText } from '../prompts';
import type { Server } from '../server';
import { askForRun, askForSavedBaseline, type Target } from './ask';
import type { Runner } from './runner';

export async function saveBaseline(server: Server, runner: Runner): Promise<void> {
  const title = 'Save Baseline';
  const target = await askForRun(server, title);
  if (!target) return;
  const { root, benchmark, head } = target;
  const reason = await askText({
    title,
    prompt: `Why should ${withoutLinks(head ?? 'the latest results')} be the baseline of ${benchmark}?`,
    validateInput: (text) => (text.trim() ? undefined : 'Whoever reviews the change will read this.'),
  });
  if (!reason) return;
  const args = [
    'baseline',
    'save',
    `--benchmark=${benchmark}`,
    `--reason=${reason}`,
    ...(head ? [`--head=${head}`] : []),
  ];
  const result = await runner.run({ title: `Saving the baseline of ${benchmark}`, root, args, quiet: true });
  if (!result) return;
  const { output, remarks } = result;
  notify(remarks ? 'warning' : 'info', `${output.trim()} ${remarks}`.trim(), {
    Show: () => show(runner, target, 'show'),
  });
}

export async function showBaseline(server: Server, runner: Runner): Promise<void> {
  const target = await askForSavedBaseline(server, 'Show Baseline');
  if (target) await show(runner, target, 'show');
}

export async function showDrift(server: Server, runner: Runner): Promise<void> {
  const target = await askForSavedBaseline(server, 'Show Baseline Drift');
  if (target) await show(runner, target, 'drift');
}

async function show(runner: Runner, { root, benchmark }: Target, action: 'show' | 'drift'): Promise<void> {
  const args = ['baseline', action, `--benchmark=${benchmark}`, '--format=markdown'];
  const result = await runner.run({ title: `Reading the baseline of ${benchmark}`, root, args, quiet: true });
  if (result) await showPage(root, `${action === 'show' ? 'Baseline' : 'Drift'} of ${benchmark}`, result.output);
}
