import { commands, Range, TabInputText, window } from 'vscode';
import { COMMANDS, type ShowSectionArgument } from '../../../server/src/protocol/commands';
import type { ShowArgument } from '../../../server/src/protocol/panel';
import type { AdjacentFindingParams } from '../../../server/src/protocol/requests';
import { notify } from '../notify';
import type { Server } from '../server';

export async function goToFinding(server: Server, direction: AdjacentFindingParams['direction']): Promise<void> {
  const { code2ProtocolConverter: toServer, protocol2CodeConverter: fromServer } = server.client;
  const editor = window.activeTextEditor;
  const location = await server.request('hotpathLens/adjacentFinding', {
    direction,
    uri: editor && toServer.asUri(editor.document.uri),
    position: editor && toServer.asPosition(editor.selection.start),
  });
  if (!location) return notify('info', 'There is no finding to go to.');
  const { start } = fromServer.asRange(location.range);
  // When the panel has the focus, the file should not open on top of it.
  const textGroup = window.tabGroups.all.find(({ activeTab }) => activeTab?.input instanceof TabInputText);
  await window.showTextDocument(fromServer.asUri(location.uri), {
    selection: new Range(start, start),
    viewColumn: editor?.viewColumn ?? textGroup?.viewColumn,
  });
}

export async function showSection({ benchmarkId, section }: ShowSectionArgument): Promise<void> {
  await commands.executeCommand(COMMANDS.showPanel, { benchmark: benchmarkId, section } satisfies ShowArgument);
}
