import { commands, workspace } from 'vscode';
import { notify } from './notify';

/** Whether a command may run programs. If not, it says so. */
export function mayRunPrograms(title: string): boolean {
  if (workspace.isTrusted) return true;
  notify('error', `${title} runs programs, so it needs a trusted workspace.`, {
    'Manage Trust': () => commands.executeCommand('workbench.trust.manage'),
  });
  return false;
}
