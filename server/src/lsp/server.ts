import type { InitializeParams, InitializeResult } from 'vscode-languageserver';
import { TRUST, type TrustParams } from '../protocol/requests';
import { SETTINGS_SECTION } from '../protocol/settings';
import type { Context } from './context';
import { Documents } from './documents';
import { FEATURES, registerFeatures } from './features';
import { logFault } from './guard';
import { createConnection, DidChangeWorkspaceFoldersNotification, TextDocumentSyncKind } from './library';
import { registerPanel } from './panel';
import { Publisher } from './problems/publisher';
import { field, readSettings } from './read-settings';
import { registerRequests } from './requests';
import { registerShowDocument, SHOW_DOCUMENT } from './show-document';
import { LiveSession } from './state/live-session';
import { Updates } from './updates';
import { pathOf } from './uris';

/** Serves the protocol on standard input and output until the client leaves. */
export function startServer(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new Documents(connection);
  process.on('unhandledRejection', (error) => logFault(connection, error));

  connection.onInitialize((params): InitializeResult => {
    const options: unknown = params.initializationOptions;
    const session = new LiveSession(connection, documents, {
      settings: readSettings(field(options, 'settings')),
      clientCommands: field(options, 'clientCommands') === true,
      trusted: field(options, 'trusted') !== false,
    });
    const problems = new Publisher(connection, documents, session.policies);
    const context = { connection, documents, session, problems, capabilities: params.capabilities };
    const updates = new Updates(context);
    registerFeatures(context, updates);
    registerRequests(context, updates);
    registerPanel(connection, session);
    registerShowDocument(connection);
    connection.onInitialized(() => {
      followFolders(context, params);
      followSettings(context, updates);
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
}

function followFolders({ connection, session }: Context, { workspaceFolders, rootUri }: InitializeParams): void {
  const pathsOf = (folders: readonly { uri: string }[]) => folders.flatMap(({ uri }) => pathOf(uri) ?? []);
  session.setFolders(pathsOf(workspaceFolders?.length ? workspaceFolders : rootUri ? [{ uri: rootUri }] : []));
  connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
    const removed = pathsOf(event.removed);
    session.setFolders([
      ...session.roots.folders.filter((folder) => !removed.includes(folder)),
      ...pathsOf(event.added),
    ]);
  });
}

function followSettings({ connection, session, capabilities }: Context, updates: Updates): void {
  const take = async (pushed?: unknown) => {
    const section: unknown =
      pushed ??
      (capabilities.workspace?.configuration
        ? await connection.workspace.getConfiguration(SETTINGS_SECTION)
        : undefined);
    if (section === undefined || section === null) return;
    session.settings = readSettings(section);
    await updates.flush();
  };
  connection.onDidChangeConfiguration(({ settings }) => take(field(settings, SETTINGS_SECTION)));
  connection.onNotification(TRUST, ({ trusted }: TrustParams) => {
    session.trusted = trusted;
    // What git adds to a result is gathered as it is read.
    for (const { results } of session.roots.all()) results.markUnread();
    void session.refresh();
  });
  void take();
}
