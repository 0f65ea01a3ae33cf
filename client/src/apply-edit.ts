import { type TextEditor, workspace } from 'vscode';
import type { FileEdit } from '../../server/src/protocol/requests';
import { revealPolicy } from './commands/reveal-policy';
import type { Server } from './server';

/** Applies an edit from the server as one undoable step, and shows where it went. */
export async function applyEdit(server: Server, change: FileEdit): Promise<TextEditor> {
  const edit = await server.client.protocol2CodeConverter.asWorkspaceEdit(change.edit);
  if (!(await workspace.applyEdit(edit))) {
    const name = workspace.asRelativePath(server.client.protocol2CodeConverter.asUri(change.uri));
    throw new Error(`${name} could not be edited. It may be read-only, or may have changed meanwhile.`);
  }
  return revealPolicy(server, change);
}
