import { env, Uri, window } from 'vscode';
import type { FindCommitArgument } from '../../../server/src/protocol/commands';
import { git } from '../../../server/src/workspace/git';
import { notify } from '../notify';
import { withoutIcons } from '../plain-text';
import { mayRunPrograms, question } from '../prompts';
import type { Server } from '../server';
import { askForRunnable, chooseCommit } from './ask';
import { explain } from './explain';
import type { Runner } from './runner';

/** The fields of `bisect --format json` that are shown. */
interface Bisection {
  readonly culprit: string | null;
  readonly candidates: readonly string[];
  readonly message: string;
  readonly warnings: readonly { readonly message: string }[];
}

const TITLE = 'Find the Commit';
const MOST_LISTED = 200;
const LATER_CHANGES =
  'Explain profiles your working tree, so it may also name later changes; check the commit out first to see it alone.';

/** From the palette it asks what to search. A finding or a step says that itself. */
export async function findCommit(server: Server, runner: Runner, given?: FindCommitArgument): Promise<void> {
  if (!mayRunPrograms(TITLE)) return;
  const target = given?.rootUri ? { ...given, root: Uri.parse(given.rootUri) } : await askForRunnable(server, TITLE);
  const good = target && (given?.good ?? (await askForGoodCommit(target.root)));
  if (!target || !good) return;
  const { root, benchmark } = target;
  const flags = Object.entries({ benchmark, good, bad: given?.bad, entry: given?.entry, format: 'json' });
  const args = ['bisect', ...flags.flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`))];
  const result = await runner.run({ title: 'Finding the commit', root, args, measures: true, json: true });
  if (!result) return notify('info', `Cancelled. ${TITLE} goes on from here if you start it again.`);

  const { culprit, candidates, message, warnings }: Bisection = JSON.parse(result.output);
  const said = [message, ...warnings.map((warning) => warning.message)].join(' ');
  if (!culprit) {
    return notify(
      'warning',
      said,
      candidates.length > 0 ? { 'Show Commits': () => showCommits(root, candidates) } : {},
    );
  }
  const [found] = await describeCommits(root, ['--no-walk', culprit]);
  const [current] = await describeCommits(root, ['--no-walk', 'HEAD']);
  const caution = current?.ref === culprit ? '' : ` ${LATER_CHANGES}`;
  notify(warnings.length > 0 ? 'warning' : 'info', `${said} Its subject is "${found?.subject ?? ''}".${caution}`, {
    Explain: () => {
      const entry = given?.regressed ? given.entry : undefined;
      return explain(server, runner, { rootUri: root.toString(), benchmark, entry, against: `${culprit}^` });
    },
    'Copy Id': () => env.clipboard.writeText(culprit),
  });
}

async function askForGoodCommit(root: Uri): Promise<string | undefined> {
  const commits = await describeCommits(root, ['--first-parent', '--skip=1', `--max-count=${MOST_LISTED}`, 'HEAD']);
  return chooseCommit(commits, { ...question(TITLE, 'At which commit was it still good?'), matchOnDescription: true });
}

async function showCommits(root: Uri, ids: readonly string[]): Promise<void> {
  const commits = await describeCommits(root, ['--no-walk=unsorted', ...ids.slice(0, MOST_LISTED)]);
  const chosen = await window.showQuickPick(
    commits,
    question(TITLE, 'These commits are left. Choose one to copy its id.'),
  );
  if (chosen) await env.clipboard.writeText(chosen.ref);
}

async function describeCommits(root: Uri, revisions: readonly string[]) {
  const { stdout } = await git(root.fsPath, ['rev-list', '--format=%cs %s', ...revisions, '--']);
  return [...stdout.matchAll(/^commit (\w+)\n(\S+) (.*)$/gm)].map(([, id = '', date, subject = '']) => ({
    ref: id,
    subject,
    label: withoutIcons(subject),
    description: `${id.slice(0, 7)}, ${date}`,
  }));
}
