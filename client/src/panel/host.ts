import { commands, env, ThemeIcon, Uri, type ViewColumn, type WebviewPanel, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { messageOf } from '../../../server/src/common/input-error';
import {
  type ActParams,
  type Effect,
  PANEL_METHODS,
  type PanelView,
  readMessage,
  type ShowArgument,
  type ToHost,
  type ToWebview,
} from '../../../server/src/protocol/panel';
import { pageHtml } from './page';
import { revealBeside } from './reveal';

/** Carries messages between the webview and the server, and does what only the editor can. It keeps no results. */
export class PanelHost {
  /** VS Code unloads a hidden webview, which then hears nothing until it says that it is ready again. */
  private listening = false;
  private pendingTarget: ShowArgument | undefined;
  private drawn: string | undefined;

  constructor(
    private readonly panel: WebviewPanel,
    private readonly client: LanguageClient,
    extensionUri: Uri,
  ) {
    const { webview } = panel;
    const dist = Uri.joinPath(extensionUri, 'dist');
    const asset = (name: string) => webview.asWebviewUri(Uri.joinPath(dist, name)).toString();
    panel.iconPath = new ThemeIcon('pulse');
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    webview.onDidReceiveMessage((data: unknown) => {
      const message = readMessage(data);
      if (message) this.receive(message).catch((error: unknown) => this.fail(message, error));
      else client.warn('The panel sent a malformed message, which was dropped.', undefined, false);
    });
    panel.onDidChangeViewState(() => {
      this.listening &&= panel.visible;
    });
    panel.onDidDispose(() => {
      this.listening = false;
    });
    webview.html = pageHtml({ cspSource: webview.cspSource, script: asset('webview.js'), style: asset('webview.css') });
  }

  /** The id of the benchmark that the user can see in the panel. */
  get benchmark(): string | undefined {
    return this.panel.visible ? this.drawn : undefined;
  }

  get column(): ViewColumn | undefined {
    return this.panel.viewColumn;
  }

  show(target: ShowArgument): void {
    this.pendingTarget = target;
    this.panel.reveal(undefined, target.preserveFocus);
    this.sendPendingTarget();
  }

  refresh(): void {
    this.post({ type: 'changed' });
  }

  close(): void {
    this.panel.dispose();
  }

  private async receive(message: ToHost): Promise<void> {
    this.listening = this.panel.visible;
    this.sendPendingTarget();
    if (message.type === 'act') await this.act(message.params, message.takeFocus);
    else if (message.type === 'step') await commands.executeCommand(`hotpathLens.${message.step}`);
    else if (message.type === 'view') {
      const view = await this.client.sendRequest<PanelView>(PANEL_METHODS.view, message.params);
      this.drawn = view.kind === 'results' ? view.benchmark : undefined;
      this.post({ type: 'reply', serial: message.serial, result: view });
    } else if ('serial' in message) {
      const result = await this.client.sendRequest(PANEL_METHODS[message.type], message.params);
      this.post({ type: 'reply', serial: message.serial, result });
    }
  }

  private async act(params: ActParams, takeFocus: boolean): Promise<void> {
    const { edit, reveal, copy, command, message } = await this.client.sendRequest<Effect>(PANEL_METHODS.act, params);
    if (command) void commands.executeCommand(command.id, command.argument);
    if (copy !== undefined) await env.clipboard.writeText(copy);
    const { asUri, asRange, asWorkspaceEdit } = this.client.protocol2CodeConverter;
    if (edit && !(await workspace.applyEdit(await asWorkspaceEdit(edit)))) {
      throw new Error('The policy could not be edited. It may be read-only, or may have changed meanwhile.');
    }
    if (reveal) {
      const range = asRange(reveal.range);
      // Selecting a long name would scroll the editor sideways, and its mark out of view.
      const selection = params.action === 'open' ? range.with({ end: range.start }) : range;
      await revealBeside(this.panel.viewColumn, asUri(reveal.uri), selection, takeFocus);
    }
    if (message) this.post({ type: 'notice', text: message });
  }

  private fail(message: ToHost, cause: unknown): void {
    const error = messageOf(cause);
    this.post('serial' in message ? { type: 'reply', serial: message.serial, error } : { type: 'notice', text: error });
  }

  private sendPendingTarget(): void {
    if (!this.listening || !this.pendingTarget) return;
    this.post({ type: 'show', target: this.pendingTarget });
    this.pendingTarget = undefined;
  }

  private post(message: ToWebview): void {
    if (this.listening) void this.panel.webview.postMessage(message);
  }
}
