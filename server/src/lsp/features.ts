import type { CodeActionParams, ServerCapabilities, TextDocumentIdentifier } from 'vscode-languageserver';
import { TRIGGER_CHARACTERS } from '../authoring/model';
import { type Context, ensureCurrent } from './context';
import type { OpenFile } from './documents';
import { quietly } from './guard';
import { CodeActionKind } from './library';
import type { PolicyFile } from './state/policy-files';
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

type Deferred = typeof import('./deferred');

interface Feature<Params, Result> {
  /** What to wait for first. */
  readonly after?: () => Promise<void>;
  readonly policy: (use: Deferred, file: PolicyFile, params: Params) => Result | Promise<Result>;
  readonly source?: (use: Deferred, file: OpenFile, params: Params) => Promise<Result>;
}

/** Sends each request to the feature for its kind of file. Any open file that is not ours may be source. */
export function registerFeatures(context: Context, updates: Updates): void {
  const { connection, documents, session } = context;
  const route = <Params extends { textDocument: TextDocumentIdentifier }, Result>(feature: Feature<Params, Result>) =>
    quietly(connection, async (params: Params) => {
      const file = documents.at(params.textDocument.uri);
      if (!file) return null;
      const use = await import('./deferred');
      if (feature.after) await feature.after();
      ensureCurrent(context, file);
      const policy = session.policies.open(file.path);
      return policy ? feature.policy(use, policy, params) : (feature.source?.(use, file, params) ?? null);
    });
  const loaded = () => session.firstLoad();

  connection.onCompletion(
    route({ policy: (use, file, { position }) => use.policyCompletion(context, file, position) }),
  );
  connection.onDocumentSymbol(route({ policy: (use, file) => use.policySymbols(file) }));
  connection.onFoldingRanges(route({ policy: (use, file) => use.policyFolds(file) }));
  connection.onCodeLens(route({ after: loaded, policy: (use, file) => use.policyLenses(context, file) }));
  connection.onDefinition(
    route({ after: loaded, policy: (use, file, { position }) => use.policyDefinition(context, file, position) }),
  );
  connection.onHover(
    route({
      policy: (use, file, { position }) => use.policyHover(file, position),
      source: (use, file, { position }) => use.sourceHover(context, file, position),
    }),
  );
  connection.languages.inlayHint.on(
    route({
      after: loaded,
      policy: (use, file, { range }) => use.policyHints(context, file, range),
      source: (use, file, { range }) => use.sourceMarks(context, file, range),
    }),
  );
  connection.onCodeAction(
    route({
      after: () => updates.flush(),
      policy: (use, file, params) => (wantsQuickFixes(params) ? use.policyActions(context, file, params) : []),
      source: async (use, file, params) => (wantsQuickFixes(params) ? use.sourceActions(context, file, params) : []),
    }),
  );
}

function wantsQuickFixes({ context: { only } }: CodeActionParams): boolean {
  return only?.some((kind) => kind === '' || kind === CodeActionKind.QuickFix) ?? true;
}
