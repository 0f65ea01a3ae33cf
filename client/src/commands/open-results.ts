import { type QuickPickItem, Uri, window, workspace } from 'vscode';
import type { OpenedResults, OpenResultsParams } from '../../../server/src/protocol/requests';
import { notify } from '../notify';
import { withoutIcons } from '../plain-text';
import { askText, benchmarkNameError, browse, question } from '../prompts';
import type { Server } from '../server';
import { showSection } from './navigation';
import { applyEdit, writeStarter } from './policy';

const TITLE = 'Open Results';

/** `clicked` is a file or folder from the Explorer's menu. The panel's toolbar passes its own address, which is none. */
export async function openResults(server: Server, clicked: unknown): Promise<void> {
  const head = clicked instanceof Uri && clicked.scheme === 'file' ? clicked : await chooseHead();
  const bases = head && (await chooseBases(server, head));
  if (!head || !bases) return;
  const opened = await server.request('hotpathLens/openResults', { headUri: head.toString(), ...bases });
  await showSection({ benchmarkId: opened.benchmarkId });
  offerSetUp(server, opened);
}

async function chooseHead(): Promise<Uri | undefined> {
  const kind = await window.showQuickPick(
    [
      { label: 'A file…', description: 'a comparison, a report, or the export of a benchmark tool', folder: false },
      { label: 'A folder…', description: 'such as target/criterion, or several files of one run', folder: true },
    ],
    question(TITLE, 'Where are the new results?'),
  );
  if (!kind) return undefined;
  return (await browse('New results', kind.folder, workspace.workspaceFolders?.[0]?.uri))?.[0];
}

async function chooseBases(server: Server, head: Uri): Promise<Omit<OpenResultsParams, 'headUri'> | undefined> {
  const saved = await server.request('hotpathLens/savedBaselines', { headUri: head.toString() });
  const choices: (QuickPickItem & { savedBaseline?: string; folder?: boolean })[] = [
    ...saved.map((name) => ({ label: withoutIcons(name), description: 'saved by Criterion', savedBaseline: name })),
    { label: 'No separate baseline', description: 'a comparison, or one run alone' },
    { label: 'A baseline file…', folder: false },
    { label: 'A baseline folder…', folder: true },
  ];
  const chosen = await window.showQuickPick(choices, question(TITLE, 'Compare them with what?'));
  if (chosen?.folder === undefined) return chosen && { savedBaseline: chosen.savedBaseline };
  const bases = await browse('Baseline', chosen.folder, Uri.joinPath(head, '..'), true);
  return bases && { baseUris: bases.map(String) };
}

function offerSetUp(server: Server, opened: OpenedResults): void {
  const { benchmarkId, dialect, hasPolicy, needsEntry } = opened;
  const create = () => writeStarter(server, { uri: opened.rootUri, benchmarkId, dialect });
  const addEntry = () => writeEntry(server, opened);
  const createTitle = dialect === 'gate' ? 'Create Gate' : 'Create Policy';
  const unjudged = `No ${dialect} judges these results yet.`;
  const unlisted =
    'Add them to hotpath/benchmarks.toml as a benchmark, so that the editor and the command line find them again.';
  if (!hasPolicy && needsEntry) {
    const both = () => create().then(addEntry);
    notify('info', `${unjudged} ${unlisted}`, { 'Write Both': both, [createTitle]: create, 'Add Benchmark': addEntry });
  } else if (!hasPolicy) notify('info', unjudged, { [createTitle]: create });
  else if (needsEntry) notify('info', `The results are open for now. ${unlisted}`, { 'Add Benchmark': addEntry });
}

async function writeEntry(server: Server, opened: OpenedResults): Promise<void> {
  const { namesInUse } = await server.request('hotpathLens/project', { uri: opened.rootUri });
  const inUse = (name: string) =>
    namesInUse.includes(name) ? `Another benchmark is called ${name} already.` : undefined;
  const name = await askText({
    title: 'Name the benchmark',
    prompt: 'This becomes a table in hotpath/benchmarks.toml',
    value: inUse(opened.name) ? undefined : opened.name,
    validateInput: (text) => benchmarkNameError(text.trim()) ?? inUse(text.trim()),
  });
  if (name === undefined) return;
  const change = await server.request('hotpathLens/benchmarkEntry', { benchmarkId: opened.benchmarkId, name });
  const path = Uri.parse(change.uri).fsPath;
  const hadUnsavedEdits = workspace.textDocuments.some(({ uri, isDirty }) => isDirty && uri.fsPath === path);
  const { document } = await applyEdit(server, change);
  // The command line reads the file on disk. Whether to save their own edits is for the user to say.
  if (hadUnsavedEdits || !(await document.save())) return;
  // The entry finds the results now. Those opened by hand would show every finding a second time.
  await server.request('hotpathLens/closeResults', {});
}
