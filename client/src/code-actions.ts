import { CodeAction } from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { COMMANDS } from '../../server/src/protocol/commands';

/**
 * VS Code lists the actions that name a diagnostic first, and the preferred one first among those. For Explain to stay
 * ahead of Ignore, while Ignore stays the preferred fix, those after it must name none.
 */
export const keepExplainFirst: Middleware['provideCodeActions'] = async (document, range, context, token, next) => {
  const actions = await next(document, range, context, token);
  const at =
    actions?.findIndex((each) => each instanceof CodeAction && each.command?.command === COMMANDS.explain) ?? -1;
  for (const action of at < 0 ? [] : (actions?.slice(at + 1) ?? [])) {
    if (action instanceof CodeAction) action.diagnostics = undefined;
  }
  return actions;
};
