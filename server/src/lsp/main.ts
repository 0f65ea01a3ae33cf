// The entry of dist/server.js: serves the protocol on standard input and output until the client leaves.

import {
  createConnection,
  DidChangeWorkspaceFoldersNotification,
  type InitializeParams,
  type InitializeResult,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { SHOW_DOCUMENT } from '../protocol/commands';
import { TRUST, type TrustParams } from '../protocol/requests';
import { SETTINGS_SECTION } from '../protocol/settings';
import { Documents, pathOf } from './documents';
import { FEATURES, registerFeatures } from './features';
import { logFault } from './guard';
import { registerPanel } from './panel';
import { Session } from './session';
import { field, initializationOptions, readSettings } from './settings';
import { Updates } from './updates';

const connection = createConnection(process.stdin, process.stdout);
const documents = new Documents(connection);
process.on('unhandledRejection', (error) => logFault(connection, error));

connection.onInitialize((params): InitializeResult => {
  const { settings, ...options } = initializationOptions.parse(params.initializationOptions);
  const { capabilities } = params;
  const session = new Session(connection, documents, { ...options, capabilities, settings: readSettings(settings) });
  const updates = new Updates(session);
  registerFeatures(session, updates);
  connection.onRequest(async (method, params) =>
    (await import('./requests')).respond(session, updates, method, params),
  );
  registerPanel(session);
  connection.onInitialized(() => {
    followFolders(session, params);
    followSettings(session, updates);
  });
  return {
    serverInfo: { name: 'Hotpath Lens' },
    capabilities: {
      ...FEATURES,
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      executeCommandProvider: session.clientCommands ? undefined : { commands: [SHOW_DOCUMENT] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
});
connection.listen();

function followFolders(session: Session, { workspaceFolders, rootUri }: InitializeParams): void {
  const pathsOf = (folders: readonly { uri: string }[]) => folders.flatMap(({ uri }) => pathOf(uri) ?? []);
  session.setFolders(pathsOf(workspaceFolders?.length ? workspaceFolders : rootUri ? [{ uri: rootUri }] : []));
  connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
    const removed = pathsOf(event.removed);
    const kept = session.host.folders.filter((folder) => !removed.includes(folder));
    session.setFolders([...kept, ...pathsOf(event.added)]);
  });
}

function followSettings(session: Session, updates: Updates): void {
  const take = async (pushed?: unknown) => {
    const canAsk = session.capabilities.workspace?.configuration;
    const section: unknown = pushed ?? (canAsk ? await connection.workspace.getConfiguration(SETTINGS_SECTION) : null);
    if (section === undefined || section === null) return;
    session.settings = readSettings(section);
    await updates.flush();
  };
  connection.onDidChangeConfiguration(({ settings }) => take(field(settings, SETTINGS_SECTION)));
  connection.onNotification(TRUST, ({ trusted }: TrustParams) => session.setTrusted(trusted));
  void take();
}
