import { commands, type ExtensionContext } from 'vscode';
import { reportingErrors } from '../notify';
import type { Server } from '../server';
import { saveBaseline, showBaseline, showDrift } from './baseline';
import { runBenchmark } from './run';
import { Runner } from './runner';
import { calibrate, selfTest } from './tune';

const HANDLERS = { runBenchmark, calibrate, selfTest, saveBaseline, showBaseline, showDrift };

export function registerMeasuring(context: ExtensionContext, server: Server): void {
  const runner = new Runner(context.asAbsolutePath('dist/cli.js'));
  context.subscriptions.push(runner);
  for (const [name, handler] of Object.entries(HANDLERS)) {
    const run = () => reportingErrors(() => handler(server, runner));
    context.subscriptions.push(commands.registerCommand(`hotpathLens.${name}`, run));
  }
}
