import {
  commands,
  TabInputText,
  type TextEditor,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  WorkspaceEdit,
  window,
  workspace,
} from 'vscode';
import type { AnswerWithReasonArgument, RevealPolicyArgument } from '../../../server/src/protocol/commands';
import type { FileEdit, StarterParams } from '../../../server/src/protocol/requests';
import { notify } from '../notify';
import { benchmarkOnScreen } from '../panel';
import { askText, chooseProject } from '../prompts';
import type { Server } from '../server';

export const FILE_START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

export async function createPolicy(server: Server): Promise<void> {
  const project = await chooseProject(server);
  if (project) await writeStarter(server, { ...project, benchmarkId: benchmarkOnScreen(server)?.id });
}

/** Writes a first policy or gate and shows it. A file that is already there is only shown. */
export async function writeStarter(server: Server, params: StarterParams): Promise<void> {
  const starter = await server.request('hotpathLens/starter', params);
  const uri = Uri.parse(starter.uri);
  const name = workspace.asRelativePath(uri);
  if (starter.exists) notify('info', `${name} already exists, and was left as it is.`);
  else {
    const edit = new WorkspaceEdit();
    edit.createFile(uri, { contents: Buffer.from(starter.text) });
    if (!(await workspace.applyEdit(edit))) throw new Error(`${name} could not be created.`);
  }
  await revealPolicy(server, { uri: starter.uri, range: FILE_START });
  await server.request('hotpathLens/refresh', {});
}

export async function answerWithReason(server: Server, { title, answer }: AnswerWithReasonArgument): Promise<void> {
  const reason = await askText({
    title,
    prompt: 'The reason is kept as a comment in the policy',
    placeHolder: 'Why is this acceptable?',
  });
  if (reason === undefined) return;
  await applyEdit(server, await server.request('hotpathLens/answer', { answer, reason: reason || undefined }));
}

/** Applies an edit from the server as one undoable step, and shows where it went. */
export async function applyEdit(server: Server, change: FileEdit): Promise<TextEditor> {
  const edit = await server.client.protocol2CodeConverter.asWorkspaceEdit(change.edit);
  if (!(await workspace.applyEdit(edit))) {
    const name = workspace.asRelativePath(server.client.protocol2CodeConverter.asUri(change.uri));
    throw new Error(`${name} could not be edited. It may be read-only, or may have changed meanwhile.`);
  }
  return revealPolicy(server, change);
}

/** Shows an edited policy next to what the user is looking at. It takes the focus, so that Undo and Save reach it. */
export async function revealPolicy({ client }: Server, place: RevealPolicyArgument): Promise<TextEditor> {
  const uri = client.protocol2CodeConverter.asUri(place.uri);
  const selection = client.protocol2CodeConverter.asRange(place.range);
  return window.showTextDocument(uri, { viewColumn: await columnFor(uri), selection, preview: false });
}

async function columnFor(uri: Uri): Promise<ViewColumn> {
  const visible = window.visibleTextEditors.find((editor) => editor.document.uri.toString() === uri.toString());
  if (visible?.viewColumn) return visible.viewColumn;
  const { all, activeTabGroup } = window.tabGroups;
  if (!activeTabGroup.activeTab) return ViewColumn.Active;
  const others = all.filter((group) => !group.isActive);
  const spare = others.find(({ activeTab }) => !activeTab || activeTab.input instanceof TabInputText);
  if (spare) return spare.viewColumn;
  if (others.length === 0) return ViewColumn.Beside;
  // The other group shows the panel, where the user wants to see the finding go.
  const halved = window.activeTextEditor;
  await commands.executeCommand('workbench.action.newGroupBelow');
  halved?.revealRange(halved.selection, TextEditorRevealType.InCenterIfOutsideViewport);
  return ViewColumn.Active;
}
