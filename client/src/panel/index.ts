import {
  commands,
  type ExtensionContext,
  type Range,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import { COMMANDS } from '../../../server/src/protocol/commands';
import { PANEL_METHODS, readShowArgument } from '../../../server/src/protocol/panel';
import type { BenchmarkStatus } from '../../../server/src/protocol/status';
import type { Server } from '../server';
import { PanelHost } from './host';
import { revealBeside } from './reveal';

const VIEW_TYPE = 'hotpathLens.panel';

/** A window has one panel at most. */
let host: PanelHost | undefined;

/** The panel opens on request, and comes back after a reload if it was open. */
export function registerPanel(context: ExtensionContext, server: Server): void {
  const { client } = server;

  function adopt(panel: WebviewPanel): PanelHost {
    const adopted = new PanelHost(panel, client, context.extensionUri);
    panel.onDidDispose(() => {
      if (host === adopted) host = undefined;
    });
    host = adopted;
    return adopted;
  }

  context.subscriptions.push(
    commands.registerCommand(COMMANDS.showPanel, (argument: unknown) => {
      const { benchmark = host ? undefined : worstOfActiveFile(server), ...target } = readShowArgument(argument);
      const place = { viewColumn: ViewColumn.Beside, preserveFocus: target.preserveFocus };
      const shown = host ?? adopt(window.createWebviewPanel(VIEW_TYPE, 'Hotpath Lens', place));
      shown.show({ benchmark, ...target });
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

/** Goes to a place in a file, and leaves the panel in view. */
export function revealBesidePanel(uri: Uri, selection: Range): Promise<void> {
  return revealBeside(host?.column, uri, selection, true);
}

/** The benchmark that the panel shows, unless the user is working in a file of another project. */
export function benchmarkOnScreen(server: Server): BenchmarkStatus | undefined {
  const shown = server.benchmarks.find(({ id }) => id === host?.benchmark);
  const root = rootOfActiveFile(server);
  return root === undefined || root === shown?.rootUri ? shown : undefined;
}

function worstOfActiveFile(server: Server): string | undefined {
  const root = rootOfActiveFile(server);
  return server.benchmarks.find(({ rootUri }) => rootUri === root)?.id;
}

/** Projects can lie inside one another, so the nearest counts. */
function rootOfActiveFile({ roots }: Server): string | undefined {
  const path = window.activeTextEditor?.document.uri.path;
  return roots.filter((root) => path?.startsWith(`${Uri.parse(root).path}/`)).sort((a, b) => b.length - a.length)[0];
}
