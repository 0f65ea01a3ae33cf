import { window } from 'vscode';
import { askText, benchmarkNameError, question } from '../prompts';
import { isRepository, readCheckout, workflowBenchmarks } from './checkout';
import type { DiffRequest } from './diff';

const TITLE = 'Fetch Comparison';

/** Asks for what the project does not settle. Nothing means that the user cancelled. */
export async function askWhatToFetch(root: string, knownNames: readonly string[]): Promise<DiffRequest | undefined> {
  const { top = root, commit, repositories } = await readCheckout(root);
  const repository = await askRepository(repositories);
  if (!repository) return undefined;
  const title = `${TITLE}: ${repository}`;
  const benchmark = await askBenchmark(title, [...(await workflowBenchmarks(top)), ...knownNames, 'default']);
  const head = benchmark && (await askHead(title, commit));
  return benchmark && head ? { repository, benchmark, head } : undefined;
}

async function askRepository(repositories: readonly string[]): Promise<string | undefined> {
  if (repositories.length === 1) return repositories[0];
  if (repositories.length > 1) {
    return window.showQuickPick(repositories, question(TITLE, 'Which repository has the reports?'));
  }
  return askText({
    title: TITLE,
    prompt: 'No git remote names the repository, so enter it',
    placeHolder: 'OWNER/NAME',
    validateInput: (text) => (isRepository(text.trim()) ? undefined : 'Write it as OWNER/NAME.'),
  });
}

async function askBenchmark(title: string, names: readonly string[]): Promise<string | undefined> {
  const another = 'Another name…';
  const offered = [...new Set(names)].filter((name) => benchmarkNameError(name) === undefined);
  const chosen = await window.showQuickPick([...offered, another], question(title, 'Which benchmark?'));
  if (chosen !== another) return chosen;
  return askText({ title, prompt: "The benchmark's name", validateInput: (text) => benchmarkNameError(text.trim()) });
}

async function askHead(title: string, commit: string | undefined): Promise<DiffRequest['head'] | undefined> {
  if (commit) {
    const current = { label: 'The current commit', description: commit.slice(0, 7) };
    const chosen = await window.showQuickPick(
      [current, { label: 'A pull request…' }],
      question(title, 'Which results?'),
    );
    if (!chosen) return undefined;
    if (chosen === current) return { commit };
  }
  const numberIn = (text = '') => /^(?:#|\S+\/pull\/)?([1-9]\d*)(?:\/\S*)?$/.exec(text.trim())?.[1];
  const typed = await askText({
    title,
    prompt: "The pull request's number or address",
    validateInput: (text) => (numberIn(text) ? undefined : 'Enter a number, such as 128.'),
  });
  const pullRequest = numberIn(typed);
  return pullRequest ? { pullRequest } : undefined;
}
