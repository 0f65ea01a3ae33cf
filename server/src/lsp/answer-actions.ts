import type { CodeAction, Command, Diagnostic } from 'vscode-languageserver';
import { type Answer, answersFor, type Subject } from '../answers';
import { type AnswerWithReasonArgument, COMMANDS, type RevealPolicyArgument } from '../protocol/commands';
import type { Context } from './context';
import { createPolicyAction } from './create-policy-action';
import { fileEdit } from './file-edit';
import { CodeActionKind } from './library';
import { Positions } from './positions';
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
  const { session, capabilities } = context;
  const severalPolicies = new Set(answerables.map(({ benchmark }) => benchmark.policy?.path)).size > 1;
  // Beside a broken budget alone, an ignore for some other row would look like an answer to it.
  const findings = answerables.filter(({ isFinding }) => isFinding);
  const onlyBudgets = findings.length > 0 && findings.every(({ subject }) => subject.kind === 'budget');
  const actions = new Map<string, CodeAction>();
  for (const answerable of answerables) {
    const { benchmark, subject, isFinding, diagnostic } = answerable;
    const { path, parsed, label } = benchmark.policy ?? {};
    const created = path ? undefined : createPolicyAction(context, answerable);
    if (created) {
      const { uri, ...action } = created;
      const start = { line: 0, character: 0 };
      const reveal = session.clientCommands
        ? command(COMMANDS.revealPolicy, { uri, range: { start, end: start } })
        : undefined;
      actions.set(action.title, {
        ...action,
        kind: CodeActionKind.QuickFix,
        diagnostics: diagnostic && [diagnostic],
        command: reveal,
      });
    }
    if (!path || !parsed) continue;
    const target = { uri: session.uriOf(path), positions: new Positions(parsed.text) };
    const add = (title: string, action: Partial<CodeAction>) => {
      const shown = severalPolicies ? `${title} (${label})` : title;
      const common = { title: shown, kind: CodeActionKind.QuickFix, diagnostics: diagnostic && [diagnostic] };
      if (!actions.has(shown)) actions.set(shown, { ...common, ...action });
    };
    const answers = answersFor(parsed, subject, session.judgedBy(path)).filter(
      ({ id }) => !(onlyBudgets && id.startsWith('ignore')),
    );
    const reasoned = answers.find(({ takesReason, edits }) => takesReason && edits);
    const lastIgnore = answers.findLast(({ id }) => id.startsWith('ignore')) ?? reasoned;
    for (const answer of answers) {
      const isPreferred = (isFinding && actions.size === 0 && answer.id === 'ignore-in-section') || undefined;
      const action = answer.disabled ? undefined : actionOf(context, answer, target);
      if (action) add(answer.title, { ...action, isPreferred });
      else if (answer.disabled && capabilities.textDocument?.codeAction?.disabledSupport)
        add(answer.title, { disabled: { reason: answer.disabled } });
      if (reasoned && answer === lastIgnore && isFinding && subject.kind === 'row' && session.clientCommands) {
        const asked = { benchmarkId: benchmark.id, section: subject.section, key: subject.pair.key, kind: reasoned.id };
        const argument: AnswerWithReasonArgument = { title: reasoned.title, answer: asked };
        add(`${reasoned.title}, with a reason…`, { command: command(COMMANDS.answerWithReason, argument) });
      }
    }
  }
  return [...actions.values()];
}

function actionOf(
  { session, capabilities }: Context,
  answer: Answer,
  { uri, positions }: { uri: string; positions: Positions },
): Partial<CodeAction> | undefined {
  const reveal = (argument: RevealPolicyArgument) =>
    command(session.clientCommands ? COMMANDS.revealPolicy : SHOW_DOCUMENT, argument);
  if (answer.edits) {
    const { edit, range } = fileEdit(uri, positions, answer.edits());
    return { edit, command: session.clientCommands ? reveal({ uri, range }) : undefined };
  }
  const canReveal = session.clientCommands || capabilities.window?.showDocument?.support;
  return answer.span && canReveal ? { command: reveal({ uri, range: positions.range(answer.span) }) } : undefined;
}

function command(id: string, argument: object): Command {
  return { title: 'Hotpath Lens', command: id, arguments: [argument] };
}
