import { type CodeAction, CodeActionKind, type Command, type Diagnostic } from 'vscode-languageserver/node';
import { hidesEntries, type Subject } from '../answers';
import {
  type AnswerWithReasonArgument,
  COMMANDS,
  type RevealPolicyArgument,
  SHOW_DOCUMENT,
} from '../protocol/commands';
import { type Action, actionsFor } from '../service/edits';
import type { Benchmark } from '../service/model';
import { regressionActions } from './causes';
import { fileEdit } from './edits';
import { Positions } from './positions';
import type { Session } from './session';

/** A row or budget check that the cursor is on. */
export interface Answerable {
  readonly benchmark: Benchmark;
  readonly subject: Subject;
  /** It is a regression of a judged section, or a broken budget. */
  readonly isFinding: boolean;
  readonly diagnostic?: Diagnostic;
}

/**
 * The answers to each in turn, as edits to the policy that applies. The first finding's first ignore is preferred. Explaining
 * that finding comes before them, and measuring it again after.
 */
export function answerActions(session: Session, answerables: readonly Answerable[]): CodeAction[] {
  const severalPolicies = new Set(answerables.map(({ benchmark }) => benchmark.policy?.path)).size > 1;
  // Beside a broken budget alone, an ignore for some other row would look like an answer to it.
  const findings = answerables.filter(({ isFinding }) => isFinding);
  const mayIgnore = findings.length === 0 || findings.some(({ subject }) => subject.kind === 'row');
  const actions = new Map<string, CodeAction>();
  for (const answerable of answerables) {
    const { benchmark, diagnostic } = answerable;
    const { path, label } = benchmark.policy ?? {};
    for (const action of codeActionsFor(session, answerable, mayIgnore)) {
      const title = path && severalPolicies ? `${action.title} (${label})` : action.title;
      if (actions.has(title)) continue;
      const isPreferred = (action.isPreferred && actions.size === 0) || undefined;
      const diagnostics = diagnostic && [diagnostic];
      actions.set(title, { ...action, title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred });
    }
  }
  const { first = [], last = [] } = findings[0] ? regressionActions(session, findings[0]) : {};
  return [...first, ...actions.values(), ...last];
}

function codeActionsFor(session: Session, answerable: Answerable, mayIgnore: boolean): CodeAction[] {
  const { benchmark, subject, isFinding } = answerable;
  const actions = actionsFor(session.analysis, benchmark, subject, isFinding).filter(
    (each) => mayIgnore || !hidesEntries(each),
  );
  const reasoned = actions.find(({ takesReason, change }) => takesReason && change);
  const lastIgnore = actions.findLast(hidesEntries) ?? reasoned;
  return actions.flatMap((action) => {
    const effect = effectOf(session, action);
    const isPreferred = isFinding && !action.disabled && action.id === 'ignore-in-section';
    return [
      ...(effect ? [{ ...effect, title: action.title, isPreferred }] : []),
      ...(reasoned && action === lastIgnore && session.clientCommands ? withReason(answerable, reasoned) : []),
    ];
  });
}

/** Nothing where the client could not carry it out. */
function effectOf(session: Session, { disabled, change, span, path, text }: Action): Partial<CodeAction> | undefined {
  const { clientCommands, capabilities } = session;
  if (disabled) {
    return capabilities.textDocument?.codeAction?.disabledSupport ? { disabled: { reason: disabled } } : undefined;
  }
  const reveal = (argument: RevealPolicyArgument) =>
    command(clientCommands ? COMMANDS.revealPolicy : SHOW_DOCUMENT, argument);
  if (change) {
    const { edit, uri, range } = fileEdit(session, change());
    const canCreate = capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('create');
    if (edit.documentChanges && !canCreate) return undefined;
    return { edit, command: clientCommands ? reveal({ uri, range }) : undefined };
  }
  if (!span || !(clientCommands || capabilities.window?.showDocument?.support)) return undefined;
  return { command: reveal({ uri: session.uriOf(path), range: new Positions(text).range(span) }) };
}

/** The client asks for the reason, and then for the edit. */
function withReason({ benchmark, subject, isFinding }: Answerable, { id, title }: Action): CodeAction[] {
  if (!isFinding || subject.kind !== 'row') return [];
  const answer = { benchmarkId: benchmark.id, section: subject.section, key: subject.pair.key, kind: id };
  const argument: AnswerWithReasonArgument = { title, answer };
  return [{ title: `${title}, with a reason…`, command: command(COMMANDS.answerWithReason, argument) }];
}

function command(id: string, argument: object): Command {
  return { title: 'Hotpath Lens', command: id, arguments: [argument] };
}
