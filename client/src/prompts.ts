import { basename } from 'node:path';
import { commands, type InputBoxOptions, type QuickPickOptions, Uri, window, workspace } from 'vscode';
import { BENCHMARK_NAME_RULE, isBenchmarkName } from '../../server/src/common/benchmark-name';
import { capitalised } from '../../server/src/common/wording';
import type { InProject } from '../../server/src/protocol/requests';
import { notify } from './notify';
import { benchmarkOnScreen } from './panel';
import { withoutIcons } from './plain-text';
import type { Server } from './server';

/** A list that stays open when the focus moves, as it does while the panel redraws. */
export function question(title: string, placeHolder?: string): QuickPickOptions {
  return { title, placeHolder, ignoreFocusOut: true };
}

/** A line of text, trimmed. The box stays open when the focus moves, since users leave the window to look things up. */
export async function askText(options: InputBoxOptions): Promise<string | undefined> {
  return (await window.showInputBox({ ...options, ignoreFocusOut: true }))?.trim();
}

/** The project of the panel or of the active file. Where that leaves several to choose from, it asks; nothing means cancelled. */
export async function chooseProject(server: Server): Promise<InProject | undefined> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error('Open the folder of your project first.');
  const shown = benchmarkOnScreen(server);
  if (shown) return { uri: shown.rootUri };
  const active = window.activeTextEditor?.document.uri;
  if (active && workspace.getWorkspaceFolder(active)) return { uri: active.toString() };
  const known = server.roots.map((root) => Uri.parse(root));
  const roots = known.length > 0 ? known : folders.map((folder) => folder.uri);
  const items = roots.map((root) => ({
    label: withoutIcons(basename(root.fsPath)),
    description: withoutIcons(workspace.asRelativePath(root)),
    uri: root.toString(),
  }));
  const chosen = items.length === 1 ? items[0] : await window.showQuickPick(items, question('Which project?'));
  return chosen && { uri: chosen.uri };
}

/** Whether a command may run programs. If not, it says so. */
export function mayRunPrograms(title: string): boolean {
  if (workspace.isTrusted) return true;
  notify('error', `${title} runs programs, so it needs a trusted workspace.`, {
    'Manage Trust': () => commands.executeCommand('workbench.trust.manage'),
  });
  return false;
}

/** Asks for a file or a folder of results. Outside macOS, one dialog cannot offer both. */
export function browse(title: string, folder: boolean, defaultUri: Uri | undefined, canSelectMany = false) {
  return window.showOpenDialog({ title, defaultUri, canSelectMany, canSelectFiles: !folder, canSelectFolders: folder });
}

/** For an input box. */
export function benchmarkNameError(name: string): string | undefined {
  return isBenchmarkName(name) ? undefined : `${capitalised(BENCHMARK_NAME_RULE)}.`;
}
