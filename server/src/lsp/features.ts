import type { CodeActionParams, ServerCapabilities, TextDocumentIdentifier } from 'vscode-languageserver';
import { TRIGGER_CHARACTERS } from '../authoring/complete';
import { type Context, ensureCurrent } from './context';
import type { OpenFile } from './documents';
import { quietly } from './guard';
import { CodeActionKind } from './library';
import { policyActions } from './policy/actions';
import { policyCompletion } from './policy/completion';
import { policyDefinition } from './policy/definition';
import { policyHints, policyLenses } from './policy/effects';
import { policyHover } from './policy/hover';
import { policyFolds, policySymbols } from './policy/outline';
import { sourceActions } from './source/actions';
import { sourceHover } from './source/hover';
import { sourceMarks } from './source/marks';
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

interface Feature<Params, Result> {
  /** What to wait for first. */
  readonly after?: () => Promise<void>;
  readonly policy: (file: PolicyFile, params: Params) => Result | Promise<Result>;
  readonly source?: (file: OpenFile, params: Params) => Promise<Result>;
}

/** Sends each request to the feature for its kind of file. Any open file that is not ours may be source. */
export function registerFeatures(context: Context, updates: Updates): void {
  const { connection, documents, session } = context;
  const route = <Params extends { textDocument: TextDocumentIdentifier }, Result>(feature: Feature<Params, Result>) =>
    quietly(connection, async (params: Params) => {
      const file = documents.at(params.textDocument.uri);
      if (!file) return null;
      if (feature.after) await feature.after();
      ensureCurrent(context, file);
      const policy = session.policies.open(file.path);
      return policy ? feature.policy(policy, params) : (feature.source?.(file, params) ?? null);
    });
  const loaded = () => session.firstLoad();

  connection.onCompletion(route({ policy: (file, { position }) => policyCompletion(context, file, position) }));
  connection.onDocumentSymbol(route({ policy: policySymbols }));
  connection.onFoldingRanges(route({ policy: policyFolds }));
  connection.onCodeLens(route({ after: loaded, policy: (file) => policyLenses(context, file) }));
  connection.onDefinition(
    route({ after: loaded, policy: (file, { position }) => policyDefinition(context, file, position) }),
  );
  connection.onHover(
    route({
      policy: (file, { position }) => policyHover(file, position),
      source: (file, { position }) => sourceHover(context, file, position),
    }),
  );
  connection.languages.inlayHint.on(
    route({
      after: loaded,
      policy: (file, { range }) => policyHints(context, file, range),
      source: (file, { range }) => sourceMarks(context, file, range),
    }),
  );
  connection.onCodeAction(
    route({
      after: () => updates.flush(),
      policy: (file, params) => (wantsQuickFixes(params) ? policyActions(context, file, params) : []),
      source: async (file, params) => (wantsQuickFixes(params) ? sourceActions(context, file, params) : []),
    }),
  );
}

function wantsQuickFixes({ context: { only } }: CodeActionParams): boolean {
  return only?.some((kind) => kind === '' || kind === CodeActionKind.QuickFix) ?? true;
}
