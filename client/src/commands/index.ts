import { commands, type ExtensionContext } from 'vscode';
import { COMMANDS } from '../../../server/src/protocol/commands';
import { fetchComparison } from '../fetch/command';
import { forgetToken } from '../fetch/token';
import { measuringCommands } from '../measure/commands';
import { openProfile } from '../measure/explain';
import { Runner } from '../measure/runner';
import { reportingErrors } from '../notify';
import type { Server } from '../server';
import { goToFinding, showSection } from './navigation';
import { openResults } from './open-results';
import { answerWithReason, createPolicy, revealPolicy } from './policy';

export function registerCommands(context: ExtensionContext, server: Server): void {
  const runner = new Runner(context.asAbsolutePath('dist/cli.js'));
  context.subscriptions.push(runner);
  const handlers: Record<string, (argument: never) => unknown> = {
    [COMMANDS.revealPolicy]: (place) => revealPolicy(server, place),
    [COMMANDS.answerWithReason]: (question) => answerWithReason(server, question),
    [COMMANDS.showSection]: showSection,
    'hotpathLens.nextFinding': () => goToFinding(server, 'next'),
    'hotpathLens.previousFinding': () => goToFinding(server, 'previous'),
    'hotpathLens.openResults': (clicked) => openResults(server, clicked),
    'hotpathLens.openProfile': (clicked) => openProfile(server, clicked),
    'hotpathLens.closeResults': () => server.request('hotpathLens/closeResults', {}),
    'hotpathLens.reload': () => reload(server),
    'hotpathLens.createPolicy': () => createPolicy(server),
    'hotpathLens.fetchComparison': () => fetchComparison(server, context.secrets),
    'hotpathLens.forgetToken': () => forgetToken(context.secrets),
    ...measuringCommands(server, runner),
  };
  for (const [id, handler] of Object.entries(handlers)) {
    const run = (argument: never) => reportingErrors(() => handler(argument));
    context.subscriptions.push(commands.registerCommand(id, run));
  }
}

/** Reads all results again. It also brings back a server that crashed too often to be restarted by itself. */
async function reload(server: Server): Promise<void> {
  await server.start();
  await server.request('hotpathLens/reload', {});
}
