import type { ExtensionContext } from 'vscode';
import { registerCommands } from './commands';
import { registerMeasuring } from './measure/commands';
import { registerPanel } from './panel';
import { Server } from './server';
import { startWhenNeeded } from './start-when-needed';
import { registerStatusItem } from './status/item';

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  server = new Server(context);
  registerStatusItem(context, server);
  registerCommands(context, server);
  registerMeasuring(context, server);
  registerPanel(context, server);
  startWhenNeeded(context, server);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
