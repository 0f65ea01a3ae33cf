import {
  CodeActionKind,
  type CodeActionParams,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver/node';
import { TRIGGER_CHARACTERS } from '../authoring/model';
import { suspectHints, suspectLenses } from './causes';
import type { OpenFile } from './documents';
import { quietly } from './guard';
import { policyActions } from './policy/actions';
import { policyCompletion } from './policy/completion';
import { policyHints, policyLenses } from './policy/effects';
import { policyDefinition, policyFolds, policyHover, policySymbols } from './policy/navigation';
import type { OpenPolicy, Session } from './session';
import { sourceActions } from './source/actions';
import { sourceHover } from './source/hover';
import { SourceLenses } from './source/lenses';
import { sourceMarks } from './source/marks';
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
  readonly policy: (file: OpenPolicy, params: Params) => Result | Promise<Result>;
  readonly source?: (file: OpenFile, params: Params) => Promise<Result>;
}

/** Sends each request to the feature for its kind of file. Any open file that is not ours may be source. */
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

  connection.onCompletion(route({ policy: (file, params) => policyCompletion(session, file, params) }));
  connection.onDocumentSymbol(route({ policy: policySymbols }));
  connection.onFoldingRanges(route({ policy: policyFolds }));
  connection.onCodeLens(
    route({
      after: loaded,
      policy: (file) => policyLenses(session, file),
      source: async (file) => [...suspectLenses(session, file), ...(await lenses.inFile(file))],
    }),
  );
  connection.onDefinition(
    route({ after: loaded, policy: (file, { position }) => policyDefinition(session, file, position) }),
  );
  connection.onHover(
    route({
      policy: (file, { position }) => policyHover(file, position),
      source: (file, { position }) => sourceHover(session, file, position),
    }),
  );
  connection.languages.inlayHint.on(
    route({
      after: loaded,
      policy: (file, { range }) => policyHints(session, file, range),
      source: async (file, { range }) => [
        ...(await sourceMarks(session, file, range)),
        ...suspectHints(session, file, range),
      ],
    }),
  );
  connection.onCodeAction(
    route({
      after: () => updates.flush(),
      policy: (file, params) => (wantsQuickFixes(params) ? policyActions(session, file, params) : []),
      source: async (file, params) => (wantsQuickFixes(params) ? sourceActions(session, file, params) : []),
    }),
  );
}

function wantsQuickFixes({ context: { only } }: CodeActionParams): boolean {
  return only?.some((kind) => kind === '' || kind === CodeActionKind.QuickFix) ?? true;
}
