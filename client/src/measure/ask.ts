import { commands, type QuickPickItem, type QuickPickOptions, Uri, window, workspace } from 'vscode';
import type { InProject, ProjectSummary } from '../../../server/src/protocol/requests';
import type { BenchmarkStatus } from '../../../server/src/protocol/status';
import { git } from '../../../server/src/workspace/git';
import { revealPolicy } from '../commands/policy';
import { notify } from '../notify';
import { benchmarkOnScreen } from '../panel';
import { withoutIcons } from '../plain-text';
import { askText, browse, chooseProject, mayRunPrograms, question } from '../prompts';
import type { Server } from '../server';

// Each question gives nothing when the user cancelled, or has been told why the command cannot go on.

export interface Target {
  readonly root: Uri;
  readonly benchmark: string;
}

export interface RunTarget extends Target {
  /** From the root. Absent when the run is the benchmark's latest, which the command line finds by itself. */
  readonly head?: string;
}

/** A benchmark that has a command. The one on screen comes first, since the others may have no results to show yet. */
export async function askForRunnable(server: Server, title: string): Promise<Target | undefined> {
  const project = await askForProject(server, title);
  if (!project) return undefined;
  const { root, runnable } = project;
  if (runnable.length === 0) {
    notify('info', 'No benchmark has a `command` in hotpath/benchmarks.toml yet.', {
      'Add One': () => commands.executeCommand('hotpathLens.setUpProject'),
    });
    return undefined;
  }
  const shown = benchmarkOnScreen(server)?.name;
  const names = runnable.toSorted((a, b) => Number(b === shown) - Number(a === shown));
  const benchmark = await chooseName(title, names, shown);
  return benchmark === undefined ? undefined : { root, benchmark };
}

/** A benchmark that has a saved baseline. */
export async function askForSavedBaseline(server: Server, title: string): Promise<Target | undefined> {
  const project = await askForProject(server, title);
  if (!project) return undefined;
  const { root, withBaseline } = project;
  if (withBaseline.length === 0) {
    notify('info', 'No baseline has been saved in hotpath/baselines/ yet.', {
      'Save Baseline…': () => commands.executeCommand('hotpathLens.saveBaseline'),
    });
    return undefined;
  }
  const shown = benchmarkOnScreen(server)?.name;
  const benchmark = withBaseline.find((name) => name === shown) ?? (await chooseName(title, withBaseline, shown));
  return benchmark === undefined ? undefined : { root, benchmark };
}

/** The results of one run: those on screen, unless they are a saved comparison, which may list only some rows. */
export async function askForRun(server: Server, title: string): Promise<RunTarget | undefined> {
  const project = await askForProject(server, title);
  if (!project) return undefined;
  const { root } = project;
  const loaded = server.benchmarksIn(root);
  if (loaded.length === 0)
    return chooseOtherRun(project, 'default', question(title, 'No results are loaded. Which results should be used?'));
  const shown = benchmarkOnScreen(server) ?? loaded.find(({ opened }) => opened) ?? (await chooseLoaded(title, loaded));
  if (!shown) return undefined;
  if (!shown.isComparison) return { root, benchmark: shown.name, head: shown.opened ? shown.head : undefined };
  const why = `This needs one whole run, and ${shown.head} is a comparison. Which results should be used?`;
  return chooseOtherRun(project, shown.name, question(title, why));
}

type Project = ProjectSummary & { readonly root: Uri };

/** A project that is trusted, saved and has a valid `benchmarks.toml`. Unless it is given, the user may have to choose. */
export async function askForProject(server: Server, title: string, given?: InProject): Promise<Project | undefined> {
  if (!mayRunPrograms(title)) return undefined;
  const chosen = given ?? (await chooseProject(server));
  if (!chosen) return undefined;
  const root = Uri.parse((await server.request('hotpathLens/project', chosen)).rootUri);
  if (!(await offerToSave(root, title))) return undefined;
  await server.request('hotpathLens/refresh', {});
  const project = await server.request('hotpathLens/project', chosen);
  const { error } = project;
  if (!error) return { ...project, root };
  notify('error', error.message, { 'Go to the Error': () => revealPolicy(server, error) });
  return undefined;
}

/** The only name needs no question, unless it is another than the user is looking at. */
async function chooseName(title: string, names: readonly string[], shown?: string): Promise<string | undefined> {
  const [first] = names;
  if (names.length === 1 && (shown ?? first) === first) return first;
  return window.showQuickPick(names, question(title, 'Which benchmark?'));
}

async function chooseLoaded(title: string, loaded: readonly BenchmarkStatus[]): Promise<BenchmarkStatus | undefined> {
  if (loaded.length === 1) return loaded[0];
  const items = loaded.map((status) => ({ label: status.name, description: withoutIcons(status.head), status }));
  return (await window.showQuickPick(items, question(title, 'Which benchmark?')))?.status;
}

async function chooseOtherRun(
  { root, otherHeads, runnable }: Project,
  benchmark: string,
  options: QuickPickOptions,
): Promise<RunTarget | undefined> {
  const items: (QuickPickItem & { head?: string; folder?: boolean })[] = [
    ...otherHeads
      .filter((other) => (other.benchmark ?? benchmark) === benchmark)
      .map(({ head }) => ({ label: withoutIcons(head), head })),
    { label: 'A file…', folder: false },
    { label: 'A folder…', folder: true },
    ...(runnable.length > 0 ? [{ label: 'Run a benchmark first…' }] : []),
  ];
  const chosen = await window.showQuickPick(items, options);
  if (!chosen) return undefined;
  if (chosen.head !== undefined) return { root, benchmark, head: chosen.head };
  if (chosen.folder === undefined) {
    await commands.executeCommand('hotpathLens.runBenchmark');
    return undefined;
  }
  const [file] = (await browse('Results of one run', chosen.folder, root)) ?? [];
  return file && { root, benchmark, head: file.fsPath };
}

/** The usual main branches come first, then the branches that were last worked on. */
export async function askForBaseCommit(
  root: Uri,
  title: string,
  prompt = 'Compare the working tree with what?',
): Promise<string | undefined> {
  const args = ['for-each-ref', '--sort=-committerdate', '--format=%(refname:short)', 'refs/heads', 'refs/remotes'];
  // Outside a repository the command line says what is wrong.
  const listed = (await git(root.fsPath, args)).stdout;
  const isMain = (name: string) => Number(/^(?:origin\/)?(?:main|master)$/.test(name));
  const branches = listed
    .split('\n')
    .filter(Boolean)
    .sort((a, b) => isMain(b) - isMain(a));
  const items = [
    { label: 'HEAD', description: 'measure what is not committed yet', ref: 'HEAD' },
    ...branches.map((ref) => ({ label: withoutIcons(ref), description: 'from where this branch left it', ref })),
    { label: 'HEAD~1', description: 'measure the last commit too', ref: 'HEAD~1' },
  ];
  return chooseCommit(items, question(title, prompt));
}

type CommitItem = QuickPickItem & { readonly ref?: string };

/** One of the list, or any other that the user types. */
export async function chooseCommit(
  items: readonly CommitItem[],
  options: QuickPickOptions,
): Promise<string | undefined> {
  const another: CommitItem = { label: 'Another commit or tag…', alwaysShow: true };
  const chosen = await window.showQuickPick([...items, another], options);
  if (chosen !== another) return chosen?.ref;
  return (await askText({ title: options.title, prompt: 'A commit, tag or branch' })) || undefined;
}

/** The command line reads files on disk, which may not be what is on screen. */
export async function offerToSave(root: Uri, title: string): Promise<boolean> {
  const unsaved = workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.path.startsWith(`${root.path}/`));
  if (unsaved.length === 0) return true;
  const [save, leave] = ['Save them first', 'Use the files on disk'];
  const chosen = await window.showQuickPick([save, leave], question(title, 'Some files have unsaved changes.'));
  if (chosen === save) return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
  return chosen === leave;
}

/** Without the file, `setup` writes one that fits the project. */
export async function openBenchmarksFile(root: Uri): Promise<void> {
  const file = Uri.joinPath(root, 'hotpath', 'benchmarks.toml');
  await workspace.fs.stat(file).then(
    () => window.showTextDocument(file),
    () => commands.executeCommand('hotpathLens.setUpProject'),
  );
}
