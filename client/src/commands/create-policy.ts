import { Uri, WorkspaceEdit, workspace } from 'vscode';
import type { StarterParams } from '../../../server/src/protocol/requests';
import { chooseProject } from '../choose-project';
import { notify } from '../notify';
import type { Server } from '../server';
import { revealPolicy } from './reveal-policy';

const TOP = { line: 0, character: 0 };

export async function createPolicy(server: Server): Promise<void> {
  const project = await chooseProject(server);
  if (project) await writeStarter(server, project);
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
  await revealPolicy(server, { uri: starter.uri, range: { start: TOP, end: TOP } });
  await server.request('hotpathLens/refresh', {});
}
