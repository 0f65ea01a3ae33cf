import {
  CodeActionKind,
  type CodeActionParams,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver/node';
import { TRIGGER_CHARACTERS } from '../authoring/model';
import { type RevealPolicyArgument, SHOW_DOCUMENT } from '../protocol/commands';
import type { OpenFile } from './documents';
import { quietly } from './guard';
import type { OpenPolicy, Session } from './session';
import { SourceLenses } from './source/lenses';
import type { Updates } from './updates';

export const FEATURES: ServerCapabilities = {
  completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
  hoverProvider: true,
  definitionProvider: true,
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  inlayHintProvider: true,
  codeLensProvider: {},
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
};

interface Feature<Params, Result> {
  /** What to wait for first. */
  readonly after?: () => Promise<void>;
  readonly policy: (file: OpenPolicy, params: Params) => Promise<Result>;
  readonly source?: (file: OpenFile, params: Params) => Promise<Result>;
}

/**
 * Sends each request to the feature for its kind of file. Any open file that is not ours may be source.
 * A feature's code is loaded when it is first asked for, so that a policy's errors need not wait for it.
 */
export function registerFeatures(session: Session, updates: Updates): void {
  const { connection, documents } = session;
  const route = <Params extends { textDocument: TextDocumentIdentifier }, Result>(feature: Feature<Params, Result>) =>
    quietly(connection, async (params: Params) => {
      const file = documents.at(params.textDocument.uri);
      if (!file) return null;
      if (feature.after) await feature.after();
      session.ensureCurrent(file);
      const policy = session.openPolicy(file.path);
      return policy ? feature.policy(policy, params) : (feature.source?.(file, params) ?? null);
    });
  const lenses = new SourceLenses(session, updates);
  const loaded = () => session.firstLoad().then(() => session.host.judgeAhead());

  connection.onCompletion(
    route({
      policy: async (file, params) => (await import('./policy/completion')).policyCompletion(session, file, params),
    }),
  );
  connection.onDocumentSymbol(
    route({ policy: async (file) => (await import('./policy/navigation')).policySymbols(file) }),
  );
  connection.onFoldingRanges(
    route({ policy: async (file) => (await import('./policy/navigation')).policyFolds(file) }),
  );
  connection.onCodeLens(
    route({
      after: loaded,
      policy: async (file) => (await import('./policy/effects')).policyLenses(session, file),
      source: async (file) => [
        ...(await import('./causes')).suspectLenses(session, file),
        ...(await lenses.inFile(file)),
      ],
    }),
  );
  connection.onDefinition(
    route({
      after: loaded,
      policy: async (file, { position }) =>
        (await import('./policy/navigation')).policyDefinition(session, file, position),
    }),
  );
  connection.onHover(
    route({
      policy: async (file, { position }) => (await import('./policy/navigation')).policyHover(file, position),
      source: async (file, { position }) => (await import('./source/hover')).sourceHover(session, file, position),
    }),
  );
  connection.languages.inlayHint.on(
    route({
      after: loaded,
      policy: async (file, { range }) => (await import('./policy/effects')).policyHints(session, file, range),
      source: async (file, { range }) => [
        ...(await (await import('./source/marks')).sourceMarks(session, file, range)),
        ...(await import('./causes')).suspectHints(session, file, range),
      ],
    }),
  );
  connection.onCodeAction(
    route({
      after: () => updates.flush(),
      policy: async (file, params) =>
        wantsQuickFixes(params) ? (await import('./policy/actions')).policyActions(session, file, params) : [],
      source: async (file, params) =>
        wantsQuickFixes(params) ? (await import('./source/actions')).sourceActions(session, file, params) : [],
    }),
  );
  connection.onExecuteCommand(
    quietly(connection, ({ command, arguments: given }) => {
      const place: RevealPolicyArgument | undefined = command === SHOW_DOCUMENT ? given?.[0] : undefined;
      return place ? connection.window.showDocument({ uri: place.uri, selection: place.range, takeFocus: true }) : null;
    }),
  );
}

function wantsQuickFixes({ context: { only } }: CodeActionParams): boolean {
  return only?.some((kind) => kind === '' || kind === CodeActionKind.QuickFix) ?? true;
}
