import { type QuickPickItem, Uri, window, workspace } from 'vscode';
import { git } from '../../../server/src/workspace/git';
import { notify } from '../notify';
import { withoutIcons } from '../plain-text';
import { chooseProject, mayRunPrograms, question } from '../prompts';
import type { Server } from '../server';

export interface Target {
  readonly root: Uri;
  readonly benchmark: string;
}

/** The project and benchmark that a command is for. Nothing means that it cannot or should not go on. */
export async function askForTarget(
  server: Server,
  title: string,
  among: 'names' | 'runnable',
): Promise<Target | undefined> {
  if (!mayRunPrograms(title)) return undefined;
  const project = await chooseProject(server);
  if (!project) return undefined;
  const known = await server.request('hotpathLens/benchmarkNames', project);
  const root = Uri.parse(known.rootUri);
  if (!(await offerToSave(root, title))) return undefined;
  const names = (await server.request('hotpathLens/benchmarkNames', project))[among];
  if (names.length === 0 && among === 'runnable') {
    notify('info', 'No benchmark has a `command` in hotpath/benchmarks.toml yet.', {
      'Add One': () => openBenchmarksFile(root),
    });
    return undefined;
  }
  const benchmark =
    names.length > 1 ? await window.showQuickPick(names, question(title, 'Which benchmark?')) : (names[0] ?? 'default');
  return benchmark === undefined ? undefined : { root, benchmark };
}

/** The usual main branches come first, then the branches that were last worked on. */
export async function askForBaseline(root: Uri, title: string): Promise<string | undefined> {
  const args = ['for-each-ref', '--sort=-committerdate', '--format=%(refname:short)', 'refs/heads', 'refs/remotes'];
  // Outside a repository the command line says what is wrong.
  const listed = (await git(root.fsPath, args)).stdout;
  const isMain = (name: string) => Number(/^(?:origin\/)?(?:main|master)$/.test(name));
  const branches = listed
    .split('\n')
    .filter(Boolean)
    .sort((a, b) => isMain(b) - isMain(a));
  const items: (QuickPickItem & { ref?: string })[] = [
    { label: 'HEAD', description: 'measure what is not committed yet', ref: 'HEAD' },
    ...branches.map((ref) => ({ label: withoutIcons(ref), description: 'from where this branch left it', ref })),
    { label: 'Another commit or tag…' },
  ];
  const chosen = await window.showQuickPick(items, question(title, 'Compare the working tree with what?'));
  if (!chosen || chosen.ref) return chosen?.ref;
  return (
    (await window.showInputBox({ title, prompt: 'A commit, tag or branch', ignoreFocusOut: true }))?.trim() || undefined
  );
}

/** The command line reads files on disk, which may not be what is on screen. */
async function offerToSave(root: Uri, title: string): Promise<boolean> {
  const unsaved = workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.path.startsWith(`${root.path}/`));
  if (unsaved.length === 0) return true;
  const [save, leave] = ['Save them first', 'Use the files on disk'];
  const chosen = await window.showQuickPick([save, leave], question(title, 'Some files have unsaved changes.'));
  if (chosen === save) return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
  return chosen === leave;
}

const FIRST_BENCHMARK = `[default]
command = ["cargo", "run", "--release", "--features", "hotpath,hotpath-alloc,hotpath-cloud"]
`;

async function openBenchmarksFile(root: Uri): Promise<void> {
  const file = Uri.joinPath(root, 'hotpath', 'benchmarks.toml');
  const exists = await workspace.fs.stat(file).then(
    () => true,
    () => false,
  );
  if (!exists) await workspace.fs.writeFile(file, Buffer.from(FIRST_BENCHMARK));
  await window.showTextDocument(file);
}
