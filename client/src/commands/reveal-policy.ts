import { commands, TabInputText, type TextEditor, TextEditorRevealType, type Uri, ViewColumn, window } from 'vscode';
import type { RevealPolicyArgument } from '../../../server/src/protocol/commands';
import type { Server } from '../server';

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
