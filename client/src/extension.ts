import {
  commands,
  Disposable,
  type ExtensionContext,
  languages,
  RelativePattern,
  type TextDocument,
  workspace,
} from 'vscode';
import { mayHoldBenchmarks } from '../../server/src/common/benchmark-marker';
import { SETTINGS_SECTION } from '../../server/src/protocol/settings';
import { registerCommands } from './commands';
import { registerPages } from './pages';
import { registerPanel } from './panel';
import { policySelector, Server, sourceSelector } from './server';
import { registerStatusItem } from './status/item';

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  server = new Server(context);
  registerStatusItem(context, server);
  publishContextKeys(context, server);
  registerCommands(context, server);
  registerPanel(context, server);
  registerPages(context);
  startWhenNeeded(context, server);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

/** Menus and the walkthrough's ticks follow these. */
function publishContextKeys(context: ExtensionContext, server: Server): void {
  const published = new Set<string>();
  function publish(key: string, step?: string): void {
    if (published.has(key)) return;
    published.add(key);
    void commands.executeCommand('setContext', `hotpathLens.${key}`, true);
    if (!step) return;
    // A walkthrough misses a key that was set before it was first opened. This keeps the tick, even when it rejects.
    commands
      .executeCommand('welcome.markStepComplete', `${context.extension.id}#start#${step}`)
      .then(undefined, () => {});
  }
  context.subscriptions.push(
    server.onDidChangeStatus(() => {
      if (!server.isUnobtrusive) publish('started');
      if (server.benchmarks.length > 0) publish('hasResults', 'results');
      if (server.benchmarks.some(({ policyUri }) => policyUri)) publish('hasPolicy', 'policy');
    }),
  );
}

function mayGetLenses(document: TextDocument): boolean {
  const isOn = workspace.isTrusted && workspace.getConfiguration(SETTINGS_SECTION).get('lens.compare') === true;
  return isOn && languages.match(sourceSelector(), document) > 0 && mayHoldBenchmarks(document.getText());
}

const CONTAINS = 'workspaceContains:';

/** The language client shows a failed start by itself. */
function reportedByClient(): void {}

/**
 * Starts the server once the workspace has a file of ours, or a benchmark is open. Being activated proves neither,
 * since any source or TOML file does that.
 */
function startWhenNeeded(context: ExtensionContext, server: Server): void {
  const events: string[] = context.extension.packageJSON.activationEvents;
  const globs = events.filter((event) => event.startsWith(CONTAINS)).map((event) => event.slice(CONTAINS.length));
  const ours = `{${globs.join(',')}}`;
  const waiting: Disposable[] = [];
  const stopWaiting = () => Disposable.from(...waiting.splice(0)).dispose();

  function start(): void {
    stopWaiting();
    server.start().catch(reportedByClient);
  }

  function check(document: TextDocument): void {
    if (languages.match(policySelector(), document) > 0) start();
    else if (server.status === 'idle' && mayGetLenses(document)) server.startUnobtrusively().catch(reportedByClient);
  }

  function search(folders = workspace.workspaceFolders ?? []): void {
    for (const folder of folders) {
      const pattern = new RelativePattern(folder, ours);
      const watcher = workspace.createFileSystemWatcher(pattern, false, true, true);
      waiting.push(watcher, watcher.onDidCreate(start));
      void workspace.findFiles(pattern, '**/node_modules/**', 1).then((found) => found.length > 0 && start());
    }
  }

  context.subscriptions.push(new Disposable(stopWaiting));
  waiting.push(
    workspace.onDidOpenTextDocument(check),
    workspace.onDidSaveTextDocument(check),
    workspace.onDidGrantWorkspaceTrust(() => workspace.textDocuments.forEach(check)),
    workspace.onDidChangeWorkspaceFolders(({ added }) => search(added)),
  );
  workspace.textDocuments.forEach(check);
  if (waiting.length > 0) search();
}
