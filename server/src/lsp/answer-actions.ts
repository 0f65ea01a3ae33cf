import type { CodeAction, Command, Diagnostic } from 'vscode-languageserver';
import { type Answer, answersFor, hidesEntries, type Subject } from '../answers';
import { type AnswerWithReasonArgument, COMMANDS, type RevealPolicyArgument } from '../protocol/commands';
import type { Context } from './context';
import { fileEdit } from './file-edit';
import { firstPolicyEdit } from './first-policy-edit';
import { CodeActionKind } from './library';
import { FILE_START, Positions } from './positions';
import type { Benchmark } from './session';
import { SHOW_DOCUMENT } from './show-document';

/** A row or budget check that the cursor is on. */
export interface Answerable {
  readonly benchmark: Benchmark;
  readonly subject: Subject;
  /** It is a regression of a judged section, or a broken budget. */
  readonly isFinding: boolean;
  readonly diagnostic?: Diagnostic;
}

/** The answers to each in turn, as edits to the policy that applies. The first finding's first ignore is preferred. */
export function answerActions(context: Context, answerables: readonly Answerable[]): CodeAction[] {
  const severalPolicies = new Set(answerables.map(({ benchmark }) => benchmark.policy?.path)).size > 1;
  // Beside a broken budget alone, an ignore for some other row would look like an answer to it.
  const findings = answerables.filter(({ isFinding }) => isFinding);
  const mayIgnore = findings.length === 0 || findings.some(({ subject }) => subject.kind === 'row');
  const actions = new Map<string, CodeAction>();
  for (const answerable of answerables) {
    const { benchmark, diagnostic } = answerable;
    const { path, label } = benchmark.policy ?? {};
    for (const action of path ? editing(context, answerable, mayIgnore) : creating(context, answerable)) {
      const title = path && severalPolicies ? `${action.title} (${label})` : action.title;
      if (actions.has(title)) continue;
      const isPreferred = (action.isPreferred && actions.size === 0) || undefined;
      const diagnostics = diagnostic && [diagnostic];
      actions.set(title, { ...action, title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred });
    }
  }
  return [...actions.values()];
}

function creating({ session, capabilities }: Context, { benchmark, subject, isFinding }: Answerable): CodeAction[] {
  const canCreate = capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('create');
  const first = canCreate && isFinding ? firstPolicyEdit(session, benchmark, subject) : undefined;
  if (!first) return [];
  const { uri, title, edit } = first;
  const reveal = command(COMMANDS.revealPolicy, { uri, range: FILE_START });
  return [{ title, edit, command: session.clientCommands ? reveal : undefined }];
}

function editing(context: Context, answerable: Answerable, mayIgnore: boolean): CodeAction[] {
  const { session } = context;
  const { benchmark, subject, isFinding } = answerable;
  const { path, parsed } = benchmark.policy ?? {};
  if (!path || !parsed) return [];
  const target = { uri: session.uriOf(path), positions: new Positions(parsed.text) };
  const answers = answersFor(parsed, subject, session.judgedBy(path)).filter(
    (each) => mayIgnore || !hidesEntries(each),
  );
  const reasoned = answers.find(({ takesReason, edits }) => takesReason && edits);
  const lastIgnore = answers.findLast(hidesEntries) ?? reasoned;
  return answers.flatMap((answer) => {
    const action = actionOf(context, answer, target);
    const isPreferred = isFinding && !answer.disabled && answer.id === 'ignore-in-section';
    return [
      ...(action ? [{ ...action, title: answer.title, isPreferred }] : []),
      ...(reasoned && answer === lastIgnore && session.clientCommands ? withReason(answerable, reasoned) : []),
    ];
  });
}

function actionOf(
  { session, capabilities }: Context,
  answer: Answer,
  { uri, positions }: { uri: string; positions: Positions },
): Partial<CodeAction> | undefined {
  if (answer.disabled) {
    return capabilities.textDocument?.codeAction?.disabledSupport
      ? { disabled: { reason: answer.disabled } }
      : undefined;
  }
  const reveal = (argument: RevealPolicyArgument) =>
    command(session.clientCommands ? COMMANDS.revealPolicy : SHOW_DOCUMENT, argument);
  if (answer.edits) {
    const { edit, range } = fileEdit(uri, positions, answer.edits());
    return { edit, command: session.clientCommands ? reveal({ uri, range }) : undefined };
  }
  const canReveal = session.clientCommands || capabilities.window?.showDocument?.support;
  return answer.span && canReveal ? { command: reveal({ uri, range: positions.range(answer.span) }) } : undefined;
}

/** The client asks for the reason, and then for the edit. */
function withReason({ benchmark, subject, isFinding }: Answerable, { id, title }: Answer): CodeAction[] {
  if (!isFinding || subject.kind !== 'row') return [];
  const answer = { benchmarkId: benchmark.id, section: subject.section, key: subject.pair.key, kind: id };
  const argument: AnswerWithReasonArgument = { title, answer };
  return [{ title: `${title}, with a reason…`, command: command(COMMANDS.answerWithReason, argument) }];
}

function command(id: string, argument: object): Command {
  return { title: 'Hotpath Lens', command: id, arguments: [argument] };
}
