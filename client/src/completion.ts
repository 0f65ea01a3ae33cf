import { setTimeout as delay } from 'node:timers/promises';
import type { DocumentSelector } from 'vscode';
import {
  CompletionItem,
  CompletionList,
  CompletionTriggerKind,
  commands,
  languages,
  type Position,
  Range,
  type TextDocument,
  window,
} from 'vscode';
import type { CompletionMiddleware } from 'vscode-languageclient/node';

/** Sooner than a quick typist's next key. */
const PATIENCE_MS = 40;

/** Keeps VS Code from showing, in a policy, a list from which Enter would take something that was not meant. */
export function guardCompletion(policies: DocumentSelector): CompletionMiddleware['provideCompletionItem'] {
  return async (document, position, context, token, next) => {
    if (!languages.match(policies, document)) return undefined;
    const nothing = nothingAt(document, position);
    const asked = Promise.resolve(next(document, position, context, token));
    // While VS Code waits for the rest of a long list, the old one stays open although it may no longer fit.
    if (context.triggerKind === CompletionTriggerKind.TriggerForIncompleteCompletions) {
      const isLate = await Promise.race([asked.then(() => false), delay(PATIENCE_MS, true)]);
      if (isLate) {
        asked.then(() => reopen(document, position)).catch(() => {});
        return nothing;
      }
    }
    const list = await asked;
    return list instanceof CompletionList && list.items.length > 0 ? list : nothing;
  };
}

/** VS Code answers an empty list with the words of the file. One item that matches no text prevents that. */
function nothingAt(document: TextDocument, position: Position): CompletionItem[] {
  const range = new Range(position.with({ character: 0 }), position);
  return document.getText(range).trim() ? [{ ...new CompletionItem('-'), filterText: '\0', range }] : [];
}

/** Only while the cursor is still in the name that was being typed. */
function reopen(document: TextDocument, from: Position): Thenable<unknown> | undefined {
  const editor = window.activeTextEditor;
  const cursor = editor?.document === document ? editor.selection.active : undefined;
  const isInName = cursor?.line === from.line && !/["',\]]/.test(document.getText(new Range(from, cursor)));
  return isInName ? commands.executeCommand('editor.action.triggerSuggest', { auto: true }) : undefined;
}
