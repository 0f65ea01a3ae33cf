import { commands, type ExtensionContext } from 'vscode';
import { COMMANDS } from '../../../server/src/protocol/commands';
import { reportingErrors } from '../notify';
import type { Server } from '../server';
import { goToFinding } from './adjacent-finding';
import { answerWithReason } from './answer-with-reason';
import { createPolicy } from './create-policy';
import { fetchComparison } from './fetch-comparison';
import { forgetToken } from './forget-token';
import { openResults } from './open-results';
import { reload } from './reload';
import { revealPolicy } from './reveal-policy';
import { showSection } from './show-section';

export function registerCommands(context: ExtensionContext, server: Server): void {
  const handlers: Record<string, (argument: never) => unknown> = {
    [COMMANDS.revealPolicy]: (place) => revealPolicy(server, place),
    [COMMANDS.answerWithReason]: (question) => answerWithReason(server, question),
    [COMMANDS.showSection]: showSection,
    'hotpathLens.nextFinding': () => goToFinding(server, 'next'),
    'hotpathLens.previousFinding': () => goToFinding(server, 'previous'),
    'hotpathLens.openResults': (clicked) => openResults(server, clicked),
    'hotpathLens.closeResults': () => server.request('hotpathLens/closeResults', {}),
    'hotpathLens.reload': () => reload(server),
    'hotpathLens.createPolicy': () => createPolicy(server),
    'hotpathLens.fetchComparison': () => fetchComparison(server, context.secrets),
    'hotpathLens.forgetToken': () => forgetToken(context.secrets),
  };
  for (const [id, handler] of Object.entries(handlers)) {
    const run = (argument: never) => reportingErrors(() => handler(argument));
    context.subscriptions.push(commands.registerCommand(id, run));
  }
}
