// The least that a server on this library can do: it marks the start of each file that is opened.
import { createConnection, DiagnosticSeverity, TextDocumentSyncKind } from 'vscode-languageserver/node';

const connection = createConnection(process.stdin, process.stdout);
const start = { line: 0, character: 0 };
connection.onInitialize(() => ({ capabilities: { textDocumentSync: TextDocumentSyncKind.Full } }));
connection.onDidOpenTextDocument(({ textDocument: { uri } }) =>
  connection.sendDiagnostics({
    uri,
    diagnostics: [{ range: { start, end: start }, severity: DiagnosticSeverity.Error, message: 'Opened.' }],
  }),
);
connection.listen();
