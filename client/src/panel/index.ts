import { commands, type ExtensionContext, Uri, ViewColumn, type WebviewPanel, window, workspace } from 'vscode';
import { PANEL_METHODS, readShowArgument } from '../../../server/src/protocol/panel';
import type { Server } from '../server';
import { PanelHost } from './host';

const VIEW_TYPE = 'hotpathLens.panel';

/** One panel per window. It opens on request, and comes back after a reload if it was open. */
export function registerPanel(context: ExtensionContext, server: Server): void {
  const { client } = server;
  let host: PanelHost | undefined;

  function adopt(panel: WebviewPanel): PanelHost {
    const adopted = new PanelHost(panel, client, context.extensionUri);
    panel.onDidDispose(() => {
      if (host === adopted) host = undefined;
    });
    host = adopted;
    return adopted;
  }

  context.subscriptions.push(
    commands.registerCommand('hotpathLens.showPanel', (argument: unknown) => {
      const { benchmark = host ? undefined : activeBenchmark(server), section } = readShowArgument(argument);
      const shown = host ?? adopt(window.createWebviewPanel(VIEW_TYPE, 'Hotpath Lens', ViewColumn.Beside));
      shown.show({ benchmark, section });
    }),
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel) {
        // A hidden tab is restored only when it is shown, and the command may have opened another by then.
        host?.close();
        adopt(panel);
      },
    }),
    client.onNotification(PANEL_METHODS.changed, () => host?.refresh()),
    // A verdict from before a crash must not stay on show.
    client.onDidChangeState(() => host?.refresh()),
    // The excerpt comes from a source file, and edits to those leave the judgement as it is.
    workspace.onDidSaveTextDocument(() => host?.refresh()),
  );
}

/** The worst benchmark of the active file's project. */
function activeBenchmark({ benchmarks }: Server): string | undefined {
  const path = window.activeTextEditor?.document.uri.path;
  return benchmarks.find(({ rootUri }) => path?.startsWith(`${Uri.parse(rootUri).path}/`))?.id;
}
